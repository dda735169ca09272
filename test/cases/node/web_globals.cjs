const { each } = require("./support_trials.cjs");
Error.stackTraceLimit = 0;
const shared = { n: 1 };
const cyclic = { shared, again: shared };
cyclic.self = cyclic;
each(
  () => { const c = structuredClone(cyclic); return [c, c.shared === c.again, c.shared === shared]; }, () => structuredClone([, 1, , Object.assign([], { k: -0 }), new (class A { x = 1; get y() { return 2; } })(), { get z() { return 3; }, [Symbol()]: 1 }]),
  () => structuredClone([new Date(0), /a/gy, Object(1n), new Map([[shared, new Set([shared])]]), Buffer.from(new Uint8Array([1]).buffer), new DataView(new ArrayBuffer(2), 1), JSON.parse('{"__proto__":1}')]),
  () => { const e = structuredClone(Object.assign(new RangeError("m", { cause: [1] }), { extra: 1 })); return [e instanceof RangeError, e.message, e.cause, e.extra]; },
  () => { const b = new ArrayBuffer(4); const c = structuredClone([new Uint8Array(b), new Uint16Array(b, 2)], { transfer: [b] }); return [b.detached, c, c[0].buffer === c[1].buffer]; },
  () => structuredClone(), () => structuredClone(() => {}), () => structuredClone(Symbol("a")), () => structuredClone(new WeakMap()), () => structuredClone(new Proxy({}, {})), () => structuredClone(new URL("http://a")), () => structuredClone(1, { transfer: [1] }),
  () => { const e = new DOMException("m", { name: "AbortError", cause: 1 }); return [e.name, e.message, e.code, e.cause, e instanceof Error, `${e}`, DOMException.TIMEOUT_ERR, Object.keys(e), new DOMException().code]; },
  () => new Event(), () => new Event("a", 1), () => new EventTarget().dispatchEvent({}), () => new EventTarget().addEventListener("a"), () => new EventTarget().addEventListener("a", 1),
  () => new AbortSignal(), () => AbortSignal.any([1]), () => AbortSignal.timeout(-1), () => AbortSignal.abort().throwIfAborted(), () => [new AbortController(), new (class Bus extends EventTarget {})(), `${new Event("a")}`, Event.AT_TARGET],
);

const target = new EventTarget();
const stop = new AbortController();
const removed = () => console.log("never");
target.addEventListener("ping", function (event) {
  console.log("first", this === target, event.target === target, event.eventPhase, event.detail, event.isTrusted);
  target.removeEventListener("ping", removed);
});
target.addEventListener("ping", removed);
target.addEventListener("ping", removed);
target.addEventListener("ping", { handleEvent: (event) => (event.preventDefault(), console.log("once")) }, { once: true });
target.addEventListener("ping", (event) => (event.stopImmediatePropagation(), console.log("stopping")), { signal: stop.signal });
target.addEventListener("ping", () => console.log("last"));
console.log(target.dispatchEvent(new CustomEvent("ping", { detail: 5, cancelable: true })));
const either = AbortSignal.any([stop.signal, new AbortController().signal]);
either.addEventListener("abort", () => console.log("follower", either.reason));
stop.signal.onabort = (event) => console.log("aborted", event.type, event.isTrusted, either.aborted);
stop.abort("why");
stop.abort("again");
console.log(target.dispatchEvent(new Event("ping")), stop.signal.reason);
const keeper = setTimeout(() => {}, 5000);
AbortSignal.timeout(1).onabort = (event) => (console.log(event.target.reason.name), clearTimeout(keeper));
