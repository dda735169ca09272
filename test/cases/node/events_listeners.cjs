const EventEmitter = require("events");
const attempt = require("./attempt.cjs");

function Old() { EventEmitter.call(this); }
require("util").inherits(Old, EventEmitter);
class Modern extends EventEmitter { field = 1; }
console.log(new EventEmitter(), new Old() instanceof EventEmitter, new Modern().field);

const e = new Modern();
e.on("newListener", (name) => console.log("adding", name)).on("removeListener", (name) => console.log("removed", name));
const first = (...args) => (console.log("first", args), e.off("x", second), e.on("x", () => console.log("late")));
const second = () => console.log("second");
e.on("x", first).on("x", second).prependOnceListener("x", function () { console.log("once", this === e); });
console.log(e.emit("x", 1, 2, 3, 4, 5), e.emit("y"), e.listenerCount("x"), e.eventNames(), e.listeners("x")[0] === first);
e.removeAllListeners();
attempt(() => e.emit("error", new RangeError("boom")));
attempt(() => e.emit("error", "text"));
attempt(() => e.emit("error", { a: 1 }));
attempt(() => e.on("x", 1));
attempt(() => e.setMaxListeners(-1));
process.removeAllListeners("warning").on("warning", (w) => console.log(w.name, w.message, w.count));
e.setMaxListeners(1).on("__proto__", second).on("__proto__", second).on("__proto__", second);

(async () => {
  const capturing = new EventEmitter({ captureRejections: true }).on("x", async () => { throw new Error("rejected"); });
  capturing.emit("x");
  console.log((await EventEmitter.once(capturing, "error"))[0].message);
  const controller = new AbortController();
  setImmediate(() => (e.emit("n", 1), e.emit("n", 2, 3), controller.abort()));
  try {
    for await (const args of EventEmitter.on(e, "n", { signal: controller.signal })) console.log(args);
  } catch (error) {
    console.log(error.name, error.code);
  }
})();
