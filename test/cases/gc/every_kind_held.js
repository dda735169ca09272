// Each kind of value stays live, in each kind of place, across enough garbage for several collections.
let sink;
function litter() {
  for (let i = 0; i < 30000; i++) sink = { i, previous: i % 100 ? sink : null };
}
function show(flag, int, unsigned, wide, double, text, big, object, array, closure) {
  console.log(flag, int, unsigned, wide, double, text, big, object.n, array[1], closure());
}
function parameters(depth, flag, int, unsigned, wide, double, text, big, object, array, closure) {
  if (depth > 0) parameters(depth - 1, flag, int, unsigned, wide, double, text, big, object, array, closure);
  litter();
  show(flag, int, unsigned, wide, double, text, big, object, array, closure);
}
function hold(n) {
  const flag = n > 0, int = n | 0, unsigned = -n >>> 0, wide = unsigned * 4096 + 1, double = n / 7;
  const text = "a string long enough to be a rope " + n, big = BigInt(n) << 70n;
  const object = { n }, array = [object, n], closure = () => n + object.n;
  for (let i = 0; i < 30000; i++) sink = [i, i];
  show(flag, int, unsigned, wide, double, text, big, object, array, closure);
  litter();
  show(flag, int, unsigned, wide, double, text, big, object, array, closure);
  parameters(1, flag, int, unsigned, wide, double, text, big, object, array, closure);
  return () => show(flag, int, unsigned, wide, double, text, big, object, array, closure);
}
const later = hold(process.argv.length);
litter();
later();
