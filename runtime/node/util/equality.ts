// Deep equality, in the three senses that assert and util have.

import { classHolder } from "../inspect/names.ts";
import { isError } from "../inspect/errors.ts";

export const loosely = 0;
export const strictly = 1;
export const withoutPrototypes = 2;
/** The second value may lack what the first has. */
export const partially = 3;

interface Comparison {
  mode: number;
  /** The objects being compared, outermost first. */
  left: object[];
  right: object[];
}

export function isObject(value: unknown): value is object {
  return typeof value === "object" && value !== null;
}

function bytesOf(value: any): Uint8Array {
  return ArrayBuffer.isView(value) ? new Uint8Array(value.buffer, value.byteOffset, value.byteLength) : new Uint8Array(value);
}

/** Whether the items of part, holes aside, come in whole in the same order. */
function isSubsequence(whole: any, part: any, same: (a: unknown, b: unknown) => boolean): boolean {
  if (part.length > whole.length) return false;
  for (let i = 0, at = 0; i < part.length; i++) {
    if (!Object.hasOwn(part, i)) continue;
    while (at < whole.length && !(Object.hasOwn(whole, at) && same(whole[at], part[i]))) at++;
    if (at++ >= whole.length) return false;
  }
  return true;
}

function sameItems(c: Comparison, a: any, b: any): boolean {
  if (c.mode === partially) return isSubsequence(a, b, (x, y) => equal(c, x, y));
  if (a.length !== b.length) return false;
  for (let i = 0; i < a.length; i++) {
    const x = a[i];
    const y = b[i];
    if (x === undefined || y === undefined) {
      const isHole = !Object.hasOwn(a, i);
      if (isHole !== !Object.hasOwn(b, i)) return false;
      if (isHole) return sameSparseItems(c, a, b, i);
    }
    if (!equal(c, x, y)) return false;
  }
  return true;
}

function sameSparseItems(c: Comparison, a: unknown[], b: unknown[], start: number): boolean {
  const indices = $presentIndices(a);
  return indices.length === $presentIndices(b).length && indices.every((i) => i < start || (Object.hasOwn(b, i) && equal(c, a[+i], b[+i])));
}

function sameBytes(c: Comparison, a: any, b: any): boolean {
  const name = $typedName(a);
  if (name !== $typedName(b)) return false;
  if (c.mode === partially) return name === undefined ? isSubsequence(bytesOf(a), bytesOf(b), Object.is) : isSubsequence(a, b, Object.is);
  if (c.mode === loosely && name?.startsWith("Float")) return a.length === b.length && a.every((x: number, i: number) => x === b[+i]);
  return name === undefined ? $compareBytes(bytesOf(a), bytesOf(b)) === 0 : $compareBytes(a, b) === 0;
}

/** Pairs each entry of b with its own equal entry of a. Those with the same key are tried first. */
function sameEntries(c: Comparison, a: any, b: any, isMap: boolean): boolean {
  if (c.mode === partially ? a.size < b.size : a.size !== b.size) return false;
  const paired = (key: unknown, x: any, y: any): boolean => x.has(key) && (!isMap || equal(c, a.get(key), b.get(key))) && y.has(key);
  const wanted: unknown[] = [];
  const unpaired = new Set<unknown>();
  for (const key of b.keys()) {
    if (paired(key, a, b)) continue;
    if (!isObject(key) && c.mode !== loosely) return false;
    wanted.push(key);
    unpaired.add(key);
  }
  if (wanted.length === 0) return true;
  const candidates = new Set<unknown>();
  for (const key of a.keys()) {
    if (!b.has(key) || unpaired.has(key)) candidates.add(key);
  }
  return wanted.every((key) => {
    for (const candidate of candidates) {
      if (equal(c, candidate, key) && (!isMap || equal(c, a.get(candidate), b.get(key)))) return candidates.delete(candidate);
    }
    return false;
  });
}

function sameErrors(c: Comparison, a: any, b: any): boolean {
  for (const key of ["message", "name", "cause", "errors"]) {
    const wanted = $readKey(b, key);
    if (c.mode === partially && (wanted === undefined || (wanted === "" && key === "message"))) continue;
    if (!equal(c, $readKey(a, key), wanted)) return false;
  }
  return Object.hasOwn(b, "cause") ? Object.hasOwn(a, "cause") : c.mode === partially || !Object.hasOwn(a, "cause");
}

function sameContents(c: Comparison, a: any, b: any, sort: Sort): boolean {
  switch (sort) {
    case "array": return sameItems(c, a, b);
    case "date": return Object.is(Date.prototype.getTime.call(a), Date.prototype.getTime.call(b));
    case "regexp": return a.source === b.source && a.flags === b.flags && a.lastIndex === b.lastIndex;
    case "typed":
    case "view":
    case "array buffer": return sameBytes(c, a, b);
    case "a map":
    case "a set": return sameEntries(c, a, b, sort === "a map");
    case "boxed": return Object.is($unboxed(a), $unboxed(b));
    case "weak map":
    case "weak set":
    case "promise": return false;
  }
  if (isError(a)) return isError(b) && sameErrors(c, a, b);
  return a[Symbol.toStringTag] === "URL" ? a.href === b.href : !isError(b);
}

function keysOf(c: Comparison, value: any, sort: Sort): PropertyKey[] {
  let keys = $shownKeys(value, false);
  if (sort === "array" && $sortOf(value) === "proxy") keys = keys.filter((key) => typeof key === "symbol" || `${Number(key) >>> 0}` !== key);
  return c.mode === loosely ? keys.filter((key) => typeof key === "string") : keys;
}

function sameProperties(c: Comparison, a: object, b: object, sort: Sort): boolean {
  const keys = keysOf(c, b, sort);
  const others = keysOf(c, a, sort);
  if (c.mode !== partially && keys.length !== others.length) return false;
  for (let i = 0; i < keys.length; i++) {
    const key = keys[i];
    if ((key !== others[i] && !($slotFlags(a, key) & 2)) || !equal(c, $readKey(a, key), $readKey(b, key))) return false;
  }
  return true;
}

/** Objects that inherit one of the language's constructors need only agree on that. */
function sameClass(a: object, b: object): boolean {
  if (Object.getPrototypeOf(a) === Object.getPrototypeOf(b)) return true;
  const holder = classHolder(a);
  return holder !== null && holder !== a && a.constructor === b.constructor;
}

function sortBehind(value: object): Sort {
  const sort = $sortOf(value);
  if (sort === "proxy") return Array.isArray(value) ? "array" : "plain";
  return sort === "fault" || sort === "other" || sort === "namespace" ? "plain" : sort;
}

function equal(c: Comparison, a: any, b: any): boolean {
  if (a === b) return a !== 0 || c.mode === loosely || Object.is(a, b);
  // oxlint-disable-next-line eqeqeq
  if (!isObject(a) || !isObject(b)) return !isObject(a) && !isObject(b) && (Object.is(a, b) || (c.mode === loosely && a == b));
  const sort = sortBehind(a);
  if (sort !== sortBehind(b) || $readKey(a, Symbol.toStringTag) !== $readKey(b, Symbol.toStringTag) || (c.mode === strictly && !sameClass(a, b))) return false;
  const { left, right } = c;
  for (let i = 0; i < left.length; i++) {
    if (left[i] === a && right[i] === b) return true;
  }
  left.push(a);
  right.push(b);
  const result = sameContents(c, a, b, sort) && sameProperties(c, a, b, sort);
  left.pop();
  right.pop();
  return result;
}

export function isDeepEqual(a: unknown, b: unknown, mode: number): boolean {
  return equal({ mode, left: [], right: [] }, a, b);
}
