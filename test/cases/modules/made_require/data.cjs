const nodeRequire = require;
exports.answer = [
  (typeof __webpack_require__ !== "undefined" ? __non_webpack_require__ : require)("url").URL === URL,
  nodeRequire("querystring").escape("a b"), module.require("util").format("%d", 42),
];
