// Properties, Object, Reflect, Proxy and Symbol.
import { integers, list, names, opaque, records, summing, time } from "./timing.mjs";

class Point {
  #secret = 1;
  constructor(x) { this.x = x; }
  get double() { return this.x * 2; }
  set double(value) { this.x = value / 2; }
  reveal() { return this.#secret; }
}
class Pixel extends Point {
  reveal() { return super.reveal() + 1; }
}
const points = (n) => opaque(list(n, (i) => new (i & 1 ? Point : Pixel)(i)));
const table = (n) => Object.fromEntries(names(n).map((name, i) => [name, i]));

await time({
  "keyed stores"(n) {
    const a = names(n);
    return () => {
      const o = {};
      for (const key of a) o[key] = 1;
      return o[a[0]];
    };
  },
  "keyed loads"(n) {
    const o = table(n);
    return summing(names(n), (key) => o[key]);
  },
  "integer keys"(n) {
    const a = integers(n);
    return () => {
      const o = {};
      for (const key of a) o[key] = 1;
      return o[a[0]];
    };
  },
  delete(n) {
    const a = names(n);
    return () => {
      const o = {};
      for (const key of a) o[key] = 1;
      for (const key of a) delete o[key];
      return a[0] in o;
    };
  },
  "keys, values, entries"(n) {
    const o = table(n);
    return () => Object.keys(o).length + Object.values(o).length + Object.entries(o).length;
  },
  "keys of records": (n) => summing(records(n), (r) => Object.keys(r).length),
  "entries of records": (n) => summing(records(n), (r) => Object.keys(Object.fromEntries(Object.entries(r))).length),
  "for-in with hasOwnProperty": (n) => summing(opaque(records(n)), (r) => { let count = 0; for (const key in r) if (Object.prototype.hasOwnProperty.call(r, key) && r[key]) count++; return count; }),
  in: (n) => summing(opaque(records(n)), (r) => ("name" in r) + ("other" in r)),
  assign: (n) => summing(records(n), (r) => Object.assign({}, r).id),
  "spread and rest": (n) => summing(opaque(records(n)), ({ id, ...rest }) => ({ ...rest, extra: id }).extra),
  create: (n) => summing(integers(n), (x) => opaque(Object.create(Point.prototype)) instanceof Point),
  defineProperty: (n) => summing(integers(n), (value) => Object.getOwnPropertyDescriptor(Object.defineProperty({}, "x", { value }), "x").value),
  freeze: (n) => summing(integers(n), (x) => Object.freeze({ x }).x),
  accessors: (n) => summing(points(n), (p) => (p.double = p.double)),
  methods: (n) => summing(points(n), (p) => p.reveal()),
  instanceof: (n) => summing(points(n), (p) => p instanceof Pixel),
  "toString tag": (n) => summing(opaque(list(n, (i) => [[], {}, "", 1][i & 3])), (x) => Object.prototype.toString.call(x).length),
  groupBy(n) {
    const a = records(n);
    return () => Object.groupBy(a, (r) => r.name[3]).a?.length;
  },
  Proxy(n) {
    const p = new Proxy({ x: 1 }, { get: (target, key, receiver) => Reflect.get(target, key, receiver) });
    return summing(integers(n), () => p.x);
  },
  Reflect: (n) => summing(records(n), (r) => Reflect.ownKeys(r).length + Reflect.has(r, "id")),
  Symbol: (n) => summing(names(n), (name) => (Symbol(name) === Symbol.for(name))),
});
