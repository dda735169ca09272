// Number, Math, BigInt and Date.
import { integers, opaque, summing, time } from "./timing.mjs";

const fractions = (n) => integers(n).map((x) => x / 977);

await time({
  "integers to text": (n) => summing(integers(n), (x) => String(x).length + x.toString(16).length),
  "fractions to text": (n) => summing(fractions(n), (x) => String(x).length),
  toFixed: (n) => summing(fractions(n), (x) => x.toFixed(2).length + x.toPrecision(5).length),
  toLocaleString: (n) => summing(fractions(n / 8), (x) => x.toLocaleString("en-US").length),
  parsing: (n) => summing(fractions(n).map(String), (s) => Number(s) + parseFloat(s) + parseInt(s, 10)),
  rounding: (n) => summing(opaque(fractions(n)), (x) => Math.round(x) + Math.floor(x) + Math.max(x, 5) + Math.abs(x)),
  trigonometry: (n) => summing(fractions(n), (x) => Math.round(Math.sin(x) + Math.cos(x) + Math.atan2(x, 2))),
  powers: (n) => summing(fractions(n), (x) => Math.round(Math.log(x + 1) + Math.exp(-x) + x ** 0.3 + Math.hypot(x, 1))),
  random: (n) => summing(integers(n), () => Math.random() < 1),
  "small BigInts"(n) {
    const a = integers(n).map(BigInt);
    return () => {
      let h = 1n;
      for (const x of a) h = (h * 31n + x) % 1000000007n;
      return h;
    };
  },
  "BigInt products"(n) {
    const x = 7n ** BigInt(n * 4);
    return () => (x * (x + 1n)) / (x - 1n) > x;
  },
  "BigInt text"(n) {
    const x = 7n ** BigInt(n);
    return () => BigInt(x.toString()) === x;
  },
  "Date parts": (n) => summing(integers(n), (x) => { const d = new Date(x * 1e6); return d.getFullYear() + d.getUTCMonth() + d.getDay(); }),
  "Date from parts": (n) => summing(integers(n), (x) => new Date(2020, x & 7, x & 15).setHours(3) % 7),
  "Date text": (n) => summing(integers(n), (x) => Date.parse(new Date(x * 1e6).toISOString())),
  "Date.now": (n) => summing(integers(n), () => Date.now() > 0),
});
