// Map, Set and the weak collections.
import { integers, names, opaque, records, summing, time } from "./timing.mjs";

await time({
  "Map of integers"(n) {
    const a = integers(n);
    return () => {
      const m = new Map();
      for (const x of a) m.set(x, (m.get(x) ?? 0) + 1);
      return m.size;
    };
  },
  "Map of strings"(n) {
    const a = names(n);
    return () => {
      const m = new Map();
      for (const x of a) m.set(x, (m.get(x) ?? 0) + 1);
      return m.size;
    };
  },
  "Map of objects"(n) {
    const a = records(n);
    return () => {
      const m = new Map();
      for (const x of a) m.set(x, 1);
      return m.size;
    };
  },
  "Map look-ups"(n) {
    const m = opaque(new Map(names(n).map((name, i) => [name, i])));
    return summing(names(n), (key) => m.get(key));
  },
  "Map deletion"(n) {
    const a = integers(n);
    return () => {
      const m = new Map(a.entries());
      for (const key of m.keys()) m.delete(key);
      return m.size;
    };
  },
  "Map as a queue": (n) => () => {
    const m = new Map();
    for (let i = 0; i < n; i++) if (m.set(i, i).size > 100) m.delete(m.keys().next().value);
    return m.size;
  },
  "Map iteration"(n) {
    const m = opaque(new Map(integers(n).entries()));
    return () => {
      let sum = 0;
      for (const [key, value] of m) sum ^= key + value;
      m.forEach((value) => { sum ^= value; });
      return sum;
    };
  },
  Set(n) {
    const a = integers(n);
    return () => [...new Set(a)].length;
  },
  "Set algebra"(n) {
    const a = new Set(integers(n));
    const b = new Set(integers(n / 2));
    return () => a.union(b).size + a.intersection(b).size + a.difference(b).size;
  },
  WeakMap(n) {
    const a = records(n);
    return () => {
      const m = new WeakMap();
      for (const x of a) m.set(x, 1);
      return m.has(a[0]);
    };
  },
  WeakRef: (n) => summing(records(n / 8), (r) => new WeakRef(r).deref().id),
});
