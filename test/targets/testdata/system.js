// Goes through the whole OS layer. Everything that it prints is the same on every system.
const { execFileSync, spawn, spawnSync } = require("node:child_process");
const { once } = require("node:events");
const fs = require("node:fs");
const os = require("node:os");

const failure = (action) => {
  try {
    action();
  } catch (error) {
    return `${error.code} ${error.errno === -os.constants.errno[error.code]}`;
  }
};

function files() {
  process.umask(0o027);
  fs.mkdirSync("folder/inner", { recursive: true });
  fs.writeFileSync("folder/a", "one", { mode: 0o666 });
  fs.appendFileSync("folder/a", " two");
  fs.symlinkSync("a", "folder/link");
  fs.linkSync("folder/a", "folder/b");
  fs.renameSync("folder/b", "folder/c");
  fs.utimesSync("folder/link", 1000, 2000.5);
  const s = fs.statSync("folder/link");
  console.log(s.size, s.mode.toString(8), s.nlink, s.atimeMs, s.mtimeMs, s.uid === process.getuid(), s.ino === fs.statSync("folder/c").ino);
  console.log(fs.lstatSync("folder/link").isSymbolicLink(), fs.readlinkSync("folder/link"), fs.readFileSync("folder/c", "utf8"));
  console.log(fs.readdirSync("folder", { withFileTypes: true }).map((e) => `${e.name}:${+e.isFile()}${+e.isDirectory()}`).sort().join());

  const fd = fs.openSync("folder/a", "r+"), bytes = Buffer.alloc(5);
  fs.writeSync(fd, "X", 1);
  fs.ftruncateSync(fd, 5);
  fs.fchmodSync(fd, 0o600);
  fs.fchownSync(fd, -1, -1);
  fs.futimesSync(fd, 3, 4);
  fs.fsyncSync(fd);
  console.log(fs.readSync(fd, bytes, 0, 5, 1), bytes.toString("latin1", 0, 4), fs.fstatSync(fd).mode.toString(8), fs.fstatSync(fd).mtimeMs);
  fs.closeSync(fd);

  fs.symlinkSync("loop", "loop");
  for (const action of [
    () => fs.openSync("folder/a", "wx"), () => fs.readFileSync("loop"), () => fs.rmdirSync("folder"), () => fs.statSync("x".repeat(300)),
    () => fs.accessSync("absent"), () => fs.readdirSync("folder/a"), () => fs.fstatSync(fd),
  ]) console.log(failure(action));

  console.log(failure(() => fs.unlinkSync("folder")) === { linux: "EISDIR true", darwin: "EPERM true" }[process.platform]);

  const many = Array.from({ length: 600 }, () => fs.openSync("folder/a", "r"));
  many.forEach((each) => fs.closeSync(each));
  process.chdir("folder");
  console.log(many.length, process.cwd().endsWith("/folder"), fs.statfsSync(".").bsize % 512, fs.statfsSync(".").blocks > 0);
  process.chdir("..");
  fs.rmSync("folder", { recursive: true });
  console.log(fs.readdirSync("."));
}

function machine() {
  console.log(os.totalmem() > os.freemem(), os.freemem() > 0, os.uptime() > 0, os.loadavg().length, os.availableParallelism() > 0);
  console.log(os.cpus().every((cpu) => cpu.times.idle > 0), os.type().toLowerCase() === process.platform, os.hostname() !== "");
  const user = os.userInfo(), id = (flag) => execFileSync("id", [flag], { encoding: "utf8" }).trim();
  console.log(user.username === id("-un"), user.gid === +id("-g"), user.homedir[0], user.shell[0]);
  os.setPriority(19);
  console.log(os.getPriority(), process.memoryUsage().rss > 1e5, process.cpuUsage().user < 60e6, 1024 * process.resourceUsage().maxRSS < os.totalmem());
  console.log(fs.statSync(process.execPath).isFile(), process.execPath === fs.realpathSync(process.execPath), process.env.GIVEN);
  console.log(new Date(0).getHours(), new Date("2024-07-01").getTimezoneOffset(), Date.now() > 1.7e12);
}

async function children() {
  console.log(execFileSync("sh", ["-c", "cat; echo $WORD"], { input: "in ", env: { ...process.env, WORD: "out" }, encoding: "utf8" }).trim());
  console.log(spawnSync("sh", ["-c", "exit 7"]).status, spawnSync("sh", ["-c", "kill -USR1 $$"]).signal, spawnSync("./absent").error.code);
  const cat = spawn("cat");
  let size = 0;
  cat.stdout.on("data", (chunk) => (size += chunk.length));
  cat.stdin.end(Buffer.alloc(1 << 20));
  console.log(await once(cat, "close"), size);
  const sleeper = spawn("sleep", ["60"], { detached: true, stdio: "ignore" });
  sleeper.kill("SIGUSR2");
  console.log(await once(sleeper, "exit"));
}

async function events() {
  const alive = setTimeout(() => {}, 30000);
  setTimeout(() => process.kill(process.pid, "SIGUSR2"), 5);
  console.log((await once(process, "SIGUSR2"))[0]);
  clearTimeout(alive);

  fs.mkdirSync("watched");
  fs.writeFileSync("watched/old", "");
  for (const [path, event, name, action] of [
    ["watched", "rename", "new", () => fs.writeFileSync("watched/new", "")],
    ["watched", "change", "old", () => fs.appendFileSync("watched/old", "x")],
    ["watched/old", "change", "old", () => fs.appendFileSync("watched/old", "x")],
    ["watched", "rename", "moved", () => fs.renameSync("watched/new", "watched/moved")],
    ["watched", "rename", "old", () => fs.unlinkSync("watched/old")],
  ]) {
    const watcher = fs.watch(path);
    await new Promise((seen) => {
      watcher.on("change", (...change) => change.join() === `${event},${name}` && seen());
      action();
    });
    watcher.close();
    console.log(event, name);
  }
  const fd = fs.openSync("watched/moved", "r");
  console.log("descriptors were closed:", fd < 30);
}

files();
machine();
children().then(events);
