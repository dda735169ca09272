const a = require("./a.cjs");
console.log(a.seen, a === require("./a.cjs"), require.main === module, module.id, module.loaded, this === exports);
console.log(require("./data.json").list[1], require("./data.json") === require("./data.json"));
console.log(require.resolve("./a.cjs") === __dirname + "/a.cjs", __filename === __dirname + "/main.cjs", module.parent);
console.log(require.resolve("./main.out") === __dirname + "/main.out", require.resolve("fs"));
try { require("./missing.cjs"); } catch (e) { console.log(e.code); }
(function (require) { console.log(require("./b.cjs").isMain); })(require);
