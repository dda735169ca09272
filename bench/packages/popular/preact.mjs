// preact-render-to-string: trees of components with hooks, context, classes, styles and escapes.
import { Component, Fragment, createContext, h } from "preact";
import { useContext, useId, useMemo, useReducer, useState } from "preact/hooks";
import { render, renderToStringAsync } from "preact-render-to-string";
import { list, record, rounds, words } from "./rounds.mjs";

const Theme = createContext("light");

function Row({ person }) {
  const theme = useContext(Theme);
  const [open] = useState(person.active);
  const tags = useMemo(() => person.tags.toSorted(), [person]);
  return h("tr", { class: `row ${theme}`, id: useId(), hidden: !open, style: { marginTop: person.age, opacity: person.score / 100 }, onClick() {} },
    h("td", { title: `"${person.name}" <&>` }, person.name), h("td", null, person.score, open && h("input", { checked: true })),
    h("td", null, tags.map((tag) => h("a", { key: tag, href: `/tags?name=${tag}&x` }, tag))));
}

class Table extends Component {
  static getDerivedStateFromProps({ people }) { return { count: people.length }; }
  render({ people }, { count }) {
    return h("table", { "data-count": count }, people.map((person) => h(Row, { key: person.id, person })));
  }
}

function Page({ title, people }) {
  const [visits] = useReducer((n) => n + 1, 0);
  return h(Fragment, null, h("h1", null, title, visits), h(Theme.Provider, { value: "dark" }, h(Table, { people })), h("p", { dangerouslySetInnerHTML: { __html: "<b>raw</b>" } }));
}

await rounds(350, async (report) => {
  report("page", render(h(Page, { title: words(3), people: list(50, record) })));
  report("async", await renderToStringAsync(h(Table, { people: list(3, record) })));
});
