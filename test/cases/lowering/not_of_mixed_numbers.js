// Bitwise not of a value that is known to convert quietly, but is kept boxed.
function invert(n) {
  const x = n > 5 ? null : n > 4 ? undefined : n > 3 ? true : n * 1.5e9;
  return ~x;
}
for (let n = 0; n < 7; n++) console.log(invert(n), ~~(n & 1 ? n / 2 : null));
