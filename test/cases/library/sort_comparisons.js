// Which pairs are compared is visible, and decides the result when the comparator is no order.
let seed = 1;
const random = () => (seed = (seed * 16807) % 2147483647) / 2147483647;
const inputs = [
  (i, n) => Math.floor(random() * n),
  () => Math.floor(random() * 4),
  (i) => (i % 97) * 3 + Math.floor(i / 97),
  (i, n) => (random() < 0.02 ? Math.floor(random() * n) : i),
];
const comparators = [(x, y) => x - y, () => random() - 0.5, (x, y) => (random() < 0.1 ? y - x : x - y), (x, y) => x > y];
for (const n of [2, 3, 7, 8, 33, 63, 64, 65, 300, 2000]) {
  let hash = 0;
  for (const input of inputs) {
    for (const compare of comparators) {
      const values = Array.from({ length: n }, (_, i) => input(i, n));
      for (const list of [values, Int32Array.from(values)]) {
        list.sort((x, y) => {
          hash = (Math.imul(hash, 31) + x * 7 + y) | 0;
          return compare(x, y);
        });
        for (const x of list) hash = (Math.imul(hash, 31) + x) | 0;
      }
    }
  }
  console.log(n, hash);
}

console.log([10, 9, undefined, , 1, "1", -1, 1e21, 0.5, null, true, 2n].sort().join());
console.log(["prefix_b", "prefix_a\u0100", "prefix_a\u00ff", "prefix_a", "prefix_a\0", "prefix_a\u00ffz"].sort().map(encodeURI).join());
console.log([[2], { toString: () => "1" }, "0"].toSorted().join());
for (const Type of [Int8Array, Uint16Array, Int32Array, Uint32Array, Float16Array, Float32Array, Float64Array]) {
  const special = [NaN, -0, 0, Infinity, -Infinity, -NaN];
  const list = Type.from({ length: 3000 }, (_, i) => special[i % 500] ?? (random() - 0.5) * 2 ** (random() * 34));
  const expected = Array.from(list).sort((a, b) => (a !== a) - (b !== b) || a - b || 1 / a - 1 / b);
  console.log(Type.name, list.sort().every((x, i) => Object.is(x, expected[i])));
}
console.log(BigInt64Array.of(3n, -(2n ** 63n), 0n, -1n).sort().join());
