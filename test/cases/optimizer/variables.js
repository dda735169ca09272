// Rule: variables that are stored unboxed, or taken for initialised, keep their meaning.
const attempt = (f) => { try { return f(); } catch (e) { return e.message; } };
function early() { return late + 1; }
console.log(attempt(early));
let late = 1;
console.log(early());
function hoisted() { return count; }
console.log(hoisted());
var count = 2;
console.log(hoisted());
function outer(n) {
  function inner() { return twice; }
  const first = n > 1 ? attempt(inner) : "skipped";
  const twice = n * 2;
  return [first, inner()].join();
}
console.log(outer(1), outer(2));
const readers = [];
for (let i = 0; i < 3; i++) { let big = 4294967295 + i; var shared = -i; readers.push(() => `${i} ${big++} ${shared}`); }
console.log(readers.map((f) => f() + f()).join());
const total = (function () { let sum = 0; const add = (x) => (sum += x); for (let i = 0; i < 5; i++) add(i + 0.5); return sum; })();
const gather = (first, ...rest) => `${first} ${rest.length} ${rest[0]}`;
console.log(total, gather(), gather(1), gather(1, "b"), gather(1, 2, 3, 4, 5, 6, 7, 8, 9, 10));
function many(a, b, c, d, e, f, g, h, i, j, k, l) { return k > 0 ? many(b, c, d, e, f, g, h, i, j, a, k - 1, l + a) : [a, j, l].join(); }
console.log(many(1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 13, 0.5));
