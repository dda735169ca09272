// Finding the files that match a pattern.

import { invalidArgType } from "../errors.ts";
import { compilePattern, matchesCompiled, matchesSegment, type Segment } from "../path/glob.ts";
import { basename, dirname, join, resolve } from "../path/posix.ts";
import { validateObject, validateString } from "../validate.ts";
import { pathOf, textOf } from "./arguments.ts";
import { isDirectory } from "./modes.ts";
import { type Dirent, newDirent } from "./stats.ts";

interface GlobOptions {
  cwd?: unknown;
  exclude?: ((entry: any) => boolean) | string[];
  withFileTypes?: boolean;
}

function compileAll(patterns: unknown, name: string): Segment[][] {
  if (!Array.isArray(patterns)) validateString(patterns, name);
  return [patterns].flat().flatMap((pattern, i) => {
    validateString(pattern, `${name}[${i}]`);
    return compilePattern(pattern);
  });
}

//quince:method %modules%.fs.globSync 2 attrs=wec
export function globSync(patterns: unknown, options: GlobOptions = {}): (string | Dirent)[] {
  validateObject(options, "options");
  const { cwd = ".", exclude = [], withFileTypes } = options;
  if (typeof exclude !== "function" && !Array.isArray(exclude)) throw invalidArgType("options.exclude", ["string[]", "function"], exclude);
  const root = resolve(textOf(pathOf(cwd, "options.cwd")));
  const excluded = typeof exclude === "function" ? [] : compileAll(exclude, "options.exclude");
  const found = new Set<string>();

  const describe = (path: string): string | Dirent => {
    if (!withFileTypes) return path;
    const whole = resolve(root, path);
    return newDirent(basename(whole), $statFile(whole, false), dirname(whole));
  };
  const isExcluded = (path: string): boolean =>
    typeof exclude === "function" ? exclude(describe(path)) : excluded.length > 0 && [path, resolve(root, path)].some((form) => matchesCompiled(`${form}/`, excluded));

  /** Matches the segments from i on below a path that exists. */
  const search = (path: string, segments: Segment[], i: number): void => {
    const segment = segments[+i];
    if (segment === undefined) return void found.add(path);
    if (typeof segment === "string" && segment !== "**") {
      const child = segment === "" && i === 0 ? "/" : join(path, segment);
      const mode = $statFile(resolve(root, child), segment === "");
      if (segment === "" ? isDirectory(mode) : mode >= 0 && !isExcluded(child)) search(child, segments, i + 1);
      return;
    }
    const list = $listDirectory(resolve(root, path), false, true);
    if (typeof list === "number") return;
    if (segment === "**") search(path, segments, i + 1);
    for (let at = 0; at < list.length; at += 2) {
      const child = join(path, list[at]);
      if ((segment === "**" ? list[at].startsWith(".") : !matchesSegment(list[at], segment)) || isExcluded(child)) continue;
      if (segment === "**" && isDirectory(list[at + 1] || $statFile(resolve(root, child), false))) search(child, segments, i);
      else if (segment !== "**" || i === segments.length - 1) search(child, segments, i + 1);
    }
  };

  for (const segments of compileAll(patterns, "patterns")) search(".", segments, 0);
  return Array.from(found, describe);
}
