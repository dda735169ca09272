// node:fs, crypto, child_process, process, perf_hooks, os, tty and module.
import { execFileSync } from "node:child_process";
import crypto from "node:crypto";
import fs from "node:fs";
import { createRequire } from "node:module";
import os from "node:os";
import tty from "node:tty";
import { bytes, integers, names, prose, summing, time } from "./timing.mjs";

const folder = fs.mkdtempSync(`${os.tmpdir()}/bench-`);
process.on("exit", () => fs.rmSync(folder, { recursive: true }));
function saved(text) {
  fs.writeFileSync(`${folder}/file`, text);
  return `${folder}/file`;
}
const hashing = (algorithm) => (n) => {
  const data = bytes(n * 4);
  return () => crypto.createHash(algorithm).update(data).digest("hex");
};

await time({
  "fs.readFileSync"(n) {
    const file = saved(prose(n));
    return () => fs.readFileSync(file, "utf8").length + fs.readFileSync(file).length;
  },
  "fs.writeSync"(n) {
    const s = prose(n);
    const file = saved("");
    return () => {
      const fd = fs.openSync(file, "r+");
      const written = fs.writeSync(fd, s);
      fs.closeSync(fd);
      return written;
    };
  },
  "fs.statSync"(n) {
    const file = saved("text");
    return summing(integers(n / 16), () => fs.statSync(file).size + fs.existsSync(file));
  },
  "fs.readdirSync"(n) {
    names(n / 16).forEach((name) => fs.writeFileSync(`${folder}/${name}`, ""));
    return () => fs.readdirSync(folder, { withFileTypes: true }).length;
  },
  "fs.promises"(n) {
    const file = saved(prose(n));
    return async () => (await fs.promises.readFile(file)).length;
  },
  "fs streams"(n) {
    const file = saved(prose(n * 8));
    return async () => {
      let sum = 0;
      for await (const chunk of fs.createReadStream(file)) sum += chunk.length;
      return sum;
    };
  },
  md5: hashing("md5"),
  sha1: hashing("sha1"),
  sha256: hashing("sha256"),
  sha512: hashing("sha512"),
  HMAC(n) {
    const s = prose(n);
    return () => crypto.createHmac("sha256", "key").update(s).digest("base64");
  },
  randomBytes: (n) => () => crypto.randomBytes(n).length,
  randomUUID: (n) => summing(integers(n / 16), () => crypto.randomUUID().length),
  child_process(n) {
    const input = prose(n);
    return () => execFileSync("cat", { input }).length;
  },
  "process.env and cwd": (n) => summing(integers(n / 16), () => (process.env.PATH !== process.cwd())),
  clocks: (n) => summing(integers(n / 16), () => (performance.now() > 0) + (process.hrtime.bigint() > 0n)),
  "os and tty": (n) => summing(integers(n / 16), () => (os.hostname() !== os.tmpdir()) + tty.isatty(0)),
  module: (n) => summing(integers(n / 16), () => createRequire(import.meta.url)("node:os") === os),
}, [16, 16_000]);
