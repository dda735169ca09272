// Calls, errors, generators and promises.
import { integers, opaque, summing, time } from "./timing.mjs";

const add = opaque(function (a, b) { return a + b; });
const forward = opaque(function () { return add.apply(this, arguments); });
const count = opaque(function () { let sum = 0; for (let i = 0; i < arguments.length; i++) sum += arguments[i]; return sum; });
const tail = opaque(function () { return Array.prototype.slice.call(arguments, 1); });
const spread = opaque((...args) => add(...args));
function* upTo(n) { for (let i = 0; i < n; i++) yield i; }

await time({
  call: (n) => summing(integers(n), (x) => add.call(null, x, 1)),
  "apply with arguments": (n) => summing(integers(n), (x) => forward(x, 1)),
  arguments: (n) => summing(integers(n), (x) => count(x, 1, 2)),
  "slice of arguments": (n) => summing(integers(n), (x) => tail(x, 1, 2).length),
  "rest and spread": (n) => summing(integers(n), (x) => spread(x, 1)),
  bind: (n) => summing(integers(n), (x) => opaque(add.bind(null, x))(1)),
  "bound calls"(n) {
    const f = opaque(add.bind(null, 1));
    return summing(integers(n), (x) => f(x));
  },
  closures: (n) => summing(integers(n), (x) => opaque(() => x)()),
  generators: (n) => () => {
    let sum = 0;
    for (const i of upTo(n)) sum += i;
    return sum;
  },
  "iterator helpers": (n) => () => upTo(n).map((x) => x * 2).filter((x) => x % 3).drop(1).toArray().length,
  throw: (n) => summing(integers(n / 8), (x) => { try { throw opaque(x); } catch (caught) { return caught; } }),
  "new Error": (n) => summing(integers(n / 8), () => new TypeError("failed").message.length),
  "error stacks": (n) => summing(integers(n / 16), () => new Error("failed").stack.indexOf("\n")),
  await: (n) => async () => {
    let sum = 0;
    for (let i = 0; i < n; i++) sum += await i;
    return sum;
  },
  then: (n) => () => {
    let p = Promise.resolve(0);
    for (let i = 0; i < n; i++) p = p.then((x) => x + 1);
    return p;
  },
  "Promise.all"(n) {
    const a = integers(n);
    return async () => (await Promise.all(a.map(async (x) => x))).length;
  },
  "async generators": (n) => async () => {
    let sum = 0;
    for await (const i of (async function* () { yield* upTo(n); })()) sum += i;
    return sum;
  },
});
