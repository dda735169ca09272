const url = require("url");
const querystring = require("node:querystring");
const { each, seeded, digest } = require("./support_trials.cjs");
each(
  () => new URL("HTTPS://us er:p@ss@EXAMPLE.com:443/a/./b/../c d?q=é&r='#f`"), () => new URL("x"), () => new URL(), () => [URL.canParse("/a", "http://b"), URL.parse("x"), JSON.stringify(URL.parse("a:b"))],
  () => ["0x7f.1", "1.2.3.4.", "4294967295", "[::FFFF:1.2.3.4]", "[1:0:0:2:0:0:0:3]", "[0:0::]", "Bücher.例え。jp", "faß.de", "%41.com", "ＡＢ.com", "xn--nxasmq6b"].map((host) => new URL(`http://${host}`).host),
  () => ["1.2.3.256", "1.2.3.4.5", "09.1", "[1::2::3]", "[1]", "a b", "a%2f", "", "a:65536"].map((host) => URL.canParse(`http://${host}`)),
  () => ["blob:https://a.com/x", "file:///a", "ws://a:81", "data:x"].map((text) => new URL(text).origin),
  () => { const u = new URL("http://a/?x=1"); const p = u.searchParams; p.append("y", "a b&"); const first = u.href; u.search = "z=3"; return [first, p, (p.delete("z"), u.href)]; },
  () => { const p = new URLSearchParams("?b=1&a=2&b=%zz+%C3%A9&&=&c"); p.set("b", "~*'"); p.sort(); return [p, `${p}`, p.size, p.get("x"), p.getAll("a"), p.has("a", "3"), [...p.values()], p.entries()]; },
  () => [new URLSearchParams({ a: 1, b: [2, 3] }), new URLSearchParams(new Map([["a", "\ud800"]])), new URLSearchParams()], () => new URLSearchParams([[1]]), () => new URLSearchParams().append(1),
  () => [url.pathToFileURL("/a b#?%\\^|~[]é\n/../c/").href, url.fileURLToPath("file://localhost/a%20%C3%A9"), url.fileURLToPath(new URL("file:///"))], () => url.fileURLToPath("http://a"), () => url.fileURLToPath("file:///a%2Fb"), () => url.fileURLToPath(1),
  () => [url.domainToASCII("español.com"), url.domainToUnicode("xn--espaol-zwa.com"), url.domainToASCII("a b"), { ...url.urlToHttpOptions(new URL("http://u:p@[::1]:8/c?d#e")) }],
  () => url.format(new URL("http://u:p@測試.com/?a#b"), { auth: false, fragment: false, unicode: true }), () => url.format({ protocol: "https", hostname: "::1", port: 1, pathname: "a?", query: { b: [1, 2] }, hash: "h", auth: "u:p@" }),
  () => url.parse("http://u:p@a.B:8/c d?e=f#g", true), () => url.parse("http://a:b/"), () => url.parse(1),
  () => querystring.parse("a=1&a=2&b=%zz+c&&d&=e&a=%E2%82"), () => querystring.parse("a:1;b:2;c", ";", ":", { maxKeys: 2 }), () => querystring.stringify({ a: [1, "é "], b: null, c: NaN, d: [], "e&": 1e21, f: true }),
  () => [querystring.escape("a b!'~*/"), querystring.unescape("a+%20%"), querystring.unescapeBuffer("%41+%4", true)],
);
const references = ["g:h", "g", "./g", "g/", "/g", "//g", "?y", "g?y#s", "#s", "", ".", "..", "../g", "../../../g", "/./g", "g/../h", "http:g", "https://o/p", "mailto:x@y"];
for (const base of ["http://u@a:1/b/c/d;p?q#f", "/one/two", "one/two", "file:///a/b", "mailto:a@b"]) console.log(references.map((reference) => url.resolve(base, reference)).join(" "));
for (const text of ["/a?b", "//a/b", "//u@a/b", "a b#c", "HTTP://[::1]:80", "http://a\\b?c\\d", "mailto:a@b.c", "javascript:a b", "git+ssh://g@h/p", "http://a;b/c", "file:/a", " ?a ", "http://é.com"]) {
  console.log(JSON.stringify(Object.values(url.parse(text))));
}

const below = seeded(4);
const pick = (items) => items[below(items.length)];
const pieces = ["/", "/", "//", "\\", ".", "..", "%2e", "a", "B", "c|", "C:", ":", "80", "1", "@", "?", "#", " ", "\t", "é", "%41", "[::1]", "localhost"];
const text = () => Array.from({ length: below(7) }, () => pick(pieces)).join("");
const start = () => pick(["", "", "http:", "http://", "https://h/", "file:", "file://", "x:", "x://", "x:/"]);
const bases = [undefined, "http://u:p@h:1/a/b?q#f", "file:///C:/a/b", "file://h/a", "x://h/a/b", "x:/a", "x:a?q"];
for (let row = 0; row < 30; row++) {
  const results = Array.from({ length: 100 }, () => {
    const [input, base, field, value] = [start() + text(), pick(bases), pick(["protocol", "username", "host", "hostname", "port", "pathname", "search", "hash"]), below(6) ? text() : pick(["https", "file", "y:"])];
    const parsed = URL.parse(input, base);
    const before = parsed?.href;
    if (parsed) parsed[field] = value;
    return JSON.stringify([input, base, before, field, value, parsed?.href]);
  });
  console.log(process.argv[2] ? results.join("\n") : digest(results.join()));
}
