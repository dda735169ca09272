// Rule: an object used as a table behaves as any other, under the keys that Object.prototype has too.
const counts = {};
for (const word of "a constructor b __proto__ a toString 7 a".split(" ")) counts[word] = (counts[word] ?? 0) + 1;
console.log(Object.keys(counts).join(), counts.a, counts.b + 1, counts.zzz, typeof counts["construct" + "or"], "b" in counts, Object.hasOwn(counts, "q"));
delete counts["a"];
for (const key in counts) console.log(key, String(counts[key]).length);
const prices = { apple: 1, pear: 2.5 };
prices[["apple", "fig"][counts.b - 1]] = "free";
for (const [name, price] of Object.entries(prices)) console.log(name, price + 1);
console.log(prices.apple, Object.values(prices).length, JSON.stringify(prices));
class Point { x = 1; y = -0; list = [1.5, { deep: new Map([[1, 2]]) }]; }
class Named extends Point { show() {} }
console.log(new Named(), [new Point().list], JSON.stringify([new Point(), { toJSON: () => "own" }]));
