// Loops whose checks are made before them, at each edge where a check fails or a counter wraps.
const show = (name, ...values) => console.log(name, values.map((v) => (typeof v === "object" ? Array.from(v).join() : v)).join(" | "));
const ramp = (n) => Array.from({ length: n }, (_, i) => i * 3 + 1);

function up(a, from, to) { let s = 0; for (let i = from; i < to; i++) s = (s * 3 + a[i]) | 0; return s; }
function upTo(a, from, to) { let s = 0; for (let i = from; i <= to; i++) s = (s * 3 + a[i]) | 0; return s; }
function down(a, from, to) { let s = 0; for (let i = from; i >= to; i--) s = (s * 3 + a[i]) | 0; return s; }
function downByThree(a, from, to) { let s = 0; for (let i = from; i > to; i -= 3) s = (s * 3 + a[i] + a[i - 1]) | 0; return s; }
function byFour(a, from, to) { let s = 0; for (let i = from; i < to; i += 4) s = (s * 3 + a[i] + a[i + 3]) | 0; return s; }
function mirrored(a, from, to) { let s = 0; for (let i = from; i < to; i++) s = (s * 3 + a[(to - i) | 0]) | 0; return s; }
function scaled(a, from, to) { let s = 0; for (let i = from; i < to; i++) s = (s * 3 + a[i << 2] + a[Math.imul(i, 3)]) | 0; return s; }
function shifted(a, from, to) { let s = 0; for (let i = from; ((i + 2) | 0) < to; i = (i + 1) | 0) s = (s * 3 + a[(i + 2) | 0]) | 0; return s; }
function until(a, from, to) { let s = 0; for (let i = from; i !== to; i = (i + 1) | 0) s = (s * 3 + a[i]) | 0; return s; }
function atLeastOnce(a, from, to) { let s = 0, i = from; do s = (s * 3 + a[i]) | 0; while (++i < to); return s; }
const ints = Int32Array.from(ramp(16));
for (const from of [-2, -1, 0, 1, 3, 15, 16, 17]) {
  for (const to of [-1, 0, 1, 4, 13, 15, 16, 17]) {
    show(`${from}..${to}`, up(ints, from, to), upTo(ints, from, to), down(ints, from, to), downByThree(ints, from, to), byFour(ints, from, to),
      mirrored(ints, from, to), scaled(ints, from, to), shifted(ints, from, to), atLeastOnce(ints, from, to), from <= to && until(ints, from, to));
  }
}
show("near the top", up(ints, 2147483644, 2147483647), upTo(ints, 2147483644, 2147483647), byFour(ints, 2147483640, 2147483647), until(ints, 2147483646, -2147483646));
show("near the bottom", down(ints, -2147483645, -2147483648), downByThree(ints, -2147483643, -2147483648));
show("an index that wraps back", scaled(ints, 0x40000000, 0x40000003), scaled(ints, 0x3fffffff, 0x40000002));

function stride(a, from, to, step) { let turns = 0; for (let j = from; j <= to && turns < 9; j = (j + step) | 0) { a[j] = ++turns; } return a; }
function strike(a, from, to, step) { for (let j = from; j <= to; j += step) a[j] = 1; return a; }
for (const step of [1, 2, 7, 0, -1, -3, 2147483647]) show(`step ${step}`, stride(new Uint8Array(12), 5, 11, step), stride(new Uint8Array(12), 5, 14, step));
for (const to of [10, 11, 12, 20]) show(`strike ${to}`, strike(new Uint8Array(12), 2, to, 3), strike(new Uint8Array(12), -4, to, 3));

// A miss in the middle of an iteration, before and after it has changed something.
function gather(out, a, picks, n) { for (let i = 0; i < n; i++) { out[picks[i]] = a[i]; out[0] += 1; out[picks[i] + 1] = i; } return out; }
show("gather", gather(ramp(6), ramp(5), [1, 5, 2, 7, 3], 5), gather(ramp(6), ramp(5), [1, 2, 3, 4, 1], 5));
function grow(a, n) { for (let i = 0; i < n; i++) a[i] = (a[i] | 0) + i; return a; }
show("grow", grow(ramp(3), 8), grow(ramp(8), 8), grow(ramp(9), 8));
function shrink(a, n) { let s = 0; for (let i = 0; i < n; i++) { s += a[i] | 0; if (i === 3) a.length = 5; } return s; }
show("shrink", shrink(ramp(9), 9));

// Elements that stay in registers, and are stored when the loop ends.
function churn(a, b, rounds) { for (let r = 0; r < rounds; r++) { a[0] = (a[0] + b[1] + r) | 0; a[1] = (a[1] ^ a[0]) | 0; b[2] = (b[0] + a[2]) | 0; } return a; }
function spin(a, rounds) { for (let r = 0; r < rounds; r++) { a[0] = (a[0] + a[3] + r) | 0; a[3] = (a[3] * 5) ^ a[0]; } return a; }
const shared = Int32Array.from(ramp(5));
show("churn", churn(Int32Array.from(ramp(3)), Int32Array.from(ramp(3)), 9), churn(shared, shared, 9), churn(shared, shared.subarray(1), 9));
for (const rounds of [0, 1, 2, 50, 2.5, NaN]) show(`spin ${rounds}`, spin(ramp(4), rounds), spin(ramp(2), rounds));

// A DataView's checks, also when its buffer shrinks.
function pack(view, from, to) {
  let sum = 0;
  try {
    for (let i = from; i < to; i++) { view.setUint32(i * 8, i + 258); view.setFloat32(i * 8 + 4, i, true); sum += view.getUint16(i * 8 + 2) + view.getUint8(i * 8 + 7); }
  } catch (error) {
    sum += error.name;
  }
  return sum;
}
function unpack(view, bytes, n) { let sum = 0; for (let i = 0; i < n; i++) { view.setUint8(i + 1, bytes[i] + 1); sum += bytes[i + 1]; bytes[i + 1] += view.getUint8(i); } return sum; }
const buffer = new ArrayBuffer(64, { maxByteLength: 64 });
show("view", pack(new DataView(buffer, 0, 64), 0, 8), pack(new DataView(buffer, 8, 32), 0, 5), pack(new DataView(buffer, 0, 64), -1, 3), pack(new DataView(buffer, 0, 64), 0x10000000, 0x10000002));
show("aliases", unpack(new DataView(buffer, 0, 64), new Uint8Array(buffer, 0, 64), 20));
const views = [new DataView(buffer, 0, 64), new DataView(buffer)];
buffer.resize(20);
show("shrunk", ...views.map((view) => pack(view, 0, 8)));

// Masked indices, into tables that are just long enough and just too short.
function scramble(table, n) { let x = 12345; for (let i = 0; i < n; i++) x = (Math.imul(x, 69069) + (table[x & 15] | 0) + (table[(x >>> 29) | 8] | 0)) | 0; return x; }
globalThis.tables = [16, 15, 17, 0].map((n) => Int32Array.from(ramp(20)).subarray(3, 3 + n));
show("masks", ...globalThis.tables.map((table) => scramble(table, 200)), ...[16, 15].map((n) => scramble(ramp(n), 200)));
