// semver: parsing, sorting and bumping versions, and matching, intersecting and simplifying ranges.
import semver from "semver";
import { failure, list, pick, randomInt, rounds } from "./rounds.mjs";

const version = () => `${randomInt(6)}.${randomInt(12)}.${randomInt(20)}${pick(["", "", "", "-alpha.1", "-rc.2+build.5"])}`;
const range = () => pick([() => `^${version()}`, () => `~${version()}`, () => `${randomInt(6)}.x || >=${version()}`, () => `${version()} - ${randomInt(6)}`, () => `>${version()} <=${version()}`])();

await rounds(170, (report) => {
  const versions = semver.sort(list(40, version));
  const ranges = list(8, range);
  report("sorted", versions);
  report("ranges", ranges.map((r) => [semver.validRange(r), semver.maxSatisfying(versions, r), semver.minVersion(r)?.version]));
  report("relations", ranges.map((r) => [semver.intersects(r, ranges[0]), semver.subset(r, ranges[1]), semver.gtr(versions[20], r)]));
  report("simplified", semver.simplifyRange(versions, ranges[2]));
  report("bumped", semver.RELEASE_TYPES.map((type) => semver.inc(pick(versions), type, "beta")));
  report("loose", [semver.coerce(`release v${randomInt(9)}.4 final`).version, semver.clean("  =v1.2.3  "), semver.diff(versions[0], versions[9]), semver.valid("1.2")]);
  report("failure", failure(() => new semver.SemVer("one.two")));
});
