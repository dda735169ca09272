#!/usr/bin/env node
// Runs the compiler from the package for this platform, with the same streams, signals and exit status.
const { spawn } = require("node:child_process");

const name = `@quince/${process.platform}-${process.arch}`;
let compiler;
try {
  compiler = require.resolve(`${name}/quince`);
} catch {
  const known = Object.keys(require("./package.json").optionalDependencies);
  const cause = known.includes(name) ? "is not installed; install quince again, with optional dependencies" : "does not exist: quince does not run here";
  console.error(`quince: ${name} ${cause}`);
  process.exit(1);
}

const child = spawn(compiler, process.argv.slice(2), { stdio: "inherit" });
// A terminal sends its own signals to the child too.
for (const signal of ["SIGINT", "SIGQUIT"]) process.on(signal, () => {});
for (const signal of ["SIGTERM", "SIGHUP"]) process.on(signal, () => child.kill(signal));
child.on("exit", (code, signal) => {
  if (signal === null) process.exit(code);
  process.removeAllListeners(signal);
  process.kill(process.pid, signal);
});
