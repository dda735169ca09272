const show = (...values) => console.log(JSON.stringify(values));

const long = "a long key, " + "made at run time".toUpperCase(), object = {}, symbol = Symbol();
const keys = [0, 1, 1.5, NaN, 2 ** 40, "1", long, "€", 1n, 2n ** 70n, -1n, null, undefined, true, object, symbol];
const same = [-0, 0.5 * 2, 3 / 2, 0 / 0, 2 ** 20 * 2 ** 20, String(1), `${long} `.trim(), "a€".slice(1), BigInt(1), 1n << 70n, 0n - 1n, null, void 0, !0, object, symbol];
const byKey = new Map(keys.map((key, i) => [key, i]));
show(same.map((key) => byKey.get(key)), byKey.has({}), Object.is([...new Set([-0])][0], 0));

// Iterators keep their place through deletion, growth, shrinking and clearing.
let seed = 3, hash = 0;
const random = (n) => (seed = (Math.imul(seed, 1103515245) + 12345) >>> 0, (seed >>> 8) % n);
const map = new Map(), cursors = [];
for (let i = 0; i < 6000; i++) {
  const choice = random(10), growing = i % 2000 < 900;
  if (i % 2500 === 2499) map.clear();
  else if (choice === 0) cursors[random(4)] = map.entries();
  else if (choice < 3) hash = (Math.imul(hash, 31) + (cursors[random(4)]?.next().value?.[1] ?? 7)) | 0;
  else if (growing || choice === 3) map.set(random(700), i);
  else map.delete(choice < 8 ? map.keys().next().value : random(700));
}
show(hash, map.size);
const queue = new Set([1]);
queue.forEach((n) => { queue.delete(n); if (n < 100) queue.add(n + 1); hash = n; });
show(hash, queue.size);

// Keys that all fall in one bucket make the table change its hashes.
const colliding = new Set();
for (let n = 0, found = 0; found < 200; n++) if (BigInt.asUintN(64, BigInt(n) * 0x9e3779b97f4a7c15n) >> 57n === 0n) colliding.add(n), found++;
for (let i = 1; i <= 64; i++) colliding.add(i * 832040).add(`key number ${i}`);
const strided = new Set(Array.from({ length: 300 }, (_, i) => i * 2178309));
strided.add(long).add(1.5).add(object);
show(colliding.size, strided.size, strided.has(299 * 2178309), strided.has(same[6]), strided.delete(1.5), strided.has(object), strided.has(1));

const a = new Set([1, 2, 3]), b = new Set([4, 3]);
show(...[a.union(b), a.intersection(b), a.difference(b), a.symmetricDifference(b)].map((s) => [...s]), a.isSubsetOf(b), a.isDisjointFrom(b));
show([...Map.groupBy([1, 2, 3], (n) => n % 2)], new Map().getOrInsert(1, 2), byKey.getOrInsertComputed(1, () => 9), [...new Map(byKey).values()].length);

const weak = new WeakMap(), held = Array.from({ length: 100 }, (_, i) => ({ i }));
for (const key of held) weak.set(key, key.i).set({}, 0);
const registry = new FinalizationRegistry(() => {});
registry.register(object, 1, symbol);
show(weak.delete(held[5]), held.filter((key) => weak.get(key) === key.i).length, new WeakRef(object).deref() === object, registry.unregister(symbol), registry.unregister(symbol));
for (const f of [() => new Map([1]), () => Map(), () => weak.set(1), () => a.union({}), () => a.has.call(map)]) {
  try { f(); } catch (e) { console.log(`${e.name}: ${e.message}`); }
}
