// Colours for a regular expression. A token's colour follows from its role and how deeply it is nested.

import { palette } from "./colors.ts";

function paint(text: string, depth: number): string {
  const names: string[] = (highlightRegExp as any).colors;
  const codes = $readKey(palette.colors, $readKey(names, depth % names.length));
  return codes === undefined ? text : `\x1b[${codes[0]}m${text}\x1b[${codes[1]}m`;
}

function isDigit(c: string): boolean {
  return c >= "0" && c <= "9";
}

function digitsEnd(source: string, at: number): number {
  while (isDigit(source.charAt(at))) at++;
  return at;
}

export function highlightRegExp(source: string): string {
  const last = source.lastIndexOf("/");
  let out = paint("/", 0);
  let depth = 1;
  let inClass = false;
  let at = 1;
  const take = (count: number, shade: number): void => {
    if (count > 0) out += paint(source.slice(at, at + count), shade);
    at += count;
  };
  const takeName = (opening: number, closing: string, shade: number): void => {
    const end = source.indexOf(closing, at);
    take(opening, shade);
    if (end < 0) return;
    take(end - at, shade + 1);
    take(1, shade);
  };
  while (at < last) {
    const c = source.charAt(at);
    const next = source.charAt(at + 1);
    const third = source.charAt(at + 2);
    if (c === "\\") {
      if (third === "{" && (next === "p" || next === "P" || (next === "u" && !inClass))) takeName(3, "}", depth);
      else if (inClass) take(2, depth);
      else if (next === "k" && third === "<") takeName(3, ">", depth - 1);
      else if (next === "x") take(Math.min(4, last - at), depth + 1);
      else take(isDigit(next) ? digitsEnd(source, at + 1) - at : 2, depth + 1);
    } else if (inClass) {
      if (c === "]") {
        inClass = false;
        take(1, --depth);
      } else take(1, c === "-" && next !== "]" && source.charAt(at - 1) !== "[" ? depth + 1 : depth);
    } else if (c === "[") {
      inClass = true;
      take(1, depth++);
    } else if (c === "(") {
      take(1, depth);
      if (next === "?" && third === "<" && !"=!".includes(source.charAt(at + 2))) takeName(2, ">", depth);
      else if (next === "?") take(third === "<" ? 3 : ":=!".includes(third) ? 2 : 1, depth);
      depth++;
    } else if (c === ")") {
      take(1, --depth);
    } else if (c === "{" && (isDigit(next) || next === ",")) {
      take(1, depth);
      take(digitsEnd(source, at) - at, depth + 2);
      if (source.charAt(at) === ",") take(1, depth + 1);
      take(digitsEnd(source, at) - at, depth + 2);
      if (source.charAt(at) === "}") take(1, depth);
    } else {
      take(1, depth + ("*+?^$|".includes(c) ? 3 : c === "." ? 2 : 1));
    }
  }
  take(1, 0);
  take(source.length - at, 1);
  return out;
}
