// Array and its iterators.
import { integers, list, names, opaque, records, summing, time } from "./timing.mjs";

await time({
  "push and pop": (n) => () => {
    const a = [];
    for (let i = 0; i < n; i++) a.push(i);
    let sum = 0;
    while (a.length > 0) sum += a.pop();
    return sum;
  },
  shift(n) {
    const a = integers(Math.min(n, 10_000));
    return () => {
      const queue = a.slice();
      let sum = 0;
      while (queue.length > 0) sum += queue.shift();
      return sum;
    };
  },
  unshift: (n) => () => {
    const a = [];
    for (let i = 0; i < n / 10; i++) a.unshift(i);
    return a.length;
  },
  splice(n) {
    const a = records(n);
    return () => a.splice(n >> 1, 0, ...a.splice(1, 2)).length;
  },
  "slice and concat"(n) {
    const a = integers(n);
    return () => a.slice(1).concat(a, 1).length;
  },
  spread(n) {
    const a = names(n);
    return () => [...a, 1, ...a].length;
  },
  "indexOf and includes"(n) {
    const a = integers(n);
    return () => a.indexOf(-1) + a.includes(-2) + a.lastIndexOf(-3);
  },
  "indexOf strings"(n) {
    const a = names(n);
    return () => a.indexOf("key");
  },
  fill: (n) => () => new Array(n).fill(0).length,
  reverse(n) {
    const a = integers(n);
    return () => a.reverse().length;
  },
  join(n) {
    const a = names(n);
    const b = integers(n);
    return () => a.join().length + b.join("").length;
  },
  map(n) {
    const a = opaque(integers(n));
    return () => a.map((x) => x + 1).length;
  },
  filter(n) {
    const a = opaque(records(n));
    return () => a.filter((x) => x.id & 1).length;
  },
  reduce(n) {
    const a = opaque(integers(n));
    return () => a.reduce((sum, x) => sum ^ x, 0);
  },
  forEach(n) {
    const a = opaque(records(n));
    return () => {
      let sum = 0;
      a.forEach((x) => { sum += x.id; });
      return sum;
    };
  },
  "find and some"(n) {
    const a = opaque(records(n));
    return () => a.findIndex((x) => x.id < 0) + a.some((x) => x.name === "") + a.every((x) => x.tags);
  },
  "flat and flatMap"(n) {
    const a = records(n);
    const b = list(n, (i) => [i, [i]]);
    return () => a.flatMap((x) => x.tags).length + b.flat(2).length;
  },
  "sort numbers"(n) {
    const a = integers(n);
    return () => a.toSorted((x, y) => x - y)[0];
  },
  "sort strings"(n) {
    const a = names(n);
    return () => a.toSorted()[0];
  },
  from(n) {
    const a = new Set(integers(n));
    return () => Array.from(a).length + Array.from({ length: n }, (_, i) => i).length;
  },
  "for-of"(n) {
    const a = opaque(integers(n));
    return () => {
      let sum = 0;
      for (const x of a) sum ^= x;
      return sum;
    };
  },
  entries(n) {
    const a = opaque(integers(n));
    return () => {
      let sum = 0;
      for (const [i, x] of a.entries()) sum ^= i + x;
      return sum;
    };
  },
  destructuring(n) {
    const a = opaque(list(n, (i) => [i, 1, 2]));
    return summing(a, ([x, , z]) => x + z);
  },
  sparse: (n) => () => {
    const a = [];
    for (let i = 0; i < n; i++) a[i * 2000] = i;
    return a.length;
  },
  backwards: (n) => () => {
    const a = [];
    for (let i = n; i-- > 0; ) a[i] = i;
    return a.length;
  },
});
