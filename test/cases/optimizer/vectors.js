// Element-wise loops, at lengths round those of a vector, with overlaps, short operands and odd starts.
const two = process.argv.length;
function digest(list) {
  let h = 0;
  for (let i = 0; i < list.length; i++) for (const c of String(list[i])) h = (Math.imul(h, 31) + c.charCodeAt(0)) | 0;
  return h;
}
function filled(list, seed) {
  for (let i = 0; i < list.length; i++) list[i] = (i * 2654435761 + seed) % 100003 / 7 - 5000;
  return list;
}

function axpy(y, x, a, n) { for (let i = 0; i < n; i++) y[i] += a * x[i]; }
function norm(out, x, y) { for (let i = 0; i < out.length; i++) out[i] = Math.sqrt(x[i] * x[i] + y[i] * y[i]) / 3 - y[i]; }
function scale(out, x, y) { for (let i = 0; i < out.length; i++) out[i] = x[i] / y[i]; }
function halve(out) { for (let i = 0; i < out.length; i++) out[i] *= 0.5; }
function chain(out, x) { for (let i = 0; i < out.length; i++) out[i] = x[i] * 0.1 + x[i]; }
function mix(out, x, k) { for (let i = 0; i < out.length; i++) out[i] = (Math.imul(x[i], k) ^ (x[i] >>> 7)) + (out[i] >> 3) - (x[i] << 2); }
function mask(out, x, k) { for (let i = 0; i < out.length; i++) out[i] = ((out[i] ^ x[i]) + k) & 0xf7 | 1; }
function square(out, x) { for (let i = 0; i < out.length; i++) out[i] = x[i] * x[i] - 3; }
function slide(a, by, from, to) { for (let i = from; i <= to; i++) a[i + by] = a[i] + 1; }
function flags(list, from) { for (let i = from; i < list.length; i++) list[i] = false; }

const totals = [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0];
const note = (which, list) => { totals[which] = (Math.imul(totals[which], 33) + digest(list)) | 0; };
for (let n = 0; n < 70; n += n < 10 ? 1 : 6 + two) {
  const y = filled(new Array(n).fill(0.5), 1), x = filled(new Array(n).fill(0.5), 2);
  axpy(y, x, 1.1, n), axpy(y, y, -0.3, n), axpy(y, x.slice(0, n >> 1), 2, n), axpy(y, x, 2, n + 2), note(0, y);
  const f = filled(new Float64Array(n), 3);
  norm(f, filled(new Float64Array(n), 4), f), norm(f, f, new Float64Array(n >> 1)), note(1, f);
  const s = filled(new Float32Array(n), 5);
  scale(s, s, filled(new Float32Array(n), 6)), halve(s), note(2, s), chain(s, s), note(3, s);
  const w = filled(new Int32Array(n), 7);
  mix(w, filled(new Int32Array(n), 8), 0x9e3779b1 | n), mix(w, w, -3), note(4, w);
  const b = filled(new Uint8Array(n), 9);
  mask(b, filled(new Uint8Array(n), 10), n), mask(b, new Uint8Array(n >> 1), 200), note(5, b);
  const h = filled(new Int16Array(n), 11);
  square(h, h), note(6, h);
  for (let by = -9; by <= 9; by++) {
    const a = filled(new Int32Array(n), by);
    slide(a, by, 0, n - 1), slide(a, by, -2, n + 1), slide(a, by, 9, n - 10), note(7, a);
  }
  const all = filled(new Uint8Array(n + 40), 12);
  for (const gap of [1, 15, 16, 31, 32, 33]) mask(all.subarray(gap, gap + n), all.subarray(0, n), 1), mask(all.subarray(0, n), all.subarray(gap), 2);
  note(8, all);
  const list = new Array(n).fill(true);
  flags(list, 3), note(9, list);
}
console.log(totals.join("\n"));
