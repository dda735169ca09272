// Random calls on arrays that start with each kind of store, with and without holes.
let seed = 7;
const below = (n) => (seed = (seed * 16807) % 2147483647) % n;
const shared = { toString: () => "o" };
const values = [() => below(9), () => 4e9 + below(3), () => below(9) / 2, () => "text" + below(3) + "!!", () => [shared, undefined, NaN, -0][below(4)]];
const starts = [() => [1, 2, 3], () => [4e9, 1], () => [0.5, 1], () => ["a", "b"], () => new Array(5), () => [1.5, , 2], () => [], () => new Array(40).fill(3)];
const show = (x) => (Array.isArray(x) ? `${x.length}[${Array.from(x, (v, i) => (i in x ? show(v) : "_"))}]` : Object.is(x, -0) ? "-0" : `${x}`);

starts.forEach((start, number) => {
  let hash = 0;
  for (let round = 0; round < 30; round++) {
    const a = start();
    const v = () => values[below(8) === 0 ? below(1 + (round % 5)) : 0]();
    const at = () => below(2 * a.length + 3) - a.length - 1;
    const some = () => Array.from({ length: below(7) }, v);
    const edits = [
      () => a.push(...some()), () => a.unshift(...some()), () => a.pop(), () => a.shift(), () => a.reverse(),
      () => a.splice(at(), below(4), ...some()), () => a.splice(below(3), below(5)), () => a.fill(v(), at(), at()),
      () => a.copyWithin(at(), at(), at()), () => a.slice(at(), at()), () => a.concat(starts[below(8)](), v(), a),
      () => a.indexOf(v(), at()), () => a.lastIndexOf(v(), at()), () => a.includes(v(), at()), () => a.at(at()),
      () => a.toReversed(), () => a.toSpliced(at(), below(3), ...some()), () => a.length && a.with(below(a.length), v()),
      () => a.join("-"), () => a.toSorted(), () => a.map((x) => x), () => a.filter((x) => x), () => [a, [a]].flat(2),
      () => round > 14 && a.sort(), () => round > 14 && delete a[below(a.length + 1)], () => round > 14 && (a.length += below(3)),
      () => round > 14 && a.slice({ valueOf: () => (a.length >>= 1, 0) }),
      () => round > 14 && a.fill(v(), { valueOf: () => (a.length >>= 1, 1) }),
      () => round > 14 && a.splice({ valueOf: () => (a.pop(), a.pop(), 1) }, 1),
    ];
    for (let step = 0; step < 60; step++) {
      const line = show(edits[below(edits.length)]()) + show(a);
      for (let i = 0; i < line.length; i++) hash = (Math.imul(hash, 31) + line.charCodeAt(i)) | 0;
    }
  }
  console.log(number, hash);
});
