// Objects that escape on some paths keep their identity, their aliases, their cycles and their latest values.
const hide = (x) => new WeakRef(x).deref();
const kept = [];

class Point {
  constructor(x, y) { this.x = x; this.y = y; }
}

function rarely(n) {
  let sum = 0;
  for (let i = 0; i < n; i++) {
    const p = new Point(i, i / 2);
    p.x += 3;
    if (i % 40 === 7) {
      kept.push(p, p);
      p.y = -1;
      sum += kept[kept.length - 1].y + (kept[kept.length - 2] === p ? 100 : 0);
    } else sum += p.x + p.y;
  }
  return sum;
}
console.log(rarely(100), kept.map((p) => `${p.x},${p.y}`).join(" "));

function unknown(n) {
  let sum = 0;
  for (let i = 0; i < n; i++) {
    const inner = { v: i }, outer = { a: inner, b: inner, n: 0 };
    inner.v++, outer.n = inner.v * 2;
    if (i % 30 === 1) {
      const seen = hide(outer);
      seen.a.v = 1000;
      sum += inner.v + outer.b.v + outer.n + (seen.a === seen.b ? 1 : 0) + (seen === outer ? 1 : 0);
    } else sum += outer.n;
  }
  return sum;
}
console.log(unknown(100));

function cycles(n) {
  let count = 0;
  for (let i = 0; i < n; i++) {
    const a = { next: null, i }, b = { next: a, i: -i };
    a.next = b;
    if (i === 50) count += hide(a).next.next === a ? hide(b).i : 7;
    else count += a.next.next.i;
  }
  return count;
}
console.log(cycles(100));

function rejoins(n) {
  const state = { total: 0 };
  for (let i = 0; i < n; i++) {
    if (i === 10) hide(state).total = 500;
    state.total += i;
  }
  return state.total;
}
console.log(rejoins(20), rejoins(5));

function thrown(i) {
  const pair = [i, i + 1], cell = { value: i };
  try {
    cell.value *= 2, pair[0] = 9;
    if (i === 3) throw { pair, cell };
    return cell.value + pair[0];
  } catch (e) {
    e.cell.value++;
    return cell.value + e.pair[0] + (e.pair === pair ? 1000 : 0);
  }
}
console.log([1, 2, 3, 4].map(thrown).join());
