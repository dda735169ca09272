// The object model's errors have V8's words.
"use strict";
const frozen = () => Object.freeze({ a: 1 });
const revoked = Proxy.revocable({}, {});
revoked.revoke();
const attempts = [
  () => { frozen().a = 2; },
  () => { frozen().b = 2; },
  () => { delete frozen().a; },
  () => { Object.freeze([1])[0] = 2; },
  () => { Object.freeze([1]).length = 0; },
  () => { Object.seal([1]).length = 0; },
  () => { [].length = -1; },
  () => { "abc".x = 1; },
  () => { "abc"[0] = 1; },
  () => { ({ get a() { return 1; } }).a = 1; },
  () => { null[1] = 1; },
  () => undefined[{}],
  () => Object.defineProperty(frozen(), "a", { value: 2 }),
  () => Object.defineProperty(frozen(), "b", {}),
  () => Object.defineProperty({}, "a", { get: 1 }),
  () => Object.defineProperty({}, "a", { get() {}, value: 1 }),
  () => Object.setPrototypeOf(frozen(), null),
  () => Object.setPrototypeOf(Object.prototype, Object.create(null)),
  () => { const a = {}; Object.setPrototypeOf(a, Object.create(a)); },
  () => Object.create("text"),
  () => Object.fromEntries(1),
  () => 1 in 2,
  () => 1 instanceof {},
  () => ({}) instanceof (() => 1),
  () => Object.create(null) + 1,
  () => Symbol("s") + "",
  () => Symbol("s") * 2,
  () => 1n + 1,
  () => +1n,
  () => 1n / 0n,
  () => 2n ** -1n,
  () => BigInt("1x"),
  () => Reflect.apply({}, 1, []),
  () => revoked.proxy.a,
  () => new Proxy(frozen(), { get: () => 2 }).a,
  () => Reflect.ownKeys(new Proxy(frozen(), { ownKeys: () => [] })),
  () => { const o = { get a() { return this.a; } }; return o.a + 1; },
  () => { const o = {}; Object.setPrototypeOf(o, new Proxy(o, {})); return o.a; },
];
for (const attempt of attempts) {
  try {
    console.log("no error: " + attempt());
  } catch (error) {
    console.log(error.name + ": " + error.message);
  }
}
