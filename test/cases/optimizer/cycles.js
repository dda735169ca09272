// Endless recursions whose only calls are made by the runtime, or are its last.
const target = {}, proxy = new Proxy(target, {});
Object.setPrototypeOf(target, proxy);
const cycles = {
  valueOf: () => +{ valueOf() { return +this; } },
  toString: () => `${{ toString() { return `${this}`; } }}`,
  getter: () => ({ get x() { return this.x; } }).x,
  setter: () => (({ set x(v) { this.x = v; } }).x = 1),
  hasInstance: () => 1 instanceof class A { static [Symbol.hasInstance](v) { return v instanceof A; } },
  iterator: () => [...{ [Symbol.iterator]() { [...this]; } }],
  delegation: () => (function* g() { yield* g(); })().next(),
  spread: () => (function f(...all) { f(...all); })(1),
  construction: () => new (class B { constructor(...all) { new B(...all); } })(),
  trap: () => new Proxy({}, { get: (_, key, self) => self[key] }).x,
  read: () => proxy.x,
  element: () => proxy[0],
  write: () => (proxy.x = 1),
  presence: () => "x" in proxy,
};
for (const [name, cycle] of Object.entries(cycles)) {
  try {
    cycle();
  } catch (error) {
    console.log(name, error.name);
  }
}
