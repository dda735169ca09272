// Rule: a guess that fails, at any point of a loop or function, changes nothing.
const opaque = (x) => JSON.parse("[0]").map(() => x)[0];
function scan(state, n) {
  let hash = 0, at = state.start;
  for (let i = 0; i < n; i++) {
    for (let j = 0; j < 2; j++) hash = (hash + state.bytes[at + j] * state.scale) | 0;
    at += state.step;
    state.list[i & 3] = hash ^ state.text.charCodeAt(i);
    state.list.push(Math.floor(hash / 7));
  }
  return `${hash} ${at} ${state.list.join().length}`;
}
const usual = () => ({ start: 0, step: 1, scale: 3, bytes: new Uint8Array([9, 8, 7, 6, 5, 4, 3, 2]), list: [0, 0, 0, 0], text: "abcdefgh" });
const changes = [
  ["start", 0], ["start", 5], ["start", "1"], ["start", -0], ["step", 0.5], ["step", 2147483647], ["step", undefined], ["scale", 1e10], ["scale", "2"],
  ["scale", { valueOf: () => 4 }], ["scale", 2n], ["bytes", [1, 2.5, "3"]], ["bytes", "123456"], ["bytes", new Int16Array([-1, -2, -3])], ["bytes", null],
  ["list", Object.freeze([1])], ["list", { push() {}, join: () => "x" }], ["list", ["s"]], ["text", "a"], ["text", { charCodeAt: (i) => i / 2 }], ["text", 5],
];
for (const [key, value] of changes) {
  const state = opaque(usual());
  Reflect.set(state, key, value);
  try { console.log(key, scan(state, 6)); } catch (e) { console.log(key, e.name, e.message); }
}
const floor = Math.floor;
Reflect.set(opaque(Math), "floor", () => "patched");
console.log(scan(opaque(usual()), 3));
Math.floor = floor;

function caught(values) {
  let total = 0, errors = 0;
  for (let i = 0; i < values.length; i++) {
    try { total = (total + (values[i] << 1) - values[i]) | 0; } catch { errors++; } finally { total ^= i; }
  }
  return `${total} ${errors}`;
}
console.log(caught(opaque([1, 2, 3])), caught(opaque([1, Symbol(), 2.5, "7", 3n, , 4])));

const detached = opaque(new Int32Array(4).fill(5));
function drain(view) { let s = 0; for (let i = 0; i < 4; i++) { s += view[i] + view.length; if (i === 1) view.buffer.transfer(); } return s; }
console.log(drain(detached));
