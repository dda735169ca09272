// call and apply are followed while they are the built-in ones, and DataView's methods likewise.
function Base(x) { this.x = x; }
function Derived(x) { Base.call(this, x + 1); }
function Forwarded() { Base.apply(this, arguments); }
console.log(new Derived(1), new Forwarded(5, 6), Math.max.call(null, 1, 7), Array.prototype.slice.call("abc", 1));
const own = { call: (...all) => all, apply: (x, list) => [x, list, Object.prototype.toString.call(list)] };
console.log(own.call(1, 2), (function () { return own.apply(0, arguments); })(3, 4));
function mapped(a) { ({ apply(_, list) { list[0] = 9; } }).apply(null, arguments); return a; }
console.log(mapped(1));
for (const bad of [Object.create(Function.prototype), {}, undefined]) {
  try { bad.call(1); } catch (e) { console.log(e.message); }
  try { (function () { bad.apply(1, arguments); })(); } catch (e) { console.log(e.message); }
}
function sum(view, count, little) {
  let total = 0;
  for (let i = 0; i < count; i++) {
    view.setUint32(i, -i, little);
    view.setFloat32(8, i / 4);
    total += view.getUint32(i) + view.getInt16(i, little) + view.getUint8(i) + view.getFloat32(8);
  }
  return total;
}
const fake = { setUint32() {}, setFloat32() {}, getUint32: () => "a", getInt16: () => 1, getUint8: () => 2, getFloat32: () => 3 };
const buffer = new ArrayBuffer(16), bytes = new Uint8Array(buffer);
console.log(sum(new DataView(buffer), 4, true), sum(new DataView(buffer), 4), bytes.join(), sum(JSON.parse("[]")[0] ?? fake, 2));
try { sum(new DataView(buffer), 14); } catch (e) { console.log(e.message); }
for (const text of ["é", "caf\xe9 au lait, tr\xe8s \xff\x80 bon et long".repeat(3), "\xe9".repeat(23) + "€"]) {
  const encoded = new TextEncoder().encode(text), room = new Uint8Array(30).fill(1);
  console.log(encoded.length, new TextDecoder().decode(encoded) === text, new TextDecoder().decode(encoded.subarray(0, -1)).length);
  console.log(new TextEncoder().encodeInto(text, room), room.join());
}

// A method called apply that is not the built-in one gets an arguments object that is tied to the parameters.
const forwards = new Function("target", "a", "const result = target.apply(this, arguments); return [result, a];");
const meddler = { apply(_, args) { args[1] = "changed"; return args.length; } };
console.log(forwards((_, a, b) => a + b, 1, 2), forwards(meddler, 1, 2), forwards(meddler));
