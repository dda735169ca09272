function list(source) {
  let text = "";
  for (const [key, value] of source.entries()) {
    if (value === "stop") break;
    if (value === "grow") source.push("grown");
    text += `${key}=${value} `;
  }
  return text;
}
function proven() {
  const closures = [];
  for (let [i, x] of [5, , 7].entries()) closures.push(() => i++ + ":" + x);
  for (var [j, y] of new Int8Array([1, 2]).entries()) closures.push(() => j * y);
  for (const [k, z] of new Map([["a", 1]]).entries()) closures.push(() => k + z);
  return closures.map((f) => f()).join();
}
console.log(proven());

const own = Object.assign([1], { entries: () => [["own", 2]] });
const borrowed = { length: 2, 0: "x", entries: Array.prototype.entries };
class Sub extends Array {}
globalThis.sources = [[], [1, "grow", 3], [1, "stop", 3], new Set(["s"]), own, borrowed, Sub.of(4, 5), { entries: () => [7] }, { entries: () => 1 }, {}, null];
for (const source of globalThis.sources) {
  try {
    console.log(list(source));
  } catch (e) {
    console.log(e.message);
  }
}
const original = Iterator.prototype[Symbol.iterator];
Iterator.prototype[Symbol.iterator] = function* () { yield ["patched", 0]; };
const patched = list([1, 2]);
Iterator.prototype[Symbol.iterator] = original;
console.log(patched);
