// Rule: arrays whose kind is proven behave as any others, with holes, odd keys and callbacks that change them.
const show = (...xs) => console.log(xs.join(" "));
const ints = [1, 2, 3];
let sum = 0;
for (let i = -1; i <= 4; i++) sum += (ints[i] ?? 100) + ((ints[i] + 1) | 0);
show(sum, ints[1.5], ints[NaN], ints[-0], ints[undefined]);
const gaps = [];
gaps[3] = 4; gaps[-1] = 5; gaps[0.5] = 6;
show(gaps.length, gaps[2], gaps[3], gaps[-1], gaps[0.5], 2 in gaps, 3 in gaps);
gaps.length = 0; gaps.push(9);
show(gaps[0], gaps.length, gaps.map((x) => x + 1).length);
const sized = new Array(4);
sized[2] = 1;
show(sized.map((x) => x * 2).join(), sized.filter(() => true).length, sized.findIndex((x) => x === undefined), sized.sort((a, b) => a - b).join());
const shrinking = [1, 2, 3, 4, 5];
show(shrinking.map((x) => { shrinking.pop(); return x * 1.5; }).join(), shrinking.length);
const growing = [1, 2];
growing.forEach((x) => growing.push(x + 10));
show(growing.join(), growing.reduce((a, b) => a + b), growing.reduceRight((a, b) => a + "" + b, ""));
const pair = [1, "two"];
const [first, second] = pair;
pair.reverse();
show(first + 1, second + 1, pair[0] + 1, pair[1] + 1);
const queue = [1, 2, 3];
for (let n = 0; n < 5; n++) queue.push(queue.shift() * 2);
show(queue.join(), [0, ...queue, 0.5].slice(1).concat([4294967295], 7).join(), Math.max(...queue), Math.min(...[]));
const counts = new Map();
for (const word of "a b a c a".split(" ")) counts.set(word, (counts.get(word) ?? 0) + 1);
for (const [word, n] of counts) show(word + n, n + 1);
const bytes = new Uint8ClampedArray(2), floats = new Float32Array(2);
for (const v of [300, -5, 2.5, NaN]) { bytes[0] = v; bytes[2] = v; floats[1] = v / 3; show(bytes[0], bytes[2], floats[1]); }
show(Array.from({ length: 3 }, (_, i) => i * i).join(), Array.from(new Set([3, 3, 1])).join(), [[1], 2, [[3]]].flatMap((x) => x).length);
try { [].reduce((a, b) => a + b); } catch (e) { show(e.message); }
