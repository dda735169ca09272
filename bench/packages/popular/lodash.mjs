// lodash: grouping, sorting, deep copies and comparisons, paths, lazy chains and function wrappers.
import _ from "lodash";
import { list, record, rounds, words } from "./rounds.mjs";

await rounds(90, (report) => {
  const people = list(100, record);
  report("groupBy", _.mapValues(_.groupBy(people, "address.city"), (group) => _.round(_.meanBy(group, "score"), 2)));
  report("orderBy", _.map(_.orderBy(people, ["active", "age", "name"], ["desc", "asc", "desc"]), "id"));
  report("chain", _(people).filter({ active: true }).flatMap("tags").countBy().toPairs().sortBy(1, 0).takeRight(5).value());
  report("lazy", _(_.range(400)).map((x) => x * 3).filter((x) => x % 2).drop(4).take(8).value());
  const original = { people, when: new Date(1e12), pattern: /a+/gi, table: new Map([[1, new Set([2])]]), bytes: new Uint8Array(4) };
  original.self = original;
  const copy = _.cloneDeep(original);
  report("isEqual", [_.isEqual(original, copy), _.isEqual(original, _.set(copy, "people[7].address.zip", 0)), copy.self === copy]);
  report("merge", _.merge({}, ...people.slice(0, 9), _.defaultsDeep({ address: { zip: 1 } }, people[9])));
  report("paths", [_.get(people, "[3].tags[0]", "none"), _.pick(people[1], "id", "address.zip"), _.omit(people[2], ["tags", "address.city"])]);
  const ages = _.map(people, "age");
  report("sets", [_.uniq(ages), _.intersection(ages, _.range(30, 40)), _.xor(..._.chunk(ages, 50)), _.unzip(_.zip(ages, ages)).length]);
  const text = words(6);
  report("strings", [_.camelCase(text), _.kebabCase(text), _.startCase(text), _.deburr(text), _.truncate(text, { length: 24, separator: / +/ }), _.escape(`<${text}&>`)]);
  const add = _.curry((a, b, c) => a + b + c);
  const fibonacci = _.memoize((n) => (n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2)));
  report("functions", [add(1)(_, 3)(2), fibonacci(60), _.flow(_.partial(add, 1, 2), _.ary(String, 1))(4)]);
  report("kinds", [null, 1, "s", [], {}, new Error("e"), Math.max, () => 1, Buffer.alloc(1)].map((v) => _.filter(["isPlainObject", "isError", "isNative", "isBuffer", "isEmpty"], (test) => _[test](v))));
});
