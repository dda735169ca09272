const first = require("./counter.cjs");
console.log(first(), first(), require.cache[require.resolve("./counter.cjs")].exports === first, require.cache[__filename] === module);
delete require.cache[require.resolve("./counter.cjs")];
console.log(require("./counter.cjs")(), first());
require.cache[require.resolve("./counter.cjs")] = { exports: "replaced", loaded: true };
console.log(require("./counter.cjs"));
try { require("./fails_once.cjs"); } catch (e) { console.log(e); }
console.log(require("./fails_once.cjs"));
