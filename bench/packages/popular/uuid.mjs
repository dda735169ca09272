// uuid: name-based ids through MD5 and SHA-1, time-based and random ids, parsing and validation.
import { NIL, parse, stringify, v1, v1ToV6, v3, v4, v5, v7, validate, version } from "uuid";
import { failure, list, randomInt, rounds, word } from "./rounds.mjs";

const bytes = () => Uint8Array.from(list(16, () => randomInt(256)));

await rounds(6000, (report, round) => {
  const named = v5(`https://example.com/${word()}/${round}`, v5.URL);
  report("named", `${named} ${v3(word(), named)}`);
  const timed = v1({ msecs: 1.7e12 + round, nsecs: randomInt(9999), random: bytes() });
  report("timed", `${timed} ${v1ToV6(timed)} ${v7({ msecs: 1.7e12 + round, random: bytes() })}`);
  report("seeded", v4({ random: bytes() }));
  report("fresh", [v4(), v7(), v1()].map((id) => validate(id) && version(id)));
  report("parsed", [stringify(parse(named)) === named, validate(NIL), validate(word())]);
  if (round % 100 === 0) report("failure", failure(() => parse("no")));
});
