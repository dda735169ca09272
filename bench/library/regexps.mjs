// RegExp, from literals and built at run time.
import { integers, names, opaque, prose, summing, time } from "./timing.mjs";

const built = (source, flags) => new RegExp(opaque(source), flags);

await time({
  test: (n) => summing(names(n), (s) => /^key[a-m]\w+\d$/.test(s)),
  exec(n) {
    const s = prose(n);
    const pattern = /(\w)(\w*),/g;
    return () => {
      let sum = 0;
      for (let m; (m = pattern.exec(s)); ) sum += m[2].length;
      return sum;
    };
  },
  sticky(n) {
    const s = prose(n);
    const pattern = /\s+|[a-z]+|\d+|./iy;
    return () => {
      let count = 0;
      while (pattern.test(s)) count++;
      return count;
    };
  },
  match(n) {
    const s = prose(n);
    return () => s.match(/\b[a-z]+\b/g).length;
  },
  "matchAll with names"(n) {
    const s = prose(n);
    return () => [...s.matchAll(/(?<first>\w)\w+/g)].length;
  },
  replace(n) {
    const s = prose(n);
    return () => s.replace(/(\w+) (\w+)/g, "$2 $1").length;
  },
  "replace by function"(n) {
    const s = prose(n);
    return () => s.replace(/[,4Q]/g, (c) => `&${c};`).length;
  },
  split(n) {
    const s = prose(n);
    return () => s.split(/[\s,]+/).length;
  },
  Unicode(n) {
    const s = prose(n, "Ж");
    return () => s.match(/\p{Lu}\p{Ll}*/gu).length;
  },
  "built, test"(n) {
    const pattern = built("^key[a-m]\\w+\\d$");
    return summing(names(n), (s) => pattern.test(s));
  },
  "built, match"(n) {
    const s = prose(n);
    const pattern = built("\\b(?:quick|fox|\\d+)\\b", "gi");
    return () => s.match(pattern).length;
  },
  "built, backtracking"(n) {
    const s = prose(n);
    const pattern = built("(\\w+)\\s(?=.*?,)(\\w+?)n", "g");
    return () => s.replace(pattern, "$1").length;
  },
  construct: (n) => summing(integers(n / 8), (x) => built(`^a{${x & 15}}(b|c)`).test("ab")),
});
