const attempt = (f) => { try { console.log(f()); } catch (e) { console.log(`${e.name}: ${e.message}`); } };

const texts = [
  '{"alphabet":1,"alphabets":[{"alphabet":2},{"alphabe\\u0074":3,"alphabet":4}],"__proto__":null,"1":{},"0":[[]]}',
  "[0,-0,1.5,-12.25e-3,1E400,123456789012345678901,0.1234567890123456789,9007199254740993,2147483648,5e-324]",
  '["plain text that is long","\\"\\\\\\/\\b\\f\\n\\r\\t\\u0001","é€😀 \\ud800 \\udc00x\\n€", " !#[]\u007f\u00a2\u00dc"]',
  "", "{", '{"a"', '{"a":1,}', '{"a":1 2', "[1,]", "1 2", "-", "01", "1.", "1e+", '"a', '"\\x"', '"\\u12"', '"\n"', "tru", "undefined",
  "\n\r\n [1 2", "[1,2,3,4,5,6,7,8,9,x,1,2,3,4,5,6,7,8,9,0]",
];
for (const text of [...texts, ...texts.slice(0, 3)]) attempt(() => JSON.stringify(JSON.parse(text)));

const value = { a: [undefined, () => {}, NaN, , new Number(1)], b: undefined, [Symbol()]: 1, c: {}, d: [], e: new Date(0), get f() { delete this.g; return "€"; }, g: 1 };
console.log(JSON.stringify(value, null, 2), JSON.stringify(value, ["f", "c", "f"], "€-"));
console.log(JSON.stringify({ a: 1, b: { toJSON: (key) => JSON.stringify([key, "€"]) }, c: 2 }, (key, v) => (v === 1 ? JSON.rawJSON("1e1000") : v)));
console.log(JSON.stringify(JSON.parse('{"a":[1.0,"x",{}],"b":2}', (key, v, { source }) => (key === "b" ? undefined : source ?? v))));

const deep = "[".repeat(20000) + "]".repeat(20000);
console.log(JSON.stringify(JSON.parse(deep)) === deep);
const circle = { b: { c: [{ d: { e: {} } }] } };
circle.b.c[0].d.e.f = circle.b;
attempt(() => JSON.stringify(circle));
let far = circle;
for (let i = 0; i < 100; i++) far = [far];
attempt(() => JSON.stringify(far));
attempt(() => JSON.stringify([1n]));
