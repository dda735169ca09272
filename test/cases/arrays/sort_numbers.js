// A comparator that only subtracts is not called where no program could tell.
let seed = 7;
const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
const list = (n, make) => Array.from({ length: n }, (_, i) => make(i));
const show = (x) => (Object.is(x, -0) ? "-0" : typeof x === "string" ? `'${x}'` : String(x));
function digest(values) {
  let hash = 0;
  for (const c of Array.from(values, show).join()) hash = (hash * 33 + c.charCodeAt(0)) | 0;
  return `${hash} ${show(values[0])} ${show(values.at(-1))}`;
}

const integer = () => Math.floor((random() - 0.5) * 2 ** 32);
const inputs = {
  integers: integer,
  few: () => Math.floor(random() * 4),
  edges: (i) => [2 ** 31 - 1, -(2 ** 31), 0, -1][i % 4],
  doubles: () => (random() - 0.5) * 10 ** Math.floor(random() * 40 - 20),
  infinities: (i) => [Infinity, -Infinity, 5e-324, -5e-324, 1.5, Number.MAX_VALUE][(i * 7) % 6],
  zeros: (i) => [0, -0, 1, -0, -1][i % 5],
  strings: (i) => (i % 3 ? Math.floor(random() * 9) : String(Math.floor(random() * 9))),
  missing: (i) => (i % 5 ? integer() : undefined),
  mixed: (i) => (i % 2 ? integer() : random()),
};
for (const [name, make] of Object.entries(inputs)) {
  for (const n of [5, 33, 700]) {
    const values = list(n, make);
    console.log(name, n, digest(values.toSorted((a, b) => a - b)), digest(values.sort((a, b) => b - a)));
  }
}

const holey = list(100, integer);
delete holey[3];
console.log(digest(holey.sort((a, b) => a - b)), 99 in holey);
console.log(list(60, () => NaN).sort((a, b) => a - b).length);

let conversions = 0;
const objects = list(50, (i) => ({ valueOf: () => (conversions++, (i * 37) % 50) }));
console.log(objects.sort((a, b) => a - b).map(Number).join(), conversions > 100);

// These only look like it.
const values = list(80, () => Math.floor(random() * 100));
console.log(digest(values.toSorted((a) => a - a)), digest(values.toSorted((a, b, c) => a - c)));
console.log(digest(values.toSorted((a, b) => (a % 10) - (b % 10))), digest(values.toSorted(async (a, b) => a - b)));
console.log(digest(values.toSorted(function* (a, b) { return a - b; })));

function ascending(a, b) {
  return a - b;
}
console.log(digest(values.toSorted(ascending)), digest(values.toSorted(ascending.bind(null, 50, 50))), ascending(5, 3));
try {
  Object.freeze(values).sort(ascending);
} catch (error) {
  console.log(error.name);
}
