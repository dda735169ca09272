// More classes than are told apart one by one: methods go through ranges and tables, and instanceof is a range.
class Shape { constructor(n) { this.n = n; } area() { return -1; } kind() { return "shape"; } get half() { return this.n / 2; } }
class Round extends Shape { kind() { return "round"; } }
class Circle extends Round { area() { return 3 * this.n; } }
class Ellipse extends Round { area() { return 4 * this.n; } get half() { return 0; } }
class Angular extends Shape { kind() { return "angular"; } }
class Square extends Angular { area() { return this.n * this.n; } }
class Tile extends Square { extra = 1; area() { return super.area() + this.extra; } }
class Kite extends Angular { area() { return 0.5; } }
class Stranger { first = 0; n = 2; area() { return 9; } kind() { return "stranger"; } get half() { return 1; } }

const all = [new Shape(1), new Round(2), new Circle(3), new Ellipse(4), new Angular(5), new Square(6), new Tile(7), new Kite(8), new Stranger()];
for (let i = 0; i < all.length; i++) {
  const s = all[i];
  console.log(`${s.kind()} ${s.area()} ${s.half} ${s.n} ${s instanceof Shape} ${s instanceof Round} ${s instanceof Angular} ${s instanceof Square}`);
}
