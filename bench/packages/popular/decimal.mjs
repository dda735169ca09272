// decimal.js: long arithmetic, roots, logarithms, trigonometry, rounding modes and other bases.
import Decimal from "decimal.js";
import { failure, list, randomInt, rounds } from "./rounds.mjs";

const Long = Decimal.clone({ precision: 60, rounding: Decimal.ROUND_HALF_EVEN });
const number = () => new Long(`${1 + randomInt(999)}.${randomInt(1e9)}${randomInt(1e9)}`);

await rounds(90, (report) => {
  const [a, b] = [number(), number()];
  report("arithmetic", [a.plus(b), a.minus(b), a.times(b), a.div(b), a.mod(b), a.pow(17)]);
  report("roots", [a.sqrt(), b.cbrt(), Long.hypot(a, b)]);
  report("logarithms", [a.ln(), b.div(100).exp(), a.pow("0.37"), b.log(2)]);
  report("angles", [a.sin(), b.cos(), Long.atan2(a, b)]);
  report("rounding", list(9, (mode) => a.neg().toFixed(3, mode)));
  report("text", [a.toExponential(8), a.toHex(20), b.toBinary(30), b.toFraction(1000), a.toNumber(), new Decimal("0x1.8p3"), new Decimal(0).div(0)]);
  report("interest", list(60, () => randomInt(500)).reduce((sum, cents) => sum.times("1.004").plus(cents).toDecimalPlaces(2), new Decimal(0)));
  report("failure", failure(() => new Decimal("1,5")));
});
