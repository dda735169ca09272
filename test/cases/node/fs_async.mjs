import fs, { createReadStream, createWriteStream } from "node:fs";
import { cp, mkdtemp, open, opendir, readdir, readFile, rm, stat, writeFile } from "node:fs/promises";
import { once } from "node:events";
import { tmpdir } from "node:os";
import { pipeline } from "node:stream/promises";
import { promisify } from "node:util";

const root = await mkdtemp(`${tmpdir()}/fs`);
process.chdir(root);
await writeFile("a", ["one\n", Buffer.from("two\r\n"), "three"]);
await new Promise((done) => {
  fs.readFile("a", "utf8", (error, text) => done(console.log(error, text)));
  setImmediate(() => console.log("immediate"));
  process.nextTick(() => console.log("tick"));
});
console.log(await new Promise((done) => fs.stat("no", (error) => done([error.code, error.syscall, error.path]))));
console.log(await stat("no").catch((error) => error.message), await readFile(null).catch((error) => error.code));
console.log(await readFile("a", { signal: AbortSignal.abort() }).catch((error) => error.name), await promisify(fs.exists)("a"));
try { fs.readFile("a"); } catch (error) { console.log(error.code); }

const handle = await open("a", "r+");
console.log(await handle.read(Buffer.alloc(3), 0, 3, 4), await handle.write("ONE", 0), (await handle.stat()).size);
console.log(await promisify(fs.read)(handle.fd, Buffer.alloc(2), 0, 2, 0));
for await (const line of handle.readLines()) console.log(line);
await handle.close();
console.log(handle.fd, await handle.stat().catch((error) => error.code));

const trace = (stream, ...names) => (names.forEach((name) => stream.on(name, () => console.log(name))), stream);
const out = trace(createWriteStream("big"), "open", "ready", "finish", "close");
for (let i = 0; i < 20000; i++) if (!out.write(`line ${i}\n`)) await once(out, "drain");
await once(out.end(), "close");
await pipeline(createReadStream("big", { start: 7, end: 100000 }), createWriteStream("part"));
console.log(out.bytesWritten, (await stat("part")).size, await createReadStream("part", { encoding: "utf8", highWaterMark: 5, end: 11 }).toArray());
await once(trace(createReadStream("no"), "open", "close"), "error").then(([error]) => console.log(error.code));

await cp("a", "d/e", { filter: async () => true });
for await (const entry of await opendir("d")) console.log(entry.name, entry.isFile());
const watcher = fs.watch("d");
fs.mkdirSync("d/new");
console.log(await once(watcher, "change"), await readdir("."));
watcher.close();
await rm(root, { recursive: true });
