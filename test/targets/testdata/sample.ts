class Point {
  x: number;
  constructor(x: number) {
    this.x = x;
  }
  norm(): number {
    const scaled: number = this.x * 2;
    return report(scaled);
  }
}
function report(n: number): number {
  const unused = 6 * 7;
  console.log("norm", n);
  return n;
}
function descend(n: number): number {
  if (n === 0) {
    return [1, 2].map(function measure(v) { return new Point(v).norm(); })[0];
  }
  return descend(n - 1) + 1;
}
const table = { words: ["static", "heap", "objects"], nested: { pi: Math.PI } };
const kept: object[] = [];
for (let i = 0; i < 200000; i++) kept[i % 100] = { i, table };
try {
  (null as any).missing;
} catch (error) {
  console.log((error as Error).name, table.words.join(" "), table.nested.pi);
}
console.log(descend(process.argv.length - 2), process.argv[2]);
