// node:util, console, assert, path, url and querystring.
import assert from "node:assert";
import { Console } from "node:console";
import path from "node:path";
import querystring from "node:querystring";
import { Writable } from "node:stream";
import util from "node:util";
import { integers, names, records, summing, time } from "./timing.mjs";

await time({
  inspect(n) {
    const a = records(n);
    return () => util.inspect(a, { maxArrayLength: null }).length;
  },
  format: (n) => summing(records(n), (r) => util.format("%s is %d %j", r.name, r.score, r.tags).length),
  console(n) {
    const out = new Console(new Writable({ write: (_chunk, _encoding, done) => done() }));
    return async () => {
      for (let i = 0; i < n; i++) out.log("line", i);
      await new Promise(setImmediate);
    };
  },
  parseArgs(n) {
    const args = names(n).map((name) => `--tag=${name}`);
    return () => util.parseArgs({ args, options: { tag: { type: "string", multiple: true } } }).values.tag.length;
  },
  promisify(n) {
    const f = util.promisify((x, done) => done(null, x));
    return async () => {
      for (let i = 0; i < n; i++) await f(i);
    };
  },
  "assert.deepStrictEqual"(n) {
    const a = records(n);
    const b = records(n);
    return () => assert.deepStrictEqual(a, b);
  },
  "assert.equal": (n) => summing(integers(n), (x) => assert.strictEqual(x, x) ?? assert.ok(x + 1) ?? 1),
  "path.join and resolve": (n) => summing(names(n), (s) => path.join("/usr/lib", "..", s, "index.js").length + path.resolve("/srv", s).length),
  "path.parse and relative": (n) => summing(names(n).map((s) => `/srv/app/${s}.js`), (s) => path.parse(s).name.length + path.relative("/srv/lib", s).length + path.extname(s).length + path.dirname(s).length),
  URL: (n) => summing(names(n), (s) => new URL(`https://example.com:8080/a/../${s}?q=1#top`).pathname.length),
  URLSearchParams(n) {
    const a = names(n).map((s) => [s, "a b"]);
    return () => new URLSearchParams(new URLSearchParams(a).toString()).size;
  },
  querystring(n) {
    const o = { list: names(n) };
    return () => querystring.parse(querystring.stringify(o), "&", "=", { maxKeys: 0 }).list.length;
  },
}, [16, 2000]);
