// Each function is handed out, so nothing about its arguments is proven, and each operation rests on a guard.
function Point(x, y) { this.x = x; this.y = y; }
Point.prototype.dot = function (other) { return this.x * other.x + this.y * other.y; };
const api = {
  checksum(bytes, from, to) {
    let a = 1, b = 0;
    for (let i = from; i < to; i++) { a = (a + bytes[i]) % 65521; b = (b + a) % 65521; }
    return (b << 16 | a) >>> 0;
  },
  spin(points, steps) {
    let total = 0, order = "";
    for (let i = 0; i < steps; i++) {
      const p = points[i % points.length], pair = { first: p, sum: p.x + p.y };
      try {
        total += p.dot(points[(i + 1) % points.length]) + pair.sum;
        if (i % 7 === 6) throw pair;
        p.x = p.y - i;
      } catch (thrown) {
        order += thrown === pair && thrown.first === p ? thrown.sum + "," : "?";
      }
    }
    return total + " " + order;
  },
  words(text) {
    const starts = [];
    for (let i = 0; i < text.length; i++) if (text.charCodeAt(i) === 32) starts.push(Math.max(i + 1, 0));
    return starts.map((at) => text[at]).join("");
  },
};
const call = (name, ...args) => console.log(api[name](...args));
for (let round = 0; round < 2; round++) {
  call("checksum", Uint8Array.from({ length: 40 }, (_, i) => i * 37), round, 40);
  call("spin", [new Point(1, 2), new Point(3, 4), new Point(5, 6)], 20);
  call("words", "a few short words");
}
call("checksum", [1.5, "2", undefined], 0, 3);
call("spin", [new Point(0.5, 2 ** 31), { y: 1, x: 2, dot: () => 7 }], 8);
