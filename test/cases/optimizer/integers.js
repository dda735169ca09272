// Rule: integer code gives what doubles give, at every edge of its representations.
const show = (...xs) => console.log(xs.map((x) => (Object.is(x, -0) ? "-0" : String(x))).join(" "));
function counter(start, steps) { let n = start; for (let i = 0; i < steps; i++) n++; return n; }
function down(start, steps) { let n = start; for (let i = 0; i < steps; i++) n--; return n; }
show(counter(2147483645, 5), counter(4294967293, 5), counter(9007199254740989, 9), down(-9007199254740989, 9));
function lowBits(big, steps) { let h = 0; for (let i = 0; i < steps; i++) h = (h * 0 + ((i * 7 + 1) | 0) + big) ^ i; return h; }
show(lowBits(9007199254740991, 6), lowBits(-9007199254740992, 6), lowBits(4503599627370497, 6));
function sums() { const out = []; for (let a = 9007199254740990; out.length < 8; a++) out.push((a + (out.length + 1)) | 0); return out; }
show(...sums());
for (let a = -3; a <= 3; a += 3) for (let b = -2; b <= 2; b += 2) show(a * b, a % b, (a / b) | 0, (a % b) | 0, -a, a * b + 0, 1 / (a % b));
for (const a of [-2147483648, 2147483647]) for (const b of [-1, 1, 7]) show(a % b, (a / b) | 0, (a / b) >>> 0, a * b, Math.abs(a), -a);
for (let u = 4294967293; u <= 4294967295; u++) show(u % 10, (u / 10) >>> 0, u >>> 1, u >> 1, u + 1, u < 5, u > -1, Math.max(u, -1), Math.min(u, 3));
function upTo(bound) { let n = 0; for (let i = 0; i < bound && n < 9; i++) n++; for (let i = 5; i >= bound && n < 99; i--) n += 10; return n; }
show(...[2.5, -0, NaN, Infinity, -Infinity, 3, 1e300, -0.5].map(upTo));
function roots(limit) { let last = 0; for (let i = -40; i < 40; i++) if (i * i <= limit) last += i < 0 ? -i : i; return last; }
show(roots(0), roots(99), roots(100), roots(-1));
for (const x of [-0.5, 0.5, -1.5, 2.5, -0, 1e21, NaN]) show(Math.floor(x), Math.ceil(x), Math.round(x), Math.trunc(x), x | 0, Math.min(x, 0), Math.max(x, -0), x % 1, x ** 2);
