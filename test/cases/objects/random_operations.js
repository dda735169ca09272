// Seeded sequences of operations on objects, arrays and their prototypes, through the same few
// sites, so that every cache and every change of storage is checked against Node.
"use strict";
let seed = 1;
function random(n) {
  seed = (seed * 1103 + 12345) % 1000003;
  return seed % n;
}
let digest = 0;
function note(text) {
  text = String(text);
  for (let i = 0; i < text.length; i++) digest = (digest * 31 + text.charCodeAt(i)) % 1000000007;
}
function show(v) {
  if (typeof v === "symbol") return v.description;
  return typeof v === "object" && v !== null || typeof v === "function" ? typeof v : Object.is(v, -0) ? "-0" : String(v);
}
const symbol = Symbol("mark");
const names = ["a", "b", "alpha-beta", "length", "name", "prototype", symbol, "-1", "1.5", "€uro"];
const values = [0, 1, -1, 2.5, -0, 3e9, NaN, "x", "a longer string", null, undefined, true, {}];
function anyKey() {
  switch (random(8)) {
    case 0: case 1: return random(6);
    case 2: return random(40);
    case 3: return [300, 2000, 70000, 4294967294, 4294967295][random(5)];
    case 4: return "key" + random(200);
    default: return names[random(names.length)];
  }
}
const anyValue = () => random(3) ? random(9) : values[random(values.length)];
class Point { constructor() { this.a = 1; this.b = 2.5; } }
const makers = [
  () => ({}), () => ({ a: 1, b: 2.5 }), () => [], () => [1, 2, 3], () => [1.5, "x"], () => new Point(),
  () => Object.create(null), () => function () {}, () => () => 0, () => Object("abc"),
  () => (function () { return arguments; })(1, 2),
];
function anyDescriptor() {
  const d = {};
  if (random(3) === 0) {
    const id = random(100);
    if (random(3)) d.get = () => id;
    if (random(2)) d.set = (v) => note(id + show(v));
  } else {
    if (random(4)) d.value = anyValue();
    if (random(4)) d.writable = random(4) > 0;
  }
  if (random(4)) d.enumerable = random(3) > 0;
  if (random(6)) d.configurable = random(6) > 0;
  return d;
}
function describe(o) {
  for (const key of Reflect.ownKeys(o)) {
    const d = Object.getOwnPropertyDescriptor(o, key);
    note(show(key) + show(d.value) + show(d.get) + d.writable + d.enumerable + d.configurable);
  }
  note(Object.isExtensible(o));
}
const operations = [
  (o) => note(show(o.a)), (o) => note(show(o.b)), (o) => note(show(o.length)), (o) => note(show(o["alpha-beta"])),
  (o) => note(show(o[anyKey()])), (o) => note(show(o[anyKey()])), (o) => note(show(o[random(6)])),
  (o) => { o.a = anyValue(); }, (o) => { o.b = anyValue(); }, (o) => { o["alpha-beta"] = anyValue(); },
  (o) => { o.length = random(12); },
  (o) => { o[anyKey()] = anyValue(); }, (o) => { o[anyKey()] = anyValue(); }, (o) => { o[random(6)] = anyValue(); },
  (o) => note(delete o[anyKey()]), (o) => note(anyKey() in o), (o) => note(Object.hasOwn(o, anyKey())),
  (o) => note(Reflect.defineProperty(o, anyKey(), anyDescriptor())),
  (o, other) => { if (random(4) === 0) note(Reflect.setPrototypeOf(o, other)); },
  (o) => { if (random(40) === 0) (random(2) ? Object.preventExtensions : Object.freeze)(o); },
  (o) => { if (random(20) === 0) for (let i = 0; i < 150; i++) o[random(2) ? i : "key" + i] = i; },
  (o, other) => { if (random(4) === 0) describe({ ...o, b: 1, ...other }); },
  (o, other) => note(typeof other === "function" && o instanceof other),
  (o, other) => { if (typeof o === "function" && random(2)) o.prototype = other; },
  (o) => { if (random(10) === 0) for (const key of Object.keys(o)) note(key); },
];
for (let round = 0; round < 300; round++) {
  const pool = [];
  for (let i = 0; i < 4; i++) pool[i] = makers[random(makers.length)]();
  pool[4] = Object.create(pool[0]);
  for (let step = 0; step < 150; step++) {
    try {
      operations[random(operations.length)](pool[random(5)], pool[random(5)]);
    } catch (error) {
      note(error.name);
    }
  }
  for (const o of pool) describe(o);
  if (round % 20 === 19) console.log(round + " " + digest);
}
