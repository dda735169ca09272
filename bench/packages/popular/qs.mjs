// qs: nested query strings in each array format and character set, both ways.
import qs from "qs";
import { failure, list, pick, record, rounds, word } from "./rounds.mjs";

await rounds(500, (report) => {
  const data = { people: list(4, record), filter: { text: `${word()} & 😀=?`, since: new Date(1e12), none: null } };
  const options = { arrayFormat: pick(["indices", "brackets", "repeat", "comma"]), allowDots: pick([true, false]) };
  const query = qs.stringify(data, options);
  report("stringify", query);
  report("parse", qs.parse(query, options));
  report("sorted", qs.stringify(data.people[0], { encode: false, sort: (a, b) => a.localeCompare(b), addQueryPrefix: true }));
  report("latin1", qs.parse(qs.stringify({ a: `${word()}é☺` }, { charset: "iso-8859-1", charsetSentinel: true }), { charsetSentinel: true, interpretNumericEntities: true }));
  report("odd", qs.parse(`?a[5]=x&a[1]=${word()}&b[c][d][e][f][g][h][i]=1&__proto__[x]=1&toString=2&e=%E0%A4%A&f&g=1,2`, { ignoreQueryPrefix: true, comma: true, strictNullHandling: true }));
  report("failure", failure(() => qs.parse("a[b][c]=1", { depth: 1, strictDepth: true })));
});
