// Each loop tests what sort of value it has been given, and reads it only if it is of one sort.
const turns = 98 + process.argv.length;

function nullable(point) {
  let sum = 0;
  for (let i = 0; i < turns; i++) sum += point !== null ? point.x : 1;
  return sum;
}
for (const point of [{ x: 2 }, null, { x: 3 }]) console.log(nullable(point));

function nested(list) {
  let sum = 0;
  for (let i = 0; i < turns; i++) for (let j = 0; j < turns; j++) if (list && j > i) sum += list.length + list[j & 1];
  return sum;
}
for (const list of [[1, 2], undefined, [3, 4, 5]]) console.log(nested(list));

function call(f) {
  let sum = 0;
  for (let i = 0; i < turns; i++) sum += f(i);
  return sum;
}
function deep(k) {
  const outer = { v: k };
  return (() => {
    const inner = k + 1;
    return (i) => i + outer.v + inner;
  })();
}
const shallow = (k) => (i) => i * k;
for (const f of [deep(1), shallow(2), (i) => i, deep(3), (i) => -i, (i) => i & turns]) console.log(call(f));
console.log(call(shallow(0.5)), call(deep(4)));

class Leaf {
  weight = 0.5;
  size() { return this.weight; }
}
class Branch {
  tag = 1;
  depth = 2;
  child = { items: [7, 8] };
  size() { return this.child.items[1]; }
}
function measure(node) {
  let sum = 0;
  for (let i = 0; i < turns; i++) sum += (node?.size() ?? 0) + (node instanceof Branch ? node.child.items.length : 0);
  return sum;
}
for (const node of [new Leaf(), new Branch(), null]) console.log(measure(node));
console.log(measure(new Leaf()));

let current = null;
function captured() {
  let sum = 0;
  for (let i = 0; i < turns; i++) if (current !== null) sum += current.next?.value ?? 1;
  return sum;
}
for (current of [null, { next: null }, { next: { value: 2 } }]) console.log(captured());
