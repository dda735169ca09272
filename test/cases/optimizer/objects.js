// Rule: objects whose layout is proven behave as any others.
class Base { kind; size = 1; #secret = 2; constructor(kind) { this.kind = kind; } get twice() { return this.size * 2; } set twice(v) { this.size = v / 2; }
  #bump() { return ++this.#secret; } next() { return this.#bump(); } static has(o) { return o.#secret; } }
class Wide extends Base { pad = "p"; extra; constructor() { super("wide"); this.extra = this.size + 0.5; } get twice() { return super.twice + 1; } }
class Same extends Base {}
let total = 0;
for (const o of [new Base("a"), new Wide(), new Same("b")]) for (let i = 0; i < 3; i++) total += o.twice + o.next() + Base.has(o) + (o instanceof Wide ? 100 : 0);
const b = new Base(7); b.twice = 9;
console.log(total, b.size, b.kind, new Same().kind);

class ReadsEarly { x; y; constructor() { this.y = this.x; this.x = 1; } }
class Maybe { x; constructor(on) { if (on) this.x = 1; } }
console.log(new ReadsEarly().y, new Maybe(true).x, new Maybe(false).x);

function Old(n) { this.n = n; if (n > 1) this.big = true; }
Old.prototype.show = function () { return `${this.n}:${this.big}`; };
console.log(new Old(1).show(), new Old(2).show());
function Other() { this.a = 1; return { a: 2 }; }
console.log(new Other().a);

const made = [];
for (let i = 0; i < 3; i++) { class Local { v = i; get() { return this.v; } } made.push(new Local(), new Local()); }
console.log(made.map((o) => o.get()).join());

const area = (s) => { switch (s.kind) { case "circle": return s.r * 3; case "box": return s.w * s.h; default: return s.w; } };
console.log([{ kind: "circle", r: 2 }, { w: 2, h: 0.5, kind: "box" }, { kind: "line" }].map(area).join());
const source = { a: 1, b: 2.5 };
const copy = { z: 0, ...source, a: "one", c: null };
source.b = 4;
console.log(copy.z, copy.a, copy.b, copy.c, copy.d);

function link(n) { let head = null; for (let i = 0; i < n; i++) head = { i, next: head }; return head; }
function last(node) { while (node.next !== null) node = node.next; return node.i; }
console.log(last(link(5)));
try { last(link(0)); } catch (e) { console.log(e.message); }
