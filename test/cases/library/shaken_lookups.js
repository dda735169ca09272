// What a computed key or a listing finds among the built-ins is there, although the program never names it.
const spell = (...parts) => parts.join("");
const counts = {};
for (const word of [spell("is", "PrototypeOf"), spell("property", "IsEnumerable"), "other"]) console.log(word in counts, typeof counts[word]);
console.log(JSON.stringify(new Map([[1, 2]]), [spell("si", "ze")]), JSON.stringify(Math), process.argv.length);
