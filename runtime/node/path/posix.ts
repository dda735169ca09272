// node:path, for POSIX.

import { validateString } from "../validate.ts";
import { matchesPattern } from "./glob.ts";
import { baseWithout, collapse, extensionOf, formatWith, lastSegment, parseAfter, type ParsedPath, skipBack, validateBasename, wayBetween } from "./segments.ts";

//quince:object %modules%.path
//quince:alias %modules%.path/posix %modules%.path
//quince:alias %modules%.path.posix %modules%.path attrs=wec
//quince:alias %modules%.path.win32 %modules%.path/win32 attrs=wec
//quince:constant %modules%.path.sep "/" attrs=wec
//quince:constant %modules%.path.delimiter ":" attrs=wec

const SLASH = 47;
const DOT = 46;

/** Whether a path has no segment that is empty or starts with a dot, which most have not. */
function isPlain(path: string): boolean {
  let previous = path.charCodeAt(0);
  if (previous === DOT) return false;
  for (let i = 1; i < path.length; i++) {
    const c = path.charCodeAt(i);
    if (previous === SLASH && (c === SLASH || c === DOT)) return false;
    previous = c;
  }
  return previous !== SLASH;
}

//quince:method %modules%.path.resolve 0 attrs=wec
export function resolve(...paths: string[]): string {
  let whole = "";
  for (let i = +paths.length - 1; i >= -1 && whole.charCodeAt(0) !== SLASH; i--) {
    const path = i < 0 ? process.cwd() : paths[i];
    if (typeof path !== "string") validateString(path, `paths[${i}]`);
    if (path !== "") whole = whole === "" ? path : `${path}/${whole}`;
  }
  if (whole.charCodeAt(0) !== SLASH) return collapse(whole, true, false) || ".";
  return isPlain(whole) ? whole : "/" + collapse(whole, false, false);
}

//quince:method %modules%.path.normalize 1 attrs=wec
export function normalize(path: string): string {
  validateString(path, "path");
  if (path === "") return ".";
  if (isPlain(path)) return path;
  const absolute = path.charCodeAt(0) === SLASH;
  const middle = collapse(path, !absolute, false);
  if (middle === "" && absolute) return "/";
  return (absolute ? "/" : "") + (middle || ".") + (path.charCodeAt(path.length - 1) === SLASH ? "/" : "");
}

//quince:method %modules%.path.isAbsolute 1 attrs=wec
export function isAbsolute(path: string): boolean {
  validateString(path, "path");
  return path.charCodeAt(0) === SLASH;
}

//quince:method %modules%.path.join 0 attrs=wec
export function join(...paths: string[]): string {
  let whole = "";
  for (let i = 0; i < paths.length; i++) {
    const path = paths[i];
    validateString(path, "path");
    if (path !== "") whole = whole === "" ? path : `${whole}/${path}`;
  }
  return normalize(whole);
}

function segmentsOf(path: string): string[] {
  const whole = resolve(path);
  return whole === "/" ? [] : whole.slice(1).split("/");
}

//quince:method %modules%.path.relative 2 attrs=wec
export function relative(from: string, to: string): string {
  validateString(from, "from");
  validateString(to, "to");
  const here = segmentsOf(from);
  const there = segmentsOf(to);
  let shared = 0;
  while (shared < here.length && here[shared] === there[shared]) shared++;
  return wayBetween(here, there, shared, "/");
}

//quince:method %modules%.path.toNamespacedPath 1 attrs=wec
//quince:alias %modules%.path._makeLong %modules%.path.toNamespacedPath attrs=wec
export function toNamespacedPath(path: string): string {
  return path;
}

//quince:method %modules%.path.dirname 1 attrs=wec
export function dirname(path: string): string {
  const absolute = isAbsolute(path);
  const end = skipBack(path, skipBack(path, path.length, 1, true, false), 1, false, false) - 1;
  if (end <= 0) return absolute ? "/" : ".";
  return absolute && end === 1 ? "//" : path.slice(0, end);
}

//quince:method %modules%.path.basename 2 attrs=wec
export function basename(path: string, suffix?: string): string {
  validateBasename(path, suffix);
  return baseWithout(path, suffix, 0, false);
}

//quince:method %modules%.path.extname 1 attrs=wec
export function extname(path: string): string {
  validateString(path, "path");
  return extensionOf(lastSegment(path, 0, false));
}

//quince:method %modules%.path.format 1 attrs=wec
export function format(parts: Partial<ParsedPath>): string {
  return formatWith("/", parts);
}

//quince:method %modules%.path.parse 1 attrs=wec
export function parse(path: string): ParsedPath {
  const parts = parseAfter(path, isAbsolute(path) ? 1 : 0, false);
  if (parts.base === ".." && parts.root === "/" && path.startsWith("/..")) {
    // Node takes the second dot of "/.." for an extension.
    if (parts.dir === "/") parts.ext = parts.name = ".";
  }
  return parts;
}

//quince:method %modules%.path.matchesGlob 2 attrs=wec
export function matchesGlob(path: string, pattern: string): boolean {
  validateString(path, "path");
  validateString(pattern, "pattern");
  return matchesPattern(path, pattern);
}
