// minimatch: compiling globs with braces, classes and extended patterns, and matching paths.
import { Minimatch, braceExpand, escape, minimatch } from "minimatch";
import { list, pick, randomInt, rounds, word, words } from "./rounds.mjs";

const path = () => `${pick(["src", "lib", "test", ".git"])}/${words(1 + randomInt(3), "/")}${pick([".js", ".ts", ".test.ts", ".MD", "3.json"])}`;

await rounds(150, (report) => {
  const paths = list(60, path);
  const patterns = ["**/*.js", `{src,lib}/**/${word()}.{js,ts}`, "src/*/!(*.test).ts", `**/+(${word()}|${word()})/**`, "!test/**", "**/*[[:digit:]].json", "???/[a-f]*", `**/${word()}/../*.md`];
  for (const pattern of patterns) report(pattern, minimatch.match(paths, pattern, { dot: randomInt(2) === 0, nocase: randomInt(2) === 0 }));
  report("partial", paths.slice(0, 9).map((p) => minimatch(p, "src/*/*/*/*/x.js", { partial: true })));
  report("parts", patterns.map((pattern) => new Minimatch(pattern, { optimizationLevel: 2 }).globParts));
  report("braces", [braceExpand(`a{1..${2 + randomInt(5)}}{x,y{01..03}}`), escape("[a]*?.js")]);
});
