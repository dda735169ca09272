if (!globalThis.tried) throw globalThis.tried = "first try";
module.exports = "second try";
