let seed = 7;
const random = (bound) => (seed = (Math.imul(seed, 1103515245) + 12345) >>> 1) % bound;
const pick = (list) => list[random(1009) % list.length];
const ids = (list) => list.reduce((hash, item) => (Math.imul(hash, 31) + (item?.id ?? -1)) | 0, 0);
const make = (count, field) => Array.from({ length: count }, (_, id) => ({ id, x: field(id), y: field(id), z: random(5) }));

console.log(ids(make(500, () => random(9)).sort((a, b) => b.x - a.x || a.y - b.y)));
console.log(ids(make(500, () => random(1e6) / 7).toSorted((a, b) => a.x - b.x)));

globalThis.orders = [
  (a, b) => a.x - b.x,
  (a, b) => b.x - a.x || a.y - b.y || b.z - a.z,
  (a, b) => a.z - b.z || (b.y - a.y || a.x - b.x),
  function (a, b) { const d = a.z - b.z; if (d) return d; return b.x - a.x; },
  (a, b) => a.z - b.z || a.x - b.x || a.y - b.y || b.id - a.id,
  // These only look like orders by fields.
  (a, b) => a.x - b.y,
  (a, b) => a.x - a.x,
  (a, b) => a.z - b.z && a.x - b.x,
  (a, b) => (a.z - b.z, a.x - b.x),
  (a, b) => (a.z - b.z ? a.x - b.x : a.z - b.z),
  (a, b) => (a.seen, a.x - b.x),
];
const edges = [0, -0, 1, -1, 0.1, 0.1 + 2 ** -56, 5e-324, -5e-324, 1e308, -1e308, Infinity, -Infinity, 2 ** 53, 2 ** 31];
let calls = 0;
const lists = [
  make(300, () => pick(edges)),
  make(300, () => 1 + random(40) * 2 ** -52),
  make(100, (id) => (id === 70 ? NaN : random(9))),
  make(100, (id) => (id === 70 ? "3" : random(9))),
  make(100, () => random(9)).map((item) => (item.id % 3 ? item : { z: item.z, y: item.y, x: item.x, id: item.id })),
  make(100, () => random(9)).map((item) => (item.id === 50 ? Object.create(item) : item)),
  make(100, () => random(9)).map((item) => (item.id === 50 ? { ...item, get x() { return calls++ % 9; } } : item)),
  make(100, () => random(9)).map((item) => (item.id === 50 ? new Proxy(item, { get: (t, k) => (calls++, t[k]) }) : item)),
  make(100, () => random(9)).map((item) => ({ ...item, get seen() { return calls++; } })),
  [...make(60, () => random(9)), undefined, 4, , "text"],
];
for (const order of globalThis.orders) console.log(lists.map((list) => ids(list.slice().sort(order))).join(), calls);

const pairs = Array.from({ length: 200 }, (_, i) => [i, random(20), i % 2 ? 0.5 : random(3)]);
console.log(pairs.toSorted((a, b) => b[1] - a[1] || a[2] - b[2]).map((pair) => pair[0]).join());
console.log([...pairs, [200]].sort((a, b) => b[1] - a[1]).map((pair) => pair[0]).join());
console.log(pairs.map((pair) => pair.slice(random(3))).sort((a, b) => a.length - b.length).join("|").length);

// These return the difference of their arguments only while it is zero.
const numbers = Array.from({ length: 50 }, () => random(100));
for (const order of [(a, b) => a - b && b - a, (a, b) => { const d = a - b; return d ? -1 : d; }]) console.log(numbers.toSorted(order).join());
