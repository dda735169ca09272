// markdown-it: block and inline rules, links found in text, entities, typography and a plugin.
import MarkdownIt from "markdown-it";
import { list, pick, rounds, word, words } from "./rounds.mjs";

const markdown = new MarkdownIt({ html: true, linkify: true, typographer: true }).use((md) => {
  md.core.ruler.push("anchors", ({ tokens }) => tokens.forEach((token, i) => token.type === "heading_open" && token.attrSet("id", tokens[i + 1].content.replace(/\W+/g, "-"))));
});
const phrase = () => pick([
  () => `**${words(2)} _${word()}_**`, () => `\`${word()}<T>\``, () => `[${word()}](/${word()} "title")`, () => `![${word()}][ref]`, () => `"${word()}" -- it's (c)...`,
  () => `www.example.com/${word()} or https://bücher.example/${word()}`, () => "&copy; &#x1F600; <b>\\*</b>", () => `~~${word()}~~`, () => words(6), () => words(9),
])();
const sentence = () => list(3, phrase).join(" ");
const block = () => pick([
  () => `## ${words(3)}`, () => list(3, () => `- ${sentence()}\n  1. ${phrase()}`).join("\n"), () => `> ${sentence()}\n${sentence()}`, () => `\`\`\`js\nif (a < b) ${word()}();\n\`\`\``,
  () => `| a | b |\n|:-|-:|\n${list(3, () => `| ${word()} | ${phrase()} |`).join("\n")}`, () => `<div>\n${word()}\n</div>`, () => list(3, sentence).join("\n"),
])();

await rounds(70, (report) => {
  report("document", markdown.render(`${list(40, block).join("\n\n")}\n\n[ref]: /image.png`));
  report("tokens", markdown.parseInline(sentence(), {})[0].children.map((token) => token.type));
});
