const util = require("util");
const { each } = require("./support_trials.cjs");
const { parseArgs, isDeepStrictEqual, styleText } = util;
const values = [(function () { return arguments; })(), new ArrayBuffer(), async () => {}, function* () {}, (function* () {})(), Object(1n), Object(""), Object(1), Object(true), Object(Symbol()),
  new Date(), new Map(), new Map().keys(), new Set(), new Set().keys(), new Error(), Promise.resolve(), new Proxy({}, {}), /a/, new WeakMap(), new WeakSet(), new DataView(new ArrayBuffer()), Buffer.alloc(0), new Float32Array(), {}, null];
for (const [name, test] of Object.entries(require("util/types"))) console.log(name, values.flatMap((value, i) => (test(value) ? [i] : [])).join());
const options = { file: { type: "string", short: "f" }, all: { type: "boolean", short: "a" }, tag: { type: "string", multiple: true, default: ["none"] } };
const parse = (line, more) => parseArgs({ args: line.split(" "), options, ...more });
each(
  () => parse("-af x --tag=1 --tag 2"), () => parse("-afx y - -- --z", { allowPositionals: true, tokens: true }), () => parse("-xy --no-all --n=1 p", { strict: false, allowNegative: true }),
  () => parse("--no-all", { allowNegative: true, tokens: true }), () => parse("-x"), () => parse("--x", { allowPositionals: true }), () => parse("x"), () => parse("-f"), () => parse("-f -a"), () => parse("--file -a"), () => parse("--all=1"),
  () => parseArgs({ options: { a: { type: "b" } } }), () => parseArgs({ options: { a: { type: "string", short: "ab" } } }), () => parseArgs({ options: { a: { type: "string", default: 1 } } }),
  () => JSON.stringify([styleText(["bold", "red"], "a\x1b[39mb\x1b[22mc", { validateStream: false }), styleText("#f80", "a", { validateStream: false }), styleText("red", "a")]), () => styleText("red", 1),
  () => util.stripVTControlCharacters("\x1b[1;31ma\x1b[0m\x1b]8;;http://x\x07b\x1b]8;;\x1b\\\x1b[2Kc\x1b[?25l\x1b"), () => util.toUSVString("\ud800"), () => util.diff("abcd", "xbd"),
  () => { function A() {} util.inherits(A, Map); return [A.super_, new A() instanceof Map]; }, () => util.inherits(() => {}, {}),
  () => util.parseEnv('B=1\r\n# c\nA="x\\ny" # c\nexport C= a b # d\nD=\'1\n2\'\nE=\nbad'), () => [util.getSystemErrorName(-2), util.getSystemErrorMessage(-13)], () => util.getSystemErrorName(1),
  () => [util.debuglog("unused").enabled, util.deprecate(function (a, b) {}, "old").length], () => util.promisify(1),
  () => { const m = new util.MIMEType(' Text/HTML ; A=b;a=c; x;c="d \\"e";e=; f="" '); m.params.set("g", "1 2"); return [`${m}`, m.essence, [...m.params], m]; }, () => new util.MIMEType("x"), () => new util.MIMEType("a/b c"),
  () => (function caller() { return util.getCallSites(1).map((site) => [site.functionName, site.lineNumber]); })(), () => util.types === require("util/types"),
  () => [isDeepStrictEqual([NaN], [NaN]), isDeepStrictEqual(0, -0), isDeepStrictEqual(new (class A {})(), {}), isDeepStrictEqual(new (class A {})(), {}, true)],
);
const add = (a, b, done) => (a < 0 ? done(new RangeError("negative")) : done(null, a + b));
const special = Object.assign(() => {}, { [util.promisify.custom]: async () => "custom" });
(async () => {
  console.log(util.promisify(add).name, await util.promisify(add)(1, 2), await util.promisify(add)(-1, 2).catch(String), await util.promisify(special)());
  const back = util.callbackify(async function job(x) { if (!x) throw x; return x; });
  back(1, (...args) => console.log(back.name, back.length, args));
  back(0, (error) => console.log(error.code, error.reason));
})();
