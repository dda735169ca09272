function attempt(f) {
  try { f(); console.log("no error"); } catch (e) { console.log(e.name + ": " + e.message); }
}
let n = 0, k = "a", o = { a: 1 }, u, z = null;
for (const f of [
  () => { let [a] = u; }, () => { let [a] = o; }, () => { let [a] = o.a; }, () => (([a]) => 1)(3), () => { let [[a]] = [o]; },
  () => { let a; [a] = z; }, () => { let [a] = {}; }, () => { let { a } = u; }, () => { let { a } = z; }, () => { let {} = z; },
  () => (({ a }) => 1)(), () => (({ a }) => 1)(null), () => { let { x: { a } } = o; }, () => { let { [k]: a } = u; },
  () => { let { a = 1 } = o.q; }, () => { let [{ a }] = []; }, () => { for (const x of o); }, () => { for (const x of u); },
  () => [...u], () => [...o.a], () => attempt(...u), () => attempt(...o), () => { for (const x of (() => 1).call()); },
  () => { for (const x of { [Symbol.iterator]() { return 1; } }); },
  () => { for (const x of { [Symbol.iterator]() { return { next() { return 1; } }; } }); },
  () => o[k](), () => o["b c"](), () => o[0](), () => o?.b(), () => o?.[1](), () => (1, o.b)(), () => (o.b || u)(), () => "s"(),
  () => [1, n](), () => ({ a: 1, b: 2 }).c(), () => (n + 1)(), () => (!n)(), () => (n ? 1 : 2)(), () => new Object().x(),
  () => (function () {}).x(), () => (n++)(), () => o.a`x`, () => (typeof n).x(), () => new o.a(), () => new (() => {})(...[]),
  () => { dead; let dead; }, () => { dead = 1; let dead; }, () => { const c = 1; c = 2; }, () => missing,
  () => { "use strict"; missing = 1; }, () => { (function f() { "use strict"; f = 1; })(); },
  () => { using a = 1; }, () => { using a = {}; }, () => { using a = { [Symbol.dispose]() { throw 1; } }; throw 2; },
  () => { (() => 1)() = 1; }, () => delete u.x, () => { with (u); },
]) attempt(f);

class A {
  #x; #m() {} static #s() {} get #g() {} set #t(v) {}
  static {
    for (const f of [
      () => o.#x, () => o.#x = 1, () => o.#m(), () => o.#s(), () => new A().#m = 1, () => new A().#g = 1, () => new A().#t,
      () => #x in 1, () => u.#x, () => u.#x = 1, () => new A().#x(), () => super.q(), () => delete super.x, () => o.#g,
    ]) attempt(f);
  }
}
class Stamp { constructor(o) { return o; } }
class Field extends Stamp { #y; }
class Method extends Stamp { #m() {} }
new Field(o), new Method(o);
for (const f of [
  () => new Field(o), () => new Method(o), () => A(), () => (class {})(), () => { class X extends 1 {} },
  () => { function f() {} f.prototype = 1; class X extends f {} }, () => new class X extends null {}, () => new class extends null {},
  () => new class extends Stamp { constructor() { return 1; } }, () => new class extends Stamp { constructor() { super(); super(); } },
  () => new class extends Stamp { constructor() {} }, () => { class X { static ["prototype"]() {} } },
]) attempt(f);
