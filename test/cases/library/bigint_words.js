// Every operator on both sides of the limits of one and two words.
const magnitudes = [0n, 1n, 3n, 63n, 64n, 65n, 2n ** 62n - 1n, 2n ** 62n, 2n ** 63n, 2n ** 64n - 1n, 2n ** 64n, 2n ** 128n - 1n, 7n ** 200n];
const values = magnitudes.flatMap((n) => [n, -n]);
const small = (n) => n > -100n && n < 100n;
const operators = {
  add: (a, b) => a + b, subtract: (a, b) => a - b, multiply: (a, b) => a * b, divide: (a, b) => b && a / b, remainder: (a, b) => b && a % b,
  and: (a, b) => a & b, or: (a, b) => a | b, xor: (a, b) => a ^ b, left: (a, b) => (small(b) ? a << b : 0n), right: (a, b) => (small(b) || b > 0n ? a >> b : 0n),
  step: (a, b) => ++a * --b, compare: (a, b) => BigInt(a < b) + BigInt(a === b) * 2n,
  unsigned: (a, b) => (small(b) && b >= 0n ? BigInt.asUintN(Number(b), a) : 0n), signed: (a, b) => (small(b) && b >= 0n ? BigInt.asIntN(Number(b), a) : 0n),
};
for (const [name, operator] of Object.entries(operators)) {
  let hash = 0;
  for (const a of values) for (const b of values) for (const c of `${operator(a, b)},`) hash = (Math.imul(hash, 31) + c.charCodeAt(0)) | 0;
  console.log(name, hash);
}

// Arithmetic whose result is cut to 64 bits needs only the low words of its operands.
function mix(state, count) {
  let sum = 0n, signed = 0n;
  for (let i = -3; i < count; i++) {
    state = BigInt.asUintN(64, state * 0x1_5851f42d4c957f2dn + -7n);
    const shared = state * 3n;
    sum = BigInt.asUintN(64, ((state ^ (state >> 29n)) << 7n) - (sum | BigInt(i)) + (shared >> 60n) + (state << 64n) + (state >> 64n)) ^ (shared & 0xffn);
    signed = BigInt.asIntN(32, -(signed >> 3n) + ~sum) + BigInt.asIntN(64, state) / 5n + (BigInt.asIntN(64, sum) >> 9n);
  }
  return `${state} ${sum} ${signed}`;
}
console.log(mix(1n, 50), mix(-(2n ** 70n) - 5n, 50));
