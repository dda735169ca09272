const os = require("os");
const attempt = require("./attempt.cjs");
process.env.NUMBER = 1;
process.env.NUMBER = 2;
for (const step of [
  () => [process.env.NUMBER, "NUMBER" in { ...process.env }, delete process.env.NUMBER, process.env.NUMBER, require("node:process") === process, process.argv[1] === __filename, `${process}`],
  () => [process instanceof require("events"), process.stdout instanceof require("stream").Writable, process.stdout.isTTY, process.stdout.fd, require("tty").isatty(1)],
  () => ((process.env.TZ = "UTC"), new Date(0).getHours()),
  () => require("util").inspect(process.env).charAt(0),
  () => (process.exitCode = "x"), () => process.exit(1.5), () => process.chdir(1), () => process.kill(process.pid, "SIGNOPE"), () => process.stdout.write(1), () => process.hrtime([1]),
  () => [process.hrtime(process.hrtime())[0], typeof process.hrtime.bigint(), process.uptime() < 60, process.memoryUsage().rss > 0, Object.keys(process.cpuUsage())],
  () => [os.platform() === process.platform, os.EOL, os.cpus().length > 0, os.freemem() <= os.totalmem(), os.loadavg().length, os.constants.signals.SIGINT, os.userInfo().uid === process.getuid()],
  () => ["fs", "node:fs", "test", "node:test", "x"].map(require("module").isBuiltin),
  () => [performance.mark("a", { startTime: 1 }).entryType, performance.measure("m", { start: "a", end: 3 }), performance.getEntriesByName("a").length, Math.abs(performance.timeOrigin + performance.now() - Date.now()) < 50],
  () => performance.measure("m", "missing"),
]) attempt(step);

process.stdout.write("68690a", "hex", (error) => console.log("written", error));
process.on("uncaughtException", (error, origin) => console.log(origin, error.message));
process.on("unhandledRejection", (reason) => console.log("unhandled", reason));
process.once("beforeExit", (code) => {
  console.log("beforeExit", code);
  const alive = setTimeout(() => {}, 5000);
  process.once("SIGUSR2", (name) => {
    clearTimeout(alive);
    process.exitCode = 4;
    process.stdin.on("data", () => {}).on("end", () => require("stream").Readable.from([name, "\n"]).pipe(process.stdout));
  });
  process.kill(process.pid, "SIGUSR2");
});
process.on("exit", (code) => {
  console.log("exit", code);
  process.exitCode = 5;
});
process.emitWarning("careful", { code: "W1" });
Promise.reject(1);
setImmediate(() => { throw new Error("thrown"); });
