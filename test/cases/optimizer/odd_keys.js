// One unsigned comparison admits an index. Every other key must find its own way, for reads and for stores.
const two = process.argv.length;
const show = (x) => (x === 0 && 1 / x < 0 ? "-0" : String(x));
const read = (list, key) => list[key];
function write(list, key) { list[key] = 7; return `${show(list[key])}/${list.length}/${show(list[0])}`; }

const makers = [
  () => [1, 2, 3], () => [0.5, 1.5], () => ["a", null], () => [1, , 3], () => [], () => new Array(3),
  () => new Int32Array([1, 2, 3]), () => new Float64Array(0), () => new WeakRef([1, 2, 3]).deref(), () => new Uint8Array(8).subarray(2, 4),
];
for (const make of makers) {
  let line = "";
  for (const key of [-1, 0, 1, 3, -two * 1073741824, 2147483647]) line += ` ${show(read(make(), key | 0))} ${write(make(), key | 0)}`;
  for (const key of [2 ** 31, 2 ** 32 - 2, 2 ** 32 - 1, 2 ** 32, 2 ** 32 + 1, -(2 ** 32)]) line += ` ${show(read(make(), key))} ${write(make(), key)}`;
  for (const key of [-0, NaN, 1.5, -0.5, Infinity, 1]) line += ` ${show(read(make(), key))} ${write(make(), key)}`;
  for (const key of ["1", "-0", "01", "1.5", undefined]) line += ` ${show(read(make(), key))} ${write(make(), key)}`;
  console.log(line);
}

// Here each list is followed by itself, and each key has its narrowest representation.
const ints = [1, 2, 3], view = new Int16Array([4, 5, 6]), none = [];
for (let i = -two; i < 4; i++) {
  console.log(`${ints[i]} ${view[i]} ${none[i]} ${ints[i >>> 0]} ${view[i * 2147483648]} ${ints[i / 2]} ${view[-i]} ${ints[i * 0]} ${view[0 / i]}`);
  view[i >>> 0] = i, view[i / 2] = 9, view[i * 4294967296 + 1] = 3;
}
console.log(view.join());
