// yargs-parser: flags, aliases, dotted keys, arrays, counts and coercion, from arrays and from strings.
import parse from "yargs-parser";
import { randomInt, rounds, word } from "./rounds.mjs";

await rounds(900, (report) => {
  report("plain", parse(`-abc --count=${randomInt(99)} --out-dir ${word()} --no-cache -n5 "two words" 0x1f 1e3 -- --rest`));
  report("dotted", parse([`--db.${word()}.host=local`, "--db.port", String(randomInt(9999)), "--__proto__.x=1", "--tag", word(), "--tag", word()]));
  const options = {
    alias: { verbose: ["v"], "dry-run": ["d"] },
    array: ["files", { key: "ids", number: true }],
    boolean: ["dry-run"],
    string: ["zip"],
    count: ["verbose"],
    narg: { point: 2 },
    normalize: ["root"],
    default: { level: 3, "log.file": "out.log" },
    coerce: { since: (text) => new Date(text).toISOString() },
    configuration: { "populate--": true, "strip-aliased": true },
  };
  report("options", parse(["-vvd", "--files", word(), word(), "--ids", "1", "2", "--zip", "01234", "--point", "3", "-4", "--root", "a//b/../c", "--since", "2020-01-02", "--", "x"], options));
  const { error, aliases } = parse.detailed(["--point", "1"], options);
  report("detailed", [error.message, aliases, parse.camelCase(`${word()}-${word()}`), parse.decamelize("outDirName")]);
});
