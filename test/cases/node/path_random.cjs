const path = require("path");
const attempt = require("./attempt.cjs");
process.chdir("/");

let seed = 1;
const below = (n) => (seed = (seed * 48271) % 2147483647) % n;
const samples = Number(process.argv[2] ?? 25);
for (const [flavour, pieces] of [
  [path.posix, ["/", "/", "/", ".", "..", "a", "bc", ".d", "e.js", "\\"]],
  [path.win32, ["/", "\\", "\\", "\\\\", ".", "..", "a", "Bc", ".d", "e.js"]],
]) {
  const starts = flavour === path.win32 ? ["", "", "C:", "c:\\", "d:/", "\\\\host\\share\\"] : [""];
  const random = () => starts[below(starts.length)] + Array.from({ length: below(6) }, () => pieces[below(pieces.length)]).join("");
  for (let i = 0; i < samples; i++) {
    const [a, b] = [random(), random()];
    for (const name of ["normalize", "isAbsolute", "dirname", "basename", "extname", "parse"]) console.log(name, JSON.stringify([a, flavour[name](a)]));
    for (const name of ["join", "resolve", "relative", "basename"]) console.log(name, JSON.stringify([a, b, flavour[name](a, b)]));
    console.log(flavour.format(flavour.parse(a)));
  }
}
for (const pattern of ["*.js", "**/*.js", "a/**", "a/*/c.{js,ts}", "a/[a-c]/?.js", "**/!(c).js", "a/+(b|x)/*", "{1..3}.js", "**"]) {
  console.log(pattern, ["x.js", ".x.js", "2.js", "a", "a/b/c.js", "a/b/d.js", "a/.b/c.js", "a/bx/c.ts"].filter((name) => path.matchesGlob(name, pattern)));
}
attempt(() => path.join("a", 1));
attempt(() => path.resolve({}, "a"));
attempt(() => path.basename("a", null));
attempt(() => path.format("it's"));
attempt(() => [path.format({ name: "a", ext: "b" }), path.sep, path.win32.delimiter, require("node:path/posix") === path]);
