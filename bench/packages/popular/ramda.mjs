// ramda: currying through `arguments`, composition, lenses, transducers and structural equality.
import * as R from "ramda";
import { list, record, rounds, words } from "./rounds.mjs";

const city = R.lensPath(["address", "city"]);
const summary = R.pipe(R.filter(R.where({ active: R.equals(true), age: R.gt(R.__, 25) })), R.groupBy(R.view(city)), R.map(R.applySpec({ count: R.length, mean: R.pipe(R.pluck("score"), R.mean), oldest: R.pipe(R.pluck("age"), R.reduce(R.max, 0)) })));
const size = R.cond([[R.lt(R.__, 30), R.always("young")], [R.both(R.gte(R.__, 30), R.lt(R.__, 60)), R.always("middle")], [R.T, R.toString]]);

await rounds(130, (report) => {
  const people = list(80, record);
  report("summary", summary(people));
  report("sorted", R.pluck("id", R.sortWith([R.descend(R.prop("age")), R.ascend(R.prop("name"))], people)));
  report("lenses", R.map(R.compose(R.over(city, R.toUpper), R.evolve({ age: size, tags: R.join("+") }), R.omit(["score"])), R.take(9, people)));
  report("transduce", R.into([], R.compose(R.map(R.multiply(3)), R.reject(R.modulo(R.__, 2)), R.dropRepeats, R.take(40)), R.range(0, 200)));
  report("equality", [R.equals(people, R.clone(people)), R.uniq(R.pluck("tags", people)).length, R.difference(R.chain(R.prop("tags"), people), ["file"])]);
  report("shapes", [R.mergeDeepRight(people[0], people[1]), R.transpose(R.splitEvery(3, R.split(" ", words(9)))), R.toString(people[2]), R.sequence(R.of(Array), [[1, 2], [3, 4]])]);
});
