// More is known of one position of an array than of the rest.
const doubles = [Math.fround(process.argv.length / 4), 1, 2];
const first = doubles[1];
doubles[process.argv.length & 1] ^= doubles.pop();
console.log(first, first & 7, [first].includes(1), doubles);
const mixed = [true, 0.5, "text", 3, null];
const [flag, count] = [mixed[0], mixed[3]];
mixed.pop();
console.log(flag === true, !flag, count & 6, count, mixed[0], mixed[3] | 0, mixed[4]);
