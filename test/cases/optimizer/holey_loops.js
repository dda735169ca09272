// Arrays that are filled out of order keep their holes, and their elements are still read and written in line.
function fill(n, make) {
  const list = new Array(n);
  for (let i = n - 1; i >= 0; i -= 2) list[i] = make(i);
  for (let i = -1; i <= n + 1; i += 3) list[i] = make(i + 100);
  const seen = [];
  for (let i = -1; i <= n + 2; i++) seen.push(list[i]);
  console.log(list, seen, list.length);
}
fill(9, (i) => i);
fill(9, (i) => 4294967000 + i);
fill(9, (i) => [0.5, -0, NaN, Infinity][i & 3]);
fill(9, (i) => `s${i}`);
fill(9, (i) => (i & 2 ? { i } : i / 2));

function cheapest(n) {
  const best = [];
  best[n] = 0;
  for (let i = n - 1; i >= 0; i--) {
    const step = best[i + 1] + (i % 7), leap = best[i + 3];
    best[i] = leap === undefined || step < leap ? step : leap + 1;
  }
  let odd = 0;
  for (let i = 0; i < n; i += 0.5) odd += best[i] | 0;
  return [best[0], odd];
}
console.log(cheapest(500));

const integers = new Array(6), boxes = new Array(6);
for (let i = 5; i > 0; i--) (integers[i] = (i * 1000003) | 0), (boxes[i] = { i });
for (let i = 0; i < 7; i++) console.log(integers[i], integers[i] >> 1, boxes[i]?.i);
console.log(Array.from({ length: 12 }, (_, i) => (i < 9 ? i : i === 9 ? 0.5 : `${i}`)), [3, 4, 5.5, "x"].filter(Boolean));
