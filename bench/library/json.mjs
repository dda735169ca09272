// JSON and structuredClone.
import { integers, prose, records, time } from "./timing.mjs";

await time({
  parse(n) {
    const s = JSON.stringify(records(n));
    return () => JSON.parse(s).length;
  },
  "parse numbers"(n) {
    const s = JSON.stringify(integers(n));
    return () => JSON.parse(s).length;
  },
  "parse text"(n) {
    const s = JSON.stringify(prose(n, "\n"));
    return () => JSON.parse(s).length;
  },
  reviver(n) {
    const s = JSON.stringify(records(n / 4));
    return () => JSON.parse(s, (_, value) => value).length;
  },
  stringify(n) {
    const a = records(n);
    return () => JSON.stringify(a).length;
  },
  "stringify text"(n) {
    const s = prose(n);
    return () => JSON.stringify(s).length;
  },
  indented(n) {
    const a = records(n);
    return () => JSON.stringify(a, null, 2).length;
  },
  replacer(n) {
    const a = records(n / 4);
    return () => JSON.stringify(a, (_, value) => value).length;
  },
  structuredClone(n) {
    const a = records(n / 4);
    return () => structuredClone(a).length;
  },
});
