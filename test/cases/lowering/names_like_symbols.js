// Functions may have the names that the compiler gives to clones and to a function's data.
function update(x) { return x > 0 ? update(x - 1) + 1 : 0; }
function update$1(x) { return x > 0 ? update$1(x - 1) + 2 : 0; }
class Box {
  constructor(size) { this.size = size; }
  about() { return "about"; }
  shape() { return "shape"; }
  closure() { return "closure"; }
  data0() { return "data0"; }
}
globalThis.kept = [update, update$1, Box];
console.log(update(process.argv.length), update$1(process.argv.length));
const box = new Box(1);
console.log(["about", "shape", "closure", "data0"].map((name) => box[name]()).join());
