exports.early = "early";
exports.seen = require("./b.cjs").saw;
exports.late = "late";
