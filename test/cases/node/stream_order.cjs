const { Readable, Writable, Duplex, Transform, PassThrough, pipeline, finished, compose, duplexPair, promises } = require("stream");
const log = [];
const note = (...words) => void log.push(words.join(":"));
function trace(name, stream) {
  const emit = stream.emit;
  const isPublic = (event) => typeof event === "string" && (event !== "readable" || stream.listenerCount(event) > 0);
  stream.emit = (event, ...args) => (isPublic(event) && note(name, event, args[0]?.code ?? args[0]?.message ?? (event === "data" ? args[0] : "")), emit.call(stream, event, ...args));
  return stream.on("error", () => {});
}
const counter = (n, later, options) => {
  let i = 0;
  return new Readable({ ...options, read() { note("read"); later(() => this.push(i < n ? `${i++}` : null)); } });
};
const sink = (later, options) => new Writable({ write: (chunk, _, done) => (note("write", chunk), later(done)), ...options });
const upper = () => new Transform({ transform: (chunk, _, done) => done(null, `${chunk}!`), flush: (done) => done(null, "end") });
const now = (f) => f();

const scenes = [];
for (const source of [now, process.nextTick]) {
  scenes.push(() => trace("r", counter(3, source)).resume());
  scenes.push(() => trace("r", counter(5, source)).on("readable", function () { for (let chunk; (chunk = this.read(2)) !== null; ) note("got", chunk); }));
  for (const target of [now, process.nextTick, setImmediate]) {
    scenes.push(() => trace("r", counter(3, source, { highWaterMark: 2 })).pipe(trace("w", sink(target, { highWaterMark: 1 }))));
    scenes.push(() => pipeline(counter(2, source), upper(), trace("w", sink(target)), (error) => note("done", error)));
  }
}
scenes.push(
  () => { const w = trace("w", sink(now, { writev: (all, done) => (note("writev", all.length), done()), final: (done) => (note("final"), done()) })); w.cork(); w.write("a"); w.write("b", () => note("cb")); w.end("c", () => note("ended")); },
  () => { const w = trace("w", sink(now)); w.end(); w.write("late", (error) => note(error.code)); },
  () => { const w = trace("w", sink(setImmediate)); w.write("a", (e) => note("a", e)); w.write("b", (e) => note("b", e.code)); w.destroy(); finished(w, (e) => note("finished", e.code)); },
  () => pipeline(trace("r", counter(9, setImmediate)), trace("w", sink((done) => done(new Error("full")))), (error) => note("done", error.message)),
  () => { const w = trace("w", sink(now, { construct: (done) => (note("construct"), setImmediate(done)) })); w.end("x"); },
  () => { const r = trace("r", new Readable({ read() {} })).setEncoding("utf8"); r.push(Buffer.from([0xe2, 0x82])); r.push(Buffer.from([0xac])); r.unshift("<"); r.push(null); r.push("x"); },
  () => { const d = trace("d", new Duplex({ allowHalfOpen: false, read() { this.push(null); }, write: (c, e, done) => done() })); d.resume(); note(d instanceof Writable, d instanceof Readable); },
  () => { function Old() { Transform.call(this, { objectMode: true }); } Object.setPrototypeOf(Old.prototype, Transform.prototype); Old.prototype._transform = (n, _, done) => done(null, n * 2); Readable.from([1, 2]).pipe(new Old()).on("data", note); },
  async () => { const r = counter(9, now, { objectMode: true }); for await (const chunk of r) if (chunk === "1") break; log.length = 0; note(r.destroyed, r.readable); },
  async () => note(await promises.pipeline(["a", "b"], async function* (all) { for await (const s of all) yield s + s; }, async (all) => (await Array.fromAsync(all)).join())),
  async () => note(await Readable.from([1, 2, 3, 4, 5]).map(async (n) => n * 2, { concurrency: 2 }).filter((n) => n > 2).drop(1).take(2).flatMap((n) => [n, n]).toArray(), await Readable.from([1, 2]).reduce((a, b) => a + b)),
  async () => { const both = compose(upper(), async function* (all) { for await (const s of all) yield `(${s})`; }); both.end("x"); note((await both.toArray()).join("").replace(/[()]/g, "")); },
  async () => { const [a, b] = duplexPair(); a.end("hi"); note(await require("stream/consumers").text(b)); },
  async () => note(await promises.pipeline(new PassThrough(), new PassThrough(), { signal: AbortSignal.abort() }).catch((error) => error.name)),
);
(async () => {
  for (const scene of scenes) {
    await scene();
    for (let i = 0; i < 12; i++) await new Promise(setImmediate);
    console.log(log.splice(0).join(" "));
  }
})();
