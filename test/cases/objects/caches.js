// What a site has learnt must not outlive the facts that it rests on.
function repeat(f) {
  let last;
  for (let i = 0; i < 50; i++) last = f();
  return last;
}
function log(label, f) { console.log(label + ": " + repeat(f)); }

class Base { who() { return "base"; } }
class Middle extends Base {}
class Leaf extends Middle {}
const leaf = new Leaf(), who = () => leaf.who();
log("inherited", who);
Base.prototype.who = () => "patched";
log("patched", who);
Middle.prototype.who = () => "shadowed";
log("shadowed", who);
delete Middle.prototype.who;
log("unshadowed", who);
Object.setPrototypeOf(Middle.prototype, { who: () => "adopted" });
log("new grandparent", who);

const missing = () => leaf.extra;
log("missing", missing);
Object.prototype.extra = "appeared";
log("appeared", missing);
delete Object.prototype.extra;
log("gone", missing);

Base.count = 0;
log("counter on a prototype", () => { Base.count++; return Leaf.count; });
Object.defineProperty(Base, "count", { get: () => "getter" });
log("counter replaced", () => { Base.count++; return Leaf.count; });

function Thing() { this.size = 1; }
const size = () => new Thing().size;
log("added", size);
Object.defineProperty(Thing.prototype, "size", { get: () => "intercepted", set() {} });
log("setter appears", size);
Thing.prototype = Object.freeze({ size: "read-only" });
log("prototype replaced", size);
Thing.prototype = null;
log("no prototype", size);

function Kind() {}
const kind = new Kind(), isKind = () => (kind instanceof Kind) + " " + (leaf instanceof Leaf) + " " + ("tag" in kind);
log("instance", isKind);
Kind.prototype.tag = 1;
Kind.prototype = {};
log("instance of the old prototype", isKind);
Object.defineProperty(Base, Symbol.hasInstance, { value: () => false });
Object.setPrototypeOf(kind, Kind.prototype);
log("hasInstance inherited", isKind);

const primitive = () => "text".shout + " " + (1).shout + " " + true.shout;
log("primitives", primitive);
String.prototype.shout = "string";
Object.prototype.shout = "object";
log("primitives patched", primitive);

const variable = () => typeof later === "undefined" ? "unset" : later;
log("global", variable);
for (let i = 0; i < 4; i++) {
  globalThis.later = i;
  log("global", variable);
}
delete globalThis.later;
log("global", variable);

const holes = [0, , 2], second = () => holes[1];
log("hole", second);
Array.prototype[1] = "inherited";
log("hole", second);

// Far more shapes and prototypes than any table starts with, most of them garbage.
let total = 0;
for (let i = 0; i < 30000; i++) {
  const o = Object.create({ base: i });
  o["field" + i] = 1;
  o.own = 2;
  total += o.base + o.own + o["field" + i];
}
console.log("many shapes: " + total);

const pair = () => { const [a, b] = [1, 2]; return a + " " + b; };
log("iteration", pair);
Array.prototype[Symbol.iterator] = () => ({ next: () => ({ value: "patched", done: false }) });
log("iteration", pair);
