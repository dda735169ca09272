const a = require("./a.cjs");
module.exports = { saw: `${a.early} ${a.late}`, isMain: require.main === module || !module.parent };
