const fs = require("fs");
const root = fs.realpathSync(fs.mkdtempSync(require("os").tmpdir() + "/fs é "));
const attempt = (f) => require("./attempt.cjs")(f, (text) => text.replaceAll(root, "ROOT"));
process.chdir(root);
process.umask(0o22);
for (const step of [
  () => fs.mkdirSync("a/b/c", { recursive: true }), () => fs.mkdirSync("a/b", { recursive: true }), () => fs.mkdirSync("a"), () => fs.mkdirSync("x/y"),
  () => fs.writeFileSync("a/f.txt", "h€llo\n"), () => fs.appendFileSync("a/f.txt", "6869", "hex"), () => fs.mkdirSync("a/f.txt/z", { recursive: true }),
  () => fs.readFileSync("a/f.txt"), () => fs.readFileSync(new URL(`file://${root}/a/f.txt`), "utf8"), () => fs.readFileSync(Buffer.from("a/f.txt"), { encoding: "base64" }),
  () => fs.readFileSync("nope"), () => fs.readFileSync("a"), () => fs.readFileSync("a", "utf8"), () => fs.readFileSync({}), () => fs.readFileSync("a\0"), () => fs.readFileSync("a", "zz"),
  () => fs.writeFileSync("a/f.txt", "x", { flag: "wx" }), () => fs.writeFileSync("n", 1), () => fs.openSync("n", "q"), () => fs.closeSync(99), () => fs.closeSync(-1),
  () => fs.symlinkSync("b/../f.txt", "a/link"), () => fs.symlinkSync("loop", "loop"), () => fs.symlinkSync("a/b/c", "deep"), () => fs.readlinkSync("a/link"),
  () => [fs.realpathSync("a/link"), fs.realpathSync("deep/.."), fs.realpathSync.native("deep/.."), fs.realpathSync("/")],
  () => fs.realpathSync("a/no/x"), () => fs.realpathSync.native("a/no/x"), () => fs.realpathSync.native("loop"), () => fs.realpathSync.native("a/f.txt/"),
  () => [fs.statSync("a/link").isFile(), fs.lstatSync("a/link").isSymbolicLink(), fs.statSync("a/f.txt").size, fs.statSync("a/f.txt", { bigint: true }).mode],
  () => [fs.statSync("no", { throwIfNoEntry: false }), fs.existsSync("a"), fs.existsSync("no"), fs.existsSync(1), Object.keys(fs.statSync("."))], () => fs.statSync("no"),
  () => (fs.utimesSync("a/f.txt", 1.5, new Date(86400250)), [fs.statSync("a/f.txt").atimeMs, fs.statSync("a/f.txt").mtime]),
  () => (fs.chmodSync("a/f.txt", "640"), fs.statSync("a/f.txt").mode.toString(8)), () => fs.chmodSync("a", "9"), () => fs.accessSync("no"), () => fs.accessSync("a/f.txt", fs.constants.X_OK),
  () => fs.readdirSync("a"), () => fs.readdirSync("a", { recursive: true }), () => fs.readdirSync("a", "buffer")[0], () => fs.readdirSync("a/f.txt"),
  () => fs.readdirSync("a", { withFileTypes: true }), () => fs.globSync(["**/*.txt", "a/*"]).sort(), () => fs.globSync("**", { cwd: "a", exclude: ["b/**"] }).sort(),
  () => {
    const fd = fs.openSync("rw", "w+");
    const bytes = Buffer.alloc(6, ".");
    const counts = [fs.writeSync(fd, "abcdef"), fs.writeSync(fd, Buffer.from("XYZ"), 1, 2, 0), fs.writevSync(fd, [bytes, bytes]), fs.readSync(fd, bytes, 1, 4, 1), fs.readSync(fd, bytes)];
    attempt(() => fs.readSync(fd, bytes, 2, 5, 0));
    attempt(() => fs.writeSync(fd, bytes, 7));
    fs.ftruncateSync(fd, 7);
    fs.closeSync(fd);
    return [counts, bytes.toString(), fs.readFileSync("rw", "latin1")];
  },
  () => (fs.copyFileSync("rw", "rw"), fs.copyFileSync("a/f.txt", "copy"), [fs.readFileSync("rw", "utf8"), fs.statSync("copy").mode]), () => fs.copyFileSync("rw", "copy", fs.constants.COPYFILE_EXCL),
  () => fs.cpSync("a", "c"), () => fs.cpSync("a", "a/b/in", { recursive: true }), () => fs.cpSync("rw", "rw"), () => fs.cpSync("rw", "a"), () => fs.cpSync("no", "c"),
  () => (fs.cpSync("a", "c/d", { recursive: true, filter: (from) => !from.endsWith("/c") }), [fs.readdirSync("c", { recursive: true }), fs.readlinkSync("c/d/link")]),
  () => fs.renameSync("no", "b"), () => fs.unlinkSync("no"), () => fs.rmdirSync("a"), () => fs.rmSync("a"), () => fs.rmSync("no"), () => fs.rmSync("no", { force: true }),
  () => (fs.rmSync("deep", { recursive: true }), fs.existsSync("a/b/c")), () => fs.writeFileSync("/dev/full", "x"),
  () => { const dir = fs.opendirSync("a/b"); const names = [dir.readSync().name, dir.readSync()]; dir.closeSync(); attempt(() => dir.closeSync()); return names; },
]) attempt(step);
fs.rmSync(root, { recursive: true });
console.log(fs.existsSync(root));
