// Methods assigned to prototypes, several constructors at one "new", and built-ins as callbacks.
function Circle(r) { this.r = r; }
function Square(s) { this.s = s; }
function Odd() { return { area: () => -1 }; }
const early = new Circle(1);
try { early.area(); } catch (e) { console.log(e.message); }
Circle.prototype.area = function () { return 3 * this.r * this.r; };
Square.prototype.area = function () { return this.s * this.s; };
const kinds = { circle: Circle, square: Square, odd: Odd };
function total(names) {
  let sum = 0;
  for (const name of names) sum += new kinds[name](2).area();
  return sum;
}
console.log(total(["circle", "square", "odd"]), early.area());
Circle.prototype.area = function () { return 0.5; };
console.log(total(["circle", "square"]), early.area());
try { total(["triangle"]); } catch (e) { console.log(e.message); }
console.log(["1", "", "2.5", "x"].map(Number), [0, 1, "", "a"].filter(Boolean), [[1, 2], 3, [[4]]].flat());
const words = ["b", "ab", "", "a", "abcdefgh", "abcdefg", "é", "€", undefined];
console.log(words.map((a) => words.map((b) => +(a < b) + 2 * (a >= b) + 4 * (a === b)).join("")).join());
console.log(words.slice(0, 8).map((w) => w[1] + w.charAt(1) + w.charAt(-1)).join());
const edges = [0, -0, NaN, 1.5, -Infinity];
console.log(edges.map((a) => edges.map((b) => [Math.min(a, b), Math.max(a, b)])).flat(2));
