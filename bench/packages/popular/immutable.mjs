// immutable: hash tries, vectors, ordered collections, records and lazy sequences.
import { List, Map, OrderedMap, OrderedSet, Range, Record, Seq, Set, Stack, fromJS, is } from "immutable";
import { list, randomInt, record, rounds, word } from "./rounds.mjs";

const Point = Record({ x: 0, y: 0 }, "Point");

await rounds(70, (report) => {
  let map = Map();
  for (let i = 0; i < 600; i++) map = i % 5 === 4 ? map.delete(`${word()}${randomInt(20)}`) : map.update(`${word()}${randomInt(20)}`, 0, (n) => n + i);
  report("map", [map.size, map.sortBy((n, key) => `${n}${key}`).take(5), map.reduce((a, b) => a + b)]);
  let items = List();
  for (let i = 0; i < 600; i++) items = i % 7 ? items.push(randomInt(1000)) : items.unshift(i).set(i >> 1, -i);
  report("list", [items.slice(100, 110), items.splice(5, 500).reverse().take(9), items.sort().last(), items.hashCode()]);
  const state = fromJS({ people: list(30, record) });
  const next = state.setIn(["people", 3, "address", "city"], word()).mergeDeep({ meta: { seen: [1] } });
  report("nested", [is(state, next), is(state, fromJS(state.toJS())), next.get("people").groupBy((p) => p.get("active")).map((g) => g.size).toString()]);
  const points = Set(list(150, () => Point({ x: randomInt(9), y: randomInt(9) })));
  report("records", [points.size, points.has(Point({ x: 1 })), String(points.maxBy((p) => p.x * 9 + p.y))]);
  report("ordered", [OrderedMap(list(20, (i) => [word(), i])).flip(), OrderedSet(list(20, word)).subtract(["file"]), Stack([1, 2]).push(3)]);
  report("lazy", [[...Range(1, Infinity).filter((n) => n % 3).map((n) => n * n).skip(50).take(5)], Seq({ a: 1, b: 2 }).entrySeq().flatten(), Map().withMutations((m) => items.forEach((n) => m.set(n, n))).size]);
});
