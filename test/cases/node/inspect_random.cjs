const { inspect } = require("node:util");
const { seeded, digest } = require("./support_trials.cjs");
Error.stackTraceLimit = 0;
const below = seeded(1);
const pick = (...items) => items[below(items.length)];
const word = () => Array.from({ length: below(pick(3, 8, 8, 40)) }, () => pick(..."abcdefgh_1 '\n漢")).join("");
const several = (make) => Array.from({ length: below(pick(3, 5, 9, 30)) }, make);
class Thing {}

function value(depth, above) {
  const leaves = [() => below(10 ** below(8)), () => below(1000) / 8 - 50, word, () => pick(null, undefined, true, 7n, Symbol("s")), () => pick(new Date(below(1e6)), /a+/g, Thing, new Error(word()))];
  if (depth === 0 || below(3) === 0) return above.length > 0 && below(30) === 0 ? pick(...above) : pick(...leaves)();
  const made = pick([], [], {}, {}, new Thing(), new Map(), new Set(), Object.create(null));
  const inner = below(3) === 0 ? pick(...leaves) : () => value(depth - 1, [...above, made]);
  several(() => {
    if (Array.isArray(made)) made[made.length + (below(20) === 0 ? 2 : 0)] = inner();
    else if (made instanceof Map) made.set(inner(), inner());
    else if (made instanceof Set) made.add(inner());
    else made[word()] = inner();
  });
  return below(20) === 0 ? Int32Array.from(several(() => below(5000))) : made;
}

for (let row = 0; row < 60; row++) {
  const texts = Array.from({ length: 10 }, () => {
    const options = { depth: below(4), compact: pick(3, 3, 3, 1, 2, true, false), breakLength: pick(80, 80, 40, 120, Infinity), colors: below(5) === 0, sorted: below(8) === 0, maxArrayLength: pick(100, 100, 10) };
    return inspect(value(3, []), options);
  });
  console.log(process.argv[2] ? texts.join("\n") : texts.map(digest).join(" "));
}
