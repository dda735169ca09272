// js-yaml: dumping and loading documents with anchors, block scalars, flow style and errors.
import { dump, load, loadAll } from "js-yaml";
import { failure, list, randomInt, record, rounds, word, words } from "./rounds.mjs";

await rounds(130, (report) => {
  const shared = record(0);
  const data = { people: list(25, record), first: shared, again: shared, note: `${words(40)}\n${words(3)}\n`, odd: ["yes", "1.0", "", "a: b", null, -0.5, 1e21, "😀"] };
  const text = dump(data);
  report("dump", text);
  report("load", load(text));
  report("flow", load(dump(data, { flowLevel: 2, sortKeys: true, lineWidth: 40 })));
  report("documents", loadAll(`# settings\nbase: &base {port: 0x${randomInt(99)}, host: '${word()}'}\ncopy: *base\nfolded: >-\n  ${words(4)}\n  ${words(4)}\nkept: |+\n  one\n\n---\n- !!str 12\n- "tab\\t\\u00e9"\n- ? key\n  : [~, .inf, true]\n`));
  report("failure", [failure(() => load(`a: [1, 2\n${word()}: 3`)), failure(() => load("a: 1\na: 2"))]);
});
