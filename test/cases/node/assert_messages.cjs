const assert = require("assert");
const strict = require("node:assert/strict");
const { each, seeded, digest } = require("./support_trials.cjs");
const upTo = (n) => Array.from({ length: n }, (_, i) => i);
const fail = () => { throw Object.assign(new Error("a"), { code: 1 }); };
each(
  () => assert(1 > 2), () => assert.ok((0), undefined), () => assert(), () => assert.ok(0, "a %s", "b"), () => assert.equal(1, 2, (a, b) => `f${a}${b}`), () => assert.equal(1, 2, 5), () => assert.equal(1, 2, new RangeError("own")),
  () => assert.equal(1), () => assert.equal({ a: 1 }, "b"), () => assert.equal(1, "1"), () => assert.notEqual(1, 1), () => strict.equal(1, "1"), () => strict.equal(1, 2, "mine"), () => strict.deepEqual({ a: 1 }, { a: 2 }, "mine"),
  () => strict.equal("hello world foo", "hello wxrld foo"), () => strict.equal("a long text of", "a long text"), () => strict.equal(1234567, 1234568), () => strict.equal("a\nb\nc", "a\nx\nc"), () => strict.equal(0, -0), () => strict.equal({}, {}), () => strict.equal([1], [2]),
  () => strict.equal(() => {}, () => {}), () => strict.equal([1], 1), () => strict.equal(upTo(60), upTo(60)), () => strict.notEqual(1, 1), () => strict.notEqual("aaaaaaa", "aaaaaaa"), () => strict.notEqual(fail, fail), () => strict.notDeepEqual(upTo(60), upTo(60)),
  () => assert.deepEqual({ a: 1 }, { a: 2 }), () => assert.notDeepEqual({ a: 1 }, { a: 1 }), () => assert.notDeepEqual({ a: 1 }, { a: "1" }), () => strict.deepEqual(upTo(20), [...upTo(19), 0]), () => strict.deepEqual(upTo(7), [...upTo(6), 0]),
  () => strict.deepEqual([1, 2], [1, 2, 3]), () => strict.deepEqual(Object.create(null), {}), () => strict.partialDeepStrictEqual({ a: 1, b: 2 }, { a: 2 }), () => strict.partialDeepStrictEqual({ a: [1, 2, { b: 1, c: 2 }], d: 1 }, { a: [2, { b: 1 }] }),
  () => assert.fail(), () => assert.fail("x"), () => assert.match("a", /b/), () => assert.match(1, /b/), () => assert.match("a", 1), () => assert.doesNotMatch("a", /a/), () => assert.ifError(new Error("x")), () => assert.ifError(0), () => assert.ifError(null),
  () => assert.throws(() => {}), () => assert.throws(() => {}, TypeError, "m"), () => assert.throws(1), () => assert.throws(fail, TypeError), () => assert.throws(fail, Error), () => assert.throws(fail, /b/), () => assert.throws(fail, { message: /a/, code: 1 }),
  () => assert.throws(fail, { message: "b", name: "Error", other: 1 }), () => assert.throws(fail, { code: 2 }, "mm"), () => assert.throws(fail, function check() {}), () => assert.throws(fail, {}), () => assert.throws(fail, "a"), () => assert.throws(fail, 5),
  () => assert.doesNotThrow(fail, "m"), () => assert.doesNotThrow(fail, TypeError), () => [strict.strict === strict, assert.strict === strict, Object.keys(strict).length > 18],
);
Error.stackTraceLimit = 0;
try {
  strict.deepEqual({ a: [1] }, 1);
} catch (error) {
  console.log(error, error instanceof assert.AssertionError, String(error));
}

const loop = () => { const a = { b: [] }; a.b.push(a); return a; };
const makers = [
  () => 1, () => "1", () => NaN, () => 0, () => -0, () => null, () => undefined, () => [], () => [,], () => [undefined], () => [1], () => ["1"], () => ({}), () => ({ 0: 1 }), () => ({ a: undefined }), () => ({ [Symbol.for("s")]: 1 }),
  () => Object.create(null), () => new (class A {})(), () => Object(1), () => Object("1"), () => new Date(0), () => new Date(NaN), () => /a/, () => /a/g, () => new Error("a"), () => new TypeError("a"), () => new Error("a", { cause: 1 }),
  () => new Set([1, { a: 1 }]), () => new Set([{ a: 1 }, "1"]), () => new Set([1]), () => new Map([[{}, 1], [2, [3]]]), () => new Map([[2, [3]], [{}, "1"]]), () => new Uint8Array([1]), () => Buffer.of(1), () => new Int8Array([1]),
  () => new Float64Array([0]), () => new Float64Array([-0]), () => new ArrayBuffer(1), () => new WeakMap(), () => new URL("http://a"), () => new URL("http://b"), loop, () => new Proxy([1], {}),
];
const holds = (check, a, b) => { try { check(a, b, new Error()); return true; } catch { return false; } };
for (const check of [assert.deepEqual, assert.deepStrictEqual, assert.partialDeepStrictEqual]) {
  console.log(check.name, makers.map((a) => makers.flatMap((b, i) => (holds(check, a(), b()) ? [i] : [])).join()).join(" "));
}
const below = seeded(3);
const list = () => Array.from({ length: below(25) }, () => (below(8) ? 0 : { k: below(3) }));
console.log(upTo(40).map(() => { try { strict.deepEqual(list(), list()); return ""; } catch (error) { return digest(error.message); } }).join(" "));
(async () => {
  for (const start of [() => assert.rejects(async () => fail(), /a/), () => assert.rejects(Promise.resolve()), () => assert.rejects(() => 1), () => assert.doesNotReject(async () => fail())]) {
    console.log(await start().catch((error) => error.message));
  }
})().catch(console.log);
