const made = [];
for (let i = 0, first = () => i; i < 3; i++) { made[made.length] = () => `${i}/${first()}`; }
for (const f of made) console.log(f());

function deep(a) {
  { let b = a + 1; return () => { let c = b + 1; return () => { let unused = 0; return () => `${a} ${b++} ${c}`; }; }; }
}
const leaf = deep(1)()();
console.log(leaf(), leaf());

function defaults(a, get = () => a) { var a = 2; return `${a} ${get()}`; }
console.log(defaults(1));

console.log(typeof hoisted);
{ function hoisted() { return "block"; } }
console.log(hoisted());

var shadowed = "variable";
with ({ shadowed: "property", hidden: 1, method() { return this.shadowed; }, [Symbol.unscopables]: { hidden: true } }) {
  console.log(shadowed, method(), typeof hidden, (() => shadowed)());
  shadowed = "changed";
  console.log(delete shadowed, shadowed);
}

for (let round = 0; round < 2; round++) {
  try { if (round) value; } catch (e) { console.log(e.message); }
  let value = round;
}
console.log(Function("return this")() === globalThis, new Function("a", "b", "return a" + " * b")(6, 7), `${Function("a", "return a")}`);
try { Function("}); (function () {"); } catch (e) { console.log(e.name); }

const tag = strings => strings, site = () => tag`a${1}\u`;
console.log(site() === site(), site() === tag`a${1}\u`, site()[1], site().raw[1], Object.isFrozen(site().raw));
const key = Symbol("key"), named = { [key]() {}, get ["a" + 1]() {}, [2]: class {}, ["b"]: class { static name = "own"; } };
console.log(named[key].name, Object.getOwnPropertyDescriptor(named, "a1").get.name, named[2].name, named.b.name);
for (const name in { __proto__: { inherited: 1, own: 1 }, own: 1, 1: 1 }) console.log(name);
