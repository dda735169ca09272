// diff: shortest edits over characters, words, lines, arrays and JSON, and patches made and applied.
import { applyPatch, createTwoFilesPatch, diffArrays, diffChars, diffJson, diffLines, diffWords, parsePatch, reversePatch } from "diff";
import { list, randomInt, record, rounds, word, words } from "./rounds.mjs";

const edit = (items, make) => items.flatMap((item) => [[], [item, make()], [make()]][randomInt(20)] ?? [item]);
const brief = (changes) => changes.map((change) => `${change.added ? "+" : change.removed ? "-" : "="}${change.count}`).join("");

await rounds(110, (report) => {
  const lines = list(200, () => `${words(5)}\n`);
  const [before, after] = [lines.join(""), edit(lines, () => `${words(4)}\n`).join("")];
  report("lines", brief(diffLines(before, after)));
  const patch = createTwoFilesPatch("a.txt", "b.txt", before, after);
  report("patch", patch);
  report("applied", [applyPatch(before, patch) === after, applyPatch(after, reversePatch(parsePatch(patch)[0])) === before, applyPatch("other\n", patch)]);
  const text = list(80, word);
  report("words", diffWords(text.join(" "), edit(text, word).join(" ")));
  report("characters", brief(diffChars(words(12), words(12), { ignoreCase: true })));
  report("json", brief(diffJson(list(3, record), list(3, record))));
  report("arrays", brief(diffArrays(list(40, () => randomInt(6)), list(40, () => randomInt(6)))));
});
