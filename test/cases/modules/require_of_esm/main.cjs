const marked = require("./with_default.mjs");
for (const name in marked) console.log(name, marked[name]);
console.log(marked === require("./with_default.mjs"), require("./whole.mjs"));
