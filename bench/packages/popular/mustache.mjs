// mustache: scanning templates, and rendering sections, partials, lambdas and escapes.
import Mustache from "mustache";
import { failure, list, record, rounds, word, words } from "./rounds.mjs";

const partials = {
  row: "<tr id={{id}}><td>{{name}}</td><td>{{address.city}} {{address.zip}}</td>\n  {{#tags}}<i>{{.}}</i>{{/tags}}{{^tags}}none{{/tags}} {{label}}</tr>\n",
  node: "({{name}}{{#children}} {{>node}}{{/children}})",
};
const tree = (depth) => ({ name: word(), children: list(depth, () => tree(depth - 1)) });

await rounds(500, (report, round) => {
  const view = {
    title: `<${words(2)}> & "more"`,
    people: list(20, record),
    label() { return `${this.age}/${this.score}`; },
    loud: () => (text, render) => render(text).toUpperCase(),
  };
  report("page", Mustache.render(`<h1>{{title}} {{{title}}} ${round}</h1>{{! unseen }}\n{{#people}}\n  {{#active}}\n  {{>row}}\n  {{/active}}\n{{/people}}\n{{#loud}}{{title}}{{/loud}}`, view, partials));
  report("tree", Mustache.render("{{=<% %>=}}<%>node%>", tree(4), partials));
  report("tokens", Mustache.parse(`{{#${word()}.x}}`.replace(/#(.*)}}/, "#$1}} a {{&b}} {{/$1}}")));
  report("failure", failure(() => Mustache.render("{{#open}} text", {})));
});
