// Whatever JavaScript can exhaust ends in the error that Node throws.
function attempt(name, work) {
  try { console.log(name, String(work()).slice(0, 40)); } catch (e) { console.log(name, e.name, e.message.slice(0, 40)); }
}
const nested = (n, wrap, core) => { for (let i = 0; i < n; i++) core = wrap(core); return core; };
const DEEP = 300_000;
const arrays = nested(DEEP, (x) => [x], []);
attempt("parse", () => JSON.parse("[".repeat(DEEP) + "]".repeat(DEEP)).length);
attempt("revive", () => JSON.parse("[".repeat(DEEP) + "]".repeat(DEEP), (_, v) => v).length);
attempt("toJSON", () => JSON.stringify({ toJSON() { return [{ ...this }]; } }));
attempt("join", () => arrays.join());
attempt("flat", () => arrays.flat(Infinity).length);
attempt("clone", () => structuredClone(arrays).length);
attempt("inspect", () => require("util").inspect(arrays, { depth: Infinity }).slice(0, 1));
attempt("equal", () => require("util").isDeepStrictEqual(arrays, nested(DEEP, (x) => [x], [])));
const proxies = nested(DEEP, (x) => new Proxy(x, {}), function () {});
for (const [name, use] of Object.entries({
  get: (p) => p.x, set: (p) => (p.x = 1), has: (p) => "x" in p, construct: (p) => new p(), keys: Reflect.ownKeys,
  remove: (p) => delete p.x, prototype: Object.getPrototypeOf, extensible: Object.isExtensible, describe: (p) => Object.getOwnPropertyDescriptor(p, "x"),
})) attempt("proxy " + name, () => use(proxies));
attempt("prototypes", () => nested(20_000, Object.create, { x: 1 }).x);
attempt("getter", () => ({ get x() { return this.x; } }).x);
attempt("toString", () => `${{ toString() { return `${this}`; } }}`);
attempt("sort", function again() { return [2, 1].sort(again); });
attempt("delegation", () => [...(function* deep() { yield* deep(); })()]);
attempt("helpers", () => nested(DEEP, (i) => i.drop(0), [1].values()).next().value);
attempt("rope", () => nested(DEEP, (s) => "a" + s + "b", "").indexOf("ab"));
attempt("backtrack", () => /^(?:a|b)*c/.test("ab".repeat(DEEP)));

const long = "x".repeat(2 ** 20);
attempt("repeat", () => long.repeat(2 ** 10));
attempt("double", () => nested(40, (s) => s + s, long));
attempt("pad", () => "".padEnd(2 ** 30));
attempt("long join", () => new Array(2 ** 30).join("xx"));
attempt("length", () => new Array(2 ** 32));
attempt("push", () => new Array(2 ** 32 - 1).push(1));
attempt("sparse", () => Object.keys(Object.assign([], { [2 ** 32 - 2]: 1 })));
attempt("spread", () => Math.max(...new Array(2 ** 20).fill(0)));
attempt("buffer", () => new ArrayBuffer(2 ** 52));
attempt("typed", () => new Float64Array(2 ** 40));
attempt("Buffer", () => Buffer.alloc(2 ** 50));
attempt("transfer", () => new ArrayBuffer(8).transfer(2 ** 45));
attempt("bigint", () => 2n ** (2n ** 31n));
attempt("shift", () => 1n << (2n ** 31n));

for (const method of ["map", "filter", "forEach", "reduce", "reduceRight", "find", "findLast", "some", "every", "sort", "toSorted"]) {
  const list = Array.from({ length: 40 }, (_, i) => i + 0.5);
  attempt("shrunk " + method, () => list[method](() => ((list.length = 2), 1)));
  const view = new Float64Array(40).fill(1);
  attempt("detached " + method, () => view[method](() => (view.buffer.detached || view.buffer.transfer(), 1)));
}
for (const method of ["fill", "copyWithin", "slice", "includes", "indexOf", "lastIndexOf", "with", "subarray"]) {
  const view = new Int32Array(new ArrayBuffer(400, { maxByteLength: 800 }));
  attempt("resized " + method, () => view[method](1, { valueOf: () => (view.buffer.resize(16), 50) }));
}
