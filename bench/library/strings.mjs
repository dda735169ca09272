// String and the URI functions.
import { integers, names, opaque, prose, records, summing, time } from "./timing.mjs";

await time({
  "+="(n) {
    const a = names(n);
    return () => {
      let s = "";
      for (const name of a) s += name;
      return s.charCodeAt(n);
    };
  },
  "+= and read": (n) => () => {
    let s = "";
    for (let i = 0; i < n / 10; i++) s += s.endsWith("a") ? "b" : "a";
    return s.length;
  },
  templates: (n) => summing(records(n), (r) => opaque(`${r.id}: ${r.name}!`).length),
  charCodeAt(n) {
    const s = opaque(prose(n));
    return () => {
      let sum = 0;
      for (let i = 0; i < s.length; i++) sum += s.charCodeAt(i);
      return sum;
    };
  },
  indexing(n) {
    const s = opaque(prose(n));
    return () => {
      let sum = 0;
      for (let i = 0; i < s.length; i++) if (s[i] === " ") sum++;
      return sum;
    };
  },
  "for-of"(n) {
    const s = prose(n, "😀");
    return () => {
      let sum = 0;
      for (const c of s) sum += c.codePointAt(0);
      return sum;
    };
  },
  "slicing off the front"(n) {
    const text = prose(n);
    return () => {
      let turns = 0;
      for (let s = text; s; s = s.slice(5)) turns++;
      return turns;
    };
  },
  indexOf(n) {
    const s = opaque(prose(n));
    return () => s.indexOf("foxes") + s.indexOf("!") + s.lastIndexOf("lazy");
  },
  startsWith: (n) => summing(names(n), (s) => s.startsWith("keya") + s.endsWith("1") + s.includes("z")),
  split(n) {
    const s = prose(n);
    return () => s.split(" ").length + s.split("").length;
  },
  replaceAll(n) {
    const s = prose(n);
    return () => s.replaceAll("fox", "dog").length;
  },
  case(n) {
    const s = prose(n);
    return () => s.toUpperCase().toLowerCase().length;
  },
  "wide case"(n) {
    const s = prose(n, "Ж");
    return () => s.toUpperCase().toLowerCase().length;
  },
  "trim and pad": (n) => summing(names(n), (s) => s.padStart(20).trim().length),
  repeat: (n) => () => opaque("ab").repeat(n).charCodeAt(n),
  compare(n) {
    const a = names(n);
    return summing(a, (s, i) => (s < a[i >> 1]) + (s === a[i >> 2]));
  },
  localeCompare(n) {
    const a = names(n);
    return summing(a, (s, i) => s.localeCompare(a[i >> 1]));
  },
  normalize(n) {
    const s = prose(n, "é");
    return () => s.normalize("NFD").normalize().length;
  },
  fromCharCode: (n) => summing(integers(n), (x) => String.fromCharCode(x & 127, 65).length),
  "URI components"(n) {
    const s = prose(n, "é");
    return () => decodeURIComponent(encodeURIComponent(s)).length;
  },
});
