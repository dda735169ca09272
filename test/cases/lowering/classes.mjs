class Point {
  #x = 1;
  get x() { return this.#x; }
}
class Shifted extends Point {
  constructor(by) { super(); this.by = by; }
  get x() { return super.x + this.by; }
}
console.log(new Shifted(2).x);
