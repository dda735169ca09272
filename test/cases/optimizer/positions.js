// More is known of one position of an array than of the rest.
const doubles = [Math.fround(process.argv.length / 4), 1, 2];
const first = doubles[1];
doubles[process.argv.length & 1] ^= doubles.pop();
console.log(first, first & 7, [first].includes(1), doubles);
const mixed = [true, 0.5, "text", 3, null];
const [flag, count] = [mixed[0], mixed[3]];
mixed.pop();
console.log(flag === true, !flag, count & 6, count, mixed[0], mixed[3] | 0, mixed[4]);

// Objects that are spread at one place, and copies that end in holes, keep the forms that typed code expects.
let spread = { x: process.argv.length / 4, y: 1 };
for (let i = 0; i < 2; i++, spread = { x: 1, y: 2.5 }) console.log(({ ...spread, z: 0 }).x, ({ z: 0, ...spread }).y);
const holes = new Array(5).slice(1), ending = [1, 2, 3];
holes[0] = process.argv.length;
holes[1] = 0.5;
ending.length = 5;
const copy = ending.slice(1);
copy[0] += 0.5;
console.log(holes[0], holes[1], holes[2], copy[0], copy[1], copy[2], ending.slice()[1]);
const gaps = new Array(4);
gaps[2] = 7;
gaps.fill(process.argv.length);
console.log(gaps[0] + gaps[3]);
