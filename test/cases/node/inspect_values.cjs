const { inspect, format, formatWithOptions } = require("node:util");
Error.stackTraceLimit = 0;
const show = (value, options) => console.log(inspect(value, options).replaceAll("\x1b", "^"));
const all = (values, options) => values.forEach((value) => show(value, options));
const bare = (object) => Object.setPrototypeOf(object, null);
const tagged = (object, value) => Object.defineProperty(object, Symbol.toStringTag, { value });
const stacked = (error, frames) => Object.defineProperty(error, "stack", { value: `${error}\n${frames.map((f) => `    at ${f}`).join("\n")}`, configurable: true });

class Point { x = 1; get y() { return 2; } }
class List extends Array {}
class Cache extends Map {}
class Bag extends Set {}
class Oops extends Error {}
class MyError extends TypeError {}
const cycle = { name: "cycle", list: [] };
cycle.list.push(cycle, { up: cycle.list });
const rejected = Promise.reject(3);
rejected.catch(() => {});
const revoked = Proxy.revocable({}, {});
revoked.revoke();
const detached = new ArrayBuffer(4);
detached.transfer();

const kinds = [
  undefined, null, true, -0, 1e21, NaN, 10n ** 20n, Symbol("a\nb"), Symbol(), "", "it's", `'"`, "'\"`", "'\"${", "\0\b\t\n\v\f\r\x1b\x7f\x9f\\é", "\ud800 \udc00 😀",
  "one line\n".repeat(12), { text: "first line of many\n".repeat(5) }, {}, [], [[]], [[[[]]]], [[[[1]]]], { a: { b: { c: { d: 1 } } } },
  [, 1, , , 2, ,], Object.assign([1], { k: 1, "-1": 2 }), Object.assign([], { 1000000: 1 }), new Array(5), Array.from({ length: 101 }, (_, i) => i),
  { "a-b": 1, $: 2, _1: 3, 1: 4, "": 5, ["__proto__"]: 6, [Symbol("s")]: 7 }, { get a() { return 1; }, set b(v) {}, get c() { return {}; }, set c(v) {} },
  new Point(), Point, Point.prototype, List, class {}, class extends Point { static x = 1; }, List.of(1, 2), new Cache([[1, 2]]), new Bag("ab"), new (class {})(),
  () => {}, async function f() {}, function* g() {}, async function* h() {}, Math.max, Point.bind(), Object.assign(() => {}, { a: 1 }), bare(() => {}), bare(class A {}),
  new Map(), new Set(), new Map([[{ a: 1 }, new Set([[1]])]]), new Map([[1, 2]]).entries(), new Map([[1, 2]]).keys(), new Set([1]).entries(), new Set().values(),
  new WeakMap(), new WeakSet(), [].values(), (function* () {})(), Promise.resolve({ a: 1 }), new Promise(() => {}), rejected,
  new Date(0), new Date(NaN), Object.assign(new Date(0), { a: 1 }), new (class Day extends Date {})(0), /a\/b/gi, Object.assign(/a/, { a: 1 }), "abc".match(/(?<m>b)/),
  Object(1), Object("ab"), Object(false), Object(1n), Object(Symbol("s")), Object.assign(Object("a"), { 3: 1, k: 2 }), new (class N extends Number {})(-0),
  new ArrayBuffer(3), new ArrayBuffer(102), detached, new DataView(new ArrayBuffer(4), 1), new Uint8Array(), new Float64Array([-0, 1.5]), new BigInt64Array(2), new Int16Array(120),
  Buffer.from("abc"), Buffer.alloc(52), Object.assign(Buffer.alloc(0), { a: [1] }), (function () { return arguments; })(1, "a"),
  bare({}), bare({ a: 1 }), bare([1]), bare(new Map([[1, 2]])), bare(new Set()), bare(new Date(0)), bare(Object(1)), bare(new Uint8Array(1)), bare(new RangeError("r")),
  Object.create(bare({ a: 1 })), Object.create({}), Object.create(Array.prototype), tagged({}, "T"), tagged(new Point(), "Point"), tagged(new Point(), "Poi"), tagged([1], "T"), { [Symbol.toStringTag]: "own" },
  { a: { b: { c: [1], d: new Point(), e: bare({ a: 1 }), f: new Map([[1, 1]]), g: Object.assign(() => {}, { a: 1 }), h: Object.assign(/a/, { a: 1 }), i: new Cache([[1, 1]]) } } },
  cycle, new Proxy({ a: 1 }, {}), new Proxy(new Proxy([1], {}), {}), new Proxy(function f() {}, {}), revoked.proxy,
  new Error("plain"), new Oops("oops"), new MyError("mine"), new Error(), Object.assign(new Error("a\nb"), { code: "E", name: "Other" }), [new Error("in\nlist")],
  new Error("outer", { cause: new Error("inner") }), new Error("x", { cause: undefined }), new AggregateError([new Error("a"), 1], "many"), new SuppressedError(1, 2, "m"),
  { e: stacked(new Oops("x"), ["f (a.js:1:1)", "run (node:events:1:1)", "/n/node_modules/@s/p/i.js:1:1"]) },
  stacked(new Error("a", { cause: stacked(new Error("b"), [..."x12345"]) }), [..."yz12345"]), stacked(new Error("deep"), [..."0ababababababc"]), stacked(new Error("deep"), [..."0aaaaaaaaaaa"]),
  Object.assign(new Error("s"), { stack: { a: 1 } }), Object.assign(new Error("s"), { stack: "" }), Object.create(Error.prototype),
  { [inspect.custom]: (depth, options) => options.stylize(`at ${depth}`, "special") }, [{ [inspect.custom]: () => "a\nb" }], { [inspect.custom]: () => ({ other: 1 }) },
  { a: 1, [inspect.custom]() { return this; } }, ["漢字", "😀", "é", "a", "bb", "ccc", "dddd", "e"], /^(?:a)(?<n>b|c)\k<n>(?<!y)\1\p{L}a{1,2}?.\n[^a-z\d]\u{12}\x41$/u,
];
all([...kinds, bare(/a/g)]);
all(kinds, { colors: true, maxArrayLength: 8 });
all(kinds, { compact: true, breakLength: 30, maxArrayLength: 4, maxStringLength: 20 });
all(kinds, { depth: -1 });
all([[1], new Uint8Array(1), new Point(), class A {}, Object("a"), /a/, new Map([[1, 2]]), new WeakSet([Point]), new WeakMap([[Point, 1]])], { showHidden: true });
all([new Proxy({ a: 1 }, { get() {} }), [[[new Proxy({}, {})]]], revoked.proxy], { showProxy: true });
for (const getters of [true, "get", "set"]) show({ get a() { return "a"; }, get b() { return [1]; }, set b(v) {}, get c() { throw new Error("no"); } }, { getters });
all([1234567.12345, -1000, 123, 1e21, 12345678n], { numericSeparator: true });
all([{ b: 1, a: { d: 1, c: 1 } }, new Set("cab"), Object.assign([3, 1], { z: 1, y: 2 })], { sorted: true, compact: false });
show({ a: 1, b: 2 }, { sorted: (a, b) => (a < b ? 1 : -1) });
show({ [inspect.custom]: (depth, options) => Object.keys(options).join() + depth }, { mine: 1, depth: null });
console.log(inspect({ a: { b: {} } }, true, 0));
inspect.defaultOptions.depth = 0;
console.log({ a: { b: 1 } });
inspect.defaultOptions = { depth: 2, numericSeparator: true };
console.log(1234567);
inspect.defaultOptions.numericSeparator = false;

const samples = ["text", "0x1f", -0, 1.5, 5n, Symbol("s"), null, undefined, [1, [2]], { a: { b: 1 } }, new Point(), { toString: () => "own" }, new Date(0), function f() {}, cycle];
for (const specifier of "sdifjoOc") console.log(samples.map((value) => (specifier === "j" && value === 5n ? "" : format(`%${specifier}`, value))).join(" | "));
console.log(format(), format("%%"), format("%% %s", 1), format("%s %s %", 1), format("%x %s", 1, 2, "3"), format(1, "%s", "a"), format("%%%s%%", "a"));
console.log(JSON.stringify(formatWithOptions({ colors: true }, "%s %O", 1, 1, 1, "a")));
