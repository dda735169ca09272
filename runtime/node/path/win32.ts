// node:path/win32.

import { validateString } from "../validate.ts";
import { matchesPattern } from "./glob.ts";
import { baseWithout, collapse, extensionOf, formatWith, isSeparatorAt, lastSegment, parseAfter, type ParsedPath, skip, skipBack, validateBasename, wayBetween } from "./segments.ts";

//quince:object %modules%.path/win32
//quince:alias %modules%.path/win32.posix %modules%.path attrs=wec
//quince:alias %modules%.path/win32.win32 %modules%.path/win32 attrs=wec
//quince:constant %modules%.path/win32.sep "\\" attrs=wec
//quince:constant %modules%.path/win32.delimiter ";" attrs=wec

/** The start of a path: a drive, a network share, a device namespace or nothing, and perhaps a separator. */
interface Root {
  device: string;
  length: number;
  absolute: boolean;
}

function separates(path: string, i: number): boolean {
  return isSeparatorAt(path, i, true);
}

function driveLength(path: string): number {
  const letter = path.charCodeAt(0) | 32;
  return letter >= 97 && letter <= 122 && path.charAt(1) === ":" ? 2 : 0;
}

/** With `namespaces`, `\\.` and `\\?` are devices by themselves, and not the hosts of shares. */
function rootOf(path: string, namespaces: boolean): Root {
  if (separates(path, 0) && separates(path, 1)) {
    const hostEnd = skip(path, 2, false, true);
    const shareStart = skip(path, hostEnd, true, true);
    if (hostEnd > 2 && shareStart < path.length) {
      const host = path.slice(2, hostEnd);
      if (namespaces && (host === "." || host === "?")) return { device: `\\\\${host}`, length: 4, absolute: true };
      const end = skip(path, shareStart, false, true);
      return { device: `\\\\${host}\\${path.slice(shareStart, end)}`, length: Math.min(end + 1, path.length), absolute: true };
    }
  }
  const drive = driveLength(path);
  const absolute = separates(path, drive);
  return { device: path.slice(0, drive), length: drive + (absolute ? 1 : 0), absolute };
}

function isReservedName(name: string): boolean {
  const upper = name.toUpperCase();
  if (upper === "CON" || upper === "PRN" || upper === "AUX" || upper === "NUL") return true;
  return upper.length === 4 && (upper.startsWith("COM") || upper.startsWith("LPT")) && "123456789\xb9\xb2\xb3".includes(upper.charAt(3));
}

//quince:method %modules%.path/win32.resolve 0 attrs=wec
export function resolve(...paths: string[]): string {
  let device = "";
  let tail = "";
  let absolute = false;
  for (let i = paths.length - 1; i >= -1 && !(absolute && device !== ""); i--) {
    const path = i >= 0 ? paths[i] : (device !== "" && process.env[`=${device}`]) || process.cwd();
    validateString(path, `paths[${i}]`);
    const root = rootOf(path, true);
    if (root.device !== "" && device !== "" && root.device.toLowerCase() !== device.toLowerCase()) continue;
    device ||= root.device;
    if (!absolute) {
      tail = `${path.slice(root.length)}\\${tail}`;
      absolute = root.absolute;
    }
  }
  return device + (absolute ? "\\" : "") + collapse(tail, !absolute, true) || ".";
}

//quince:method %modules%.path/win32.normalize 1 attrs=wec
export function normalize(path: string): string {
  validateString(path, "path");
  const root = rootOf(path, true);
  const colon = path.indexOf(":");
  const reserved = colon > 0 && isReservedName(path.slice(0, colon));
  if (reserved) {
    root.device = path.slice(0, colon + 1);
    root.length = colon + 1;
  }
  let tail = collapse(path.slice(root.length), !root.absolute, true);
  if (tail === "" && !root.absolute) tail = ".";
  if (tail !== "" && separates(path, path.length - 1)) tail += "\\";
  // A relative path must not turn into one that names a drive or a device.
  const ambiguous = colon >= 0 && !root.absolute && root.device === "" && (driveLength(tail) > 0 || path.endsWith(":") || path.includes(":/") || path.includes(":\\"));
  return (reserved || ambiguous ? ".\\" : "") + root.device + (root.absolute ? "\\" : "") + tail;
}

//quince:method %modules%.path/win32.isAbsolute 1 attrs=wec
export function isAbsolute(path: string): boolean {
  validateString(path, "path");
  return separates(path, driveLength(path));
}

//quince:method %modules%.path/win32.join 0 attrs=wec
export function join(...paths: string[]): string {
  for (const path of paths) validateString(path, "path");
  const parts = paths.filter((path) => path !== "");
  if (parts.length === 0) return ".";
  let whole = parts.join("\\");
  // Only a first part that starts like a network share makes one.
  const leading = skip(whole, 0, true, true);
  if (leading >= 2 && !(leading === 2 && parts[0].length > 2)) whole = "\\" + whole.slice(leading);
  const hasDevice = whole.split("\\").some((part) => part.includes(":") && isReservedName(part.slice(0, part.indexOf(":"))));
  return hasDevice ? whole.replaceAll("/", "\\") : normalize(whole);
}

//quince:method %modules%.path/win32.relative 2 attrs=wec
export function relative(from: string, to: string): string {
  validateString(from, "from");
  validateString(to, "to");
  const target = resolve(to);
  const here = resolve(from).toLowerCase().split("\\").filter(Boolean);
  const there = target.split("\\").filter(Boolean);
  let shared = 0;
  while (shared < here.length && here[shared] === there[shared]?.toLowerCase()) shared++;
  // Paths with different first segments lie on different devices.
  if (shared === 0 && here.length > 0 && there.length > 0) return target;
  return wayBetween(here, there, shared, "\\");
}

//quince:method %modules%.path/win32.toNamespacedPath 1 attrs=wec
//quince:alias %modules%.path/win32._makeLong %modules%.path/win32.toNamespacedPath attrs=wec
export function toNamespacedPath(path: string): string {
  if (typeof path !== "string" || path === "") return path;
  const whole = resolve(path);
  if (whole.length <= 2) return path;
  if (whole.startsWith("\\\\") && !"?.".includes(whole.charAt(2))) return `\\\\?\\UNC\\${whole.slice(2)}`;
  return driveLength(whole) > 0 && separates(whole, 2) ? `\\\\?\\${whole}` : whole;
}

//quince:method %modules%.path/win32.dirname 1 attrs=wec
export function dirname(path: string): string {
  validateString(path, "path");
  const root = rootOf(path, false).length;
  const start = skipBack(path, skipBack(path, path.length, root, true, true), root, false, true);
  return path.slice(0, start > root ? start - 1 : root) || ".";
}

//quince:method %modules%.path/win32.basename 2 attrs=wec
export function basename(path: string, suffix?: string): string {
  validateBasename(path, suffix);
  return baseWithout(path, suffix, driveLength(path), true);
}

//quince:method %modules%.path/win32.extname 1 attrs=wec
export function extname(path: string): string {
  validateString(path, "path");
  return extensionOf(lastSegment(path, driveLength(path), true));
}

//quince:method %modules%.path/win32.format 1 attrs=wec
export function format(parts: Partial<ParsedPath>): string {
  return formatWith("\\", parts);
}

//quince:method %modules%.path/win32.parse 1 attrs=wec
export function parse(path: string): ParsedPath {
  validateString(path, "path");
  return parseAfter(path, rootOf(path, false).length, true);
}

//quince:method %modules%.path/win32.matchesGlob 2 attrs=wec
export function matchesGlob(path: string, pattern: string): boolean {
  validateString(path, "path");
  validateString(pattern, "pattern");
  return matchesPattern(path.replaceAll("\\", "/"), pattern);
}
