function show(o) {
  let text = "";
  for (const key in o) text += `${key}=${o[key]} `;
  console.log(text + (Object.getPrototypeOf(o) === Object.prototype));
}
const point = { x: 1, y: 2.5 }, grown = { ...point, z: "z" }, again = { ...grown, x: "one", w: 4 };
grown.z = "changed";
for (const o of [point, grown, again]) show(o);

class Tagged { #secret = 1; open = 2; static has(o) { return #secret in o; } }
class Stamp extends (class { constructor(o) { return o; } }) { #mark; static has(o) { return #mark in o; } }
console.log(Tagged.has({ ...new Tagged() }), Stamp.has({ ...new Stamp({ a: 1 }) }));
const thawed = { ...Object.freeze({ a: 1 }) };
thawed.a = 2;
thawed.b = 3;
for (const source of [
  thawed, new Tagged(), { get a() { return "read"; } }, Object.defineProperty({ b: 1 }, "hidden", { value: 1 }),
  { 1: "one", a: 1 }, { __proto__: null, a: 1 }, "ab", [7], null, 3,
]) show({ ...source });
