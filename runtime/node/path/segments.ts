// What POSIX and Windows paths have in common. Under `windows` a backslash is a separator too.

import { validateObject, validateString } from "../validate.ts";

export interface ParsedPath {
  root: string;
  dir: string;
  base: string;
  ext: string;
  name: string;
}

const DOT = 46;

export function isSeparatorAt(path: string, i: number, windows: boolean): boolean {
  const c = path.charCodeAt(i);
  return c === 47 || (windows && c === 92);
}

/** Skips separators, or else other characters, forwards from i. */
export function skip(path: string, i: number, separators: boolean, windows: boolean): number {
  while (i < path.length && isSeparatorAt(path, i, windows) === separators) i++;
  return i;
}

/** Skips separators, or else other characters, backwards from i, but not below a floor. */
export function skipBack(path: string, i: number, floor: number, separators: boolean, windows: boolean): number {
  if (!separators && !windows && i > floor) return Math.max(path.lastIndexOf("/", i - 1) + 1, floor);
  while (i > floor && isSeparatorAt(path, i - 1, windows) === separators) i--;
  return i;
}

/** Drops empty and "." segments and applies "..", keeping those that climb above the start only if asked to. */
export function collapse(path: string, climbs: boolean, windows: boolean): string {
  const separator = windows ? "\\" : "/";
  const kept: string[] = [];
  let climbed = 0;
  for (let start = 0, end = 0; start < path.length; start = end + 1) {
    end = skip(path, start, false, windows);
    const dots = path.charCodeAt(start) === DOT ? end - start : 0;
    if (dots === 2 && path.charCodeAt(start + 1) === DOT) {
      if (kept.length > climbed) kept.pop();
      else if (climbs) climbed = kept.push("..");
    } else if (end > start && dots !== 1) {
      kept.push(path.slice(start, end));
    }
  }
  return kept.join(separator);
}

/** The last segment that lies after a root of some length. */
export function lastSegment(path: string, root: number, windows: boolean): string {
  const end = skipBack(path, path.length, root, true, windows);
  return path.slice(skipBack(path, end, root, false, windows), end);
}

export function baseWithout(path: string, suffix: string | undefined, root: number, windows: boolean): string {
  const base = lastSegment(path, root, windows);
  if (suffix === undefined || suffix === "" || suffix.length > path.length) return base;
  if (suffix === path) return "";
  if (base === "") return path.slice(root);
  if (base.length > suffix.length) return base.endsWith(suffix) ? base.slice(0, -suffix.length) : base;
  // Node keeps the trailing separators of a segment that is only a shorter end of the suffix.
  return base !== suffix && suffix.endsWith(base) ? path.slice(path.lastIndexOf(base)) : base;
}

export function validateBasename(path: unknown, suffix: unknown): void {
  if (suffix !== undefined) validateString(suffix, "suffix");
  validateString(path, "path");
}

export function extensionOf(base: string): string {
  const dot = base.lastIndexOf(".");
  return dot <= 0 || base === ".." ? "" : base.slice(dot);
}

export function parseAfter(path: string, rootLength: number, windows: boolean): ParsedPath {
  const end = skipBack(path, path.length, rootLength, true, windows);
  const start = skipBack(path, end, rootLength, false, windows);
  const root = path.slice(0, rootLength);
  const base = path.slice(start, end);
  const ext = extensionOf(base);
  return { root, dir: start > rootLength ? path.slice(0, start - 1) : root, base, ext, name: base.slice(0, base.length - ext.length) };
}

export function formatWith(separator: string, parts: Partial<ParsedPath>): string {
  validateObject(parts, "pathObject");
  const { root, ext } = parts;
  const dir = parts.dir || root;
  const base = parts.base || `${parts.name || ""}${ext ? (ext[0] === "." ? "" : ".") + ext : ""}`;
  return !dir ? base : dir === root ? `${dir}${base}` : `${dir}${separator}${base}`;
}

/** The way between two lists of segments that share their first few. */
export function wayBetween(from: string[], to: string[], shared: number, separator: string): string {
  return from.slice(shared).fill("..").concat(to.slice(shared)).join(separator);
}
