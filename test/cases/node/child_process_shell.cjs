const { spawn, spawnSync, exec, execSync, execFile, execFileSync } = require("child_process");
const { once } = require("events");
const { promisify } = require("util");
const attempt = require("./attempt.cjs");
const summary = ({ status, signal, stdout, stderr, error }) => [status, signal, stdout, stderr, error?.message];

process.env.ADDED = 5;
for (const step of [
  () => execSync("echo $ADDED; pwd", { cwd: "/", encoding: "utf8" }),
  () => execFileSync("printf", ["%s|", "a b", "$HOME"]).toString(),
  () => execSync("echo bad >&2; exit 3", { stdio: "pipe" }),
  () => spawnSync("cat", { input: Buffer.alloc(900000, 97) }).stdout.length,
  () => summary(spawnSync("no-such-program", ["x"])),
  () => summary(spawnSync("sh", ["-c", "echo $A; kill -KILL $$"], { env: { A: "é", PATH: process.env.PATH }, encoding: "utf8" })),
  () => summary(spawnSync("sleep", ["5"], { timeout: 30, stdio: "ignore" })),
  () => spawnSync("yes", { maxBuffer: 100 }).error.code,
  () => spawnSync("a\0"), () => spawnSync(""), () => spawnSync("true", { killSignal: "SIGNOPE" }),
]) attempt(step);
for (let i = 0; i < 40; i++) process.stdout.write(".");
spawnSync("echo", ["between"], { stdio: "inherit" });
console.log("after");

(async () => {
  const child = spawn("sh", ["-c", "wc -c; echo extra >&3; exit 2"], { stdio: ["pipe", "pipe", "pipe", "pipe"] });
  const outputs = Promise.all([child.stdout.toArray(), child.stdio[3].toArray()]);
  child.stdin.end(Buffer.alloc(2000000));
  console.log(await once(child, "close"), (await outputs).join().replaceAll(" ", ""), child.exitCode);

  const sleeper = spawn("sleep", ["5"]);
  console.log(sleeper.kill(), await once(sleeper, "exit"), sleeper.killed, sleeper.kill());
  const missing = spawn("no-such-program").on("error", (error) => console.log(error.message, error.spawnargs));
  console.log(await new Promise((done) => missing.on("close", done)));
  console.log(await promisify(exec)("echo out; echo err >&2"));
  console.log(await promisify(exec)("echo out; exit 1").catch(({ message, code, killed, cmd, stdout }) => [message, code, killed, cmd, stdout]));
  console.log(await new Promise((done) => execFile("yes", { maxBuffer: 4 }, (error, out) => done([error.code, out]))));
  console.log(await new Promise((done) => execFile("sleep", ["5"], { timeout: 20 }, (error) => done([error.killed, error.signal]))));
})();
