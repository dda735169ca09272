// postcss: parsing CSS, visiting and changing its tree through plugins, source maps and errors.
import postcss from "postcss";
import { failure, list, pick, randomInt, rounds, word } from "./rounds.mjs";

const declaration = () => pick([() => `margin: ${randomInt(64)}px auto`, () => `color: #${100 + randomInt(899)} !important`, () => "user-select: none", () => `background: url("${word()}.png") /* why */`, () => `--${word()}: calc(1px + 2%)`])();
const rule = () => `.${word()} > a:hover, #${word()}[x="1"] {\n  ${list(4, declaration).join(";\n  ")}\n}`;
const sheet = () => list(30, (i) => (i % 6 ? rule() : `/* ${word()} */\n@media (min-width: ${randomInt(999)}px) {\n${rule()}\n}`)).join("\n");

const rems = {
  postcssPlugin: "rems",
  Declaration(node) { node.value = node.value.replace(/(\d+)px/g, (_, n) => `${n / 16}rem`); },
  Comment(node) { node.remove(); },
};
const prefixes = {
  postcssPlugin: "prefixes",
  async Once(root, { result }) {
    root.walkDecls("user-select", (node) => { node.cloneBefore({ prop: `-webkit-${node.prop}` }); });
    root.walkRules((node) => { node.selectors = node.selectors.map((selector) => `.app ${selector}`); });
    root.walkAtRules("media", (node) => { node.warn(result, "wide", { word: "min-width" }); });
  },
};

await rounds(40, async (report) => {
  const css = sheet();
  const result = await postcss([rems, prefixes]).process(css, { from: "in.css", to: "out.css", map: { inline: false } });
  report("css", result.css);
  report("map", result.map.toJSON().mappings);
  report("warnings", result.warnings().map(({ line, column, text }) => [line, column, text]));
  const root = postcss.parse(css);
  report("same", [root.toString() === css, root.clone().append({ selector: "b" }).last.append({ prop: "top", value: 0 }).toString()]);
  report("failure", failure(() => postcss.parse(`a { color: red;\n  ${word()} }`)));
});
