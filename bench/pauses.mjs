// Prints the longest pause while some megabytes are live, and a tenth of what is made replaces part of them:
//
//     quince run bench/pauses.mjs 100

const megabytes = Number(process.argv[2] ?? 100);
const tree = (depth) => (depth === 0 ? null : { left: tree(depth - 1), right: tree(depth - 1) });
const BYTES = 255 * 32;
const live = Array.from({ length: (megabytes * 2 ** 20) / BYTES }, () => tree(8));

let longest = 0;
for (let i = 0, last = performance.now(); i < 20 * live.length; i++) {
  const made = tree(8);
  if (i % 10 === 0) live[(i * 7919) % live.length] = made;
  const now = performance.now();
  longest = Math.max(longest, now - last);
  last = now;
}
console.log(`longest pause ${longest.toFixed(0)} ms with ${live.length} trees`);
