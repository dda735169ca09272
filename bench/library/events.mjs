// node:events, timers, stream and readline.
import { EventEmitter } from "node:events";
import { createInterface } from "node:readline";
import { PassThrough, Readable, Writable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { integers, names, records, summing, time } from "./timing.mjs";

const all = (n, schedule) => () => new Promise((resolve) => {
  let left = n;
  for (let i = 0; i < n; i++) schedule(() => --left || resolve(n));
});

await time({
  emit(n) {
    const emitter = new EventEmitter().on("data", () => {}).on("data", () => {});
    return summing(integers(n), (x) => emitter.emit("data", x));
  },
  once(n) {
    const emitter = new EventEmitter();
    return summing(integers(n), (x) => emitter.once("data", () => {}).emit("data", x));
  },
  EventTarget(n) {
    const target = new EventTarget();
    target.addEventListener("data", () => {});
    return summing(integers(n), () => target.dispatchEvent(new Event("data")));
  },
  AbortController: (n) => summing(integers(n / 8), () => new AbortController().abort("stop") ?? 1),
  nextTick: (n) => all(n, process.nextTick),
  queueMicrotask: (n) => all(n, queueMicrotask),
  setImmediate: (n) => all(n, setImmediate),
  "setTimeout and clearTimeout"(n) {
    const a = integers(n);
    return () => a.map((x) => setTimeout(() => {}, 1 + (x & 63))).map(clearTimeout).length;
  },
  pipeline(n) {
    const a = names(n);
    return () => pipeline(Readable.from(a), new PassThrough(), new Writable({ write: (_chunk, _encoding, done) => done() }));
  },
  "stream iteration"(n) {
    const a = records(n);
    return async () => {
      let sum = 0;
      for await (const r of Readable.from(a)) sum += r.id;
      return sum;
    };
  },
  readline(n) {
    const s = names(n).join("\n");
    return async () => {
      let sum = 0;
      for await (const line of createInterface({ input: Readable.from([s]) })) sum += line.length;
      return sum;
    };
  },
}, [16, 10_000]);
