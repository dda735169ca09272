const show = (...values) => console.log(JSON.stringify(values));

const m = /(?<year>\d{4})-(?<month>\d\d)(-\d\d)?/d.exec("on 2024-05!");
show(m, m.index, m.input, m.groups, m.indices, m.indices.groups, RegExp.$1, RegExp.leftContext, RegExp["$'"], RegExp.lastParen);
show(/(?<x>a)|(?<x>b)/.exec("b").groups, [..."a1b22".matchAll(/\d+/g)].map((r) => [r[0], r.index]), "a1b22".match(/\d*/g), "ab".search(/b/));
show("a1b2".split(/(\d)/), "abc".split(/(?:)/, 2), "😀😀".split(/(?:)/u), "".split(/(?:)/), "a, b".split(/,\s*/y));
show("john smith".replace(/(?<first>\w+) (\w+)/, "$2 $<first> $01 $3 $10 $<none>"), "aXbX".replace(/x/gi, (...args) => args.length + RegExp.lastMatch));
show("😀".replace(/(?:)/gu, "-"), "aab".replace(/a/gy, "$`"), RegExp.escape("1a.-\n 😀"), String(new RegExp("/[/]\n", "ysg")), RegExp("").source);

const sticky = /a/y;
show(sticky.test("aab"), sticky.test("aab"), sticky.lastIndex, sticky.test("aab"), sticky.lastIndex);
try { Object.freeze(/a/g).test("a"); } catch (e) { console.log(e.name); }
try { new RegExp("(", "g"); } catch (e) { console.log(e.message); }

// A search that fills the machine code's stack is finished by the interpreter.
show(/^(?:a|ab)*(c)$/.exec("a".repeat(700000) + "c")[1]);

// Patches are seen, however often the quick paths ran before.
const original = RegExp.prototype.exec;
let calls = 0;
RegExp.prototype.exec = function (s) { calls++; return original.call(this, s); };
show("a-b".replace(/-/g, "+"), "a-b".split(/-/), /b/.test("ab"), calls);
RegExp.prototype.exec = original;
class Upper extends RegExp { exec(s) { return super.exec(s.toUpperCase()); } }
show("abab".match(new Upper("B", "g")));
