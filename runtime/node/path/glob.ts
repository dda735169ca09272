// Glob patterns: `*`, `?`, `[a-z]`, `**`, `{a,b}`, `{1..3}` and `@(a|b)` with its kin. A wildcard does
// not match the dot that starts a name.

/** A segment of a pattern: a plain name, "**", or an expression for names. */
export type Segment = string | RegExp;

/** The index of the bracket that closes the one at `open`, and of the separators between them; undefined if it stays open. */
function bracketed(pattern: string, open: number, closer: string, separator: string): number[] | undefined {
  const marks = [open];
  for (let i = open + 1, depth = 0; i < pattern.length; i++) {
    const c = pattern.charAt(i);
    if (c === pattern.charAt(open)) depth++;
    else if (c === separator && depth === 0) marks.push(i);
    else if (c === closer && depth-- === 0) return [...marks, i];
  }
  return undefined;
}

function between(pattern: string, marks: number[]): string[] {
  return marks.slice(1).map((end, i) => pattern.slice(marks[+i] + 1, end));
}

function expandRange(text: string): string[] | undefined {
  const range = /^(?:(-?\d+)\.\.(-?\d+)|([a-z])\.\.([a-z]))(?:\.\.-?(\d+))?$/i.exec(text);
  if (!range) return undefined;
  const letters = range[3] !== undefined;
  const first = letters ? range[3].charCodeAt(0) : Number(range[1]);
  const last = letters ? range[4].charCodeAt(0) : Number(range[2]);
  const width = /(?:^|\.)-?0\d/.test(text) && !letters ? Math.max(range[1].length, range[2].length) : 0;
  const step = (Number(range[5]) || 1) * (first <= last ? 1 : -1);
  const items: string[] = [];
  for (let n = first; (last - n) * step >= 0; n += step) items.push(letters ? String.fromCharCode(n) : String(n).padStart(width, "0"));
  return items;
}

function expandBraces(pattern: string): string[] {
  for (let open = pattern.indexOf("{"); open >= 0; open = pattern.indexOf("{", open + 1)) {
    const marks = bracketed(pattern, open, "}", ",");
    const choices = marks && (marks.length > 2 ? between(pattern, marks) : expandRange(between(pattern, marks)[0]));
    if (choices) return choices.flatMap((choice) => expandBraces(pattern.slice(0, open) + choice + pattern.slice(marks.at(-1)! + 1)));
  }
  return [pattern];
}

function translate(glob: string): string {
  let source = "";
  for (let i = 0; i < glob.length; i++) {
    const c = glob.charAt(i);
    const marks = "?*+@!".includes(c) && glob.charAt(i + 1) === "(" ? bracketed(glob, i + 1, ")", "|") : undefined;
    const set = c === "[" ? /^\[([!^]?)(\]?(?:\[:\w+:\]|[^\]])*)\]/.exec(glob.slice(i)) : null;
    if (marks) {
      const choices = `(?:${between(glob, marks).map(translate).join("|")})`;
      i = marks.at(-1)!;
      source += c === "!" ? `(?!${choices}${translate(glob.slice(i + 1))}$).*` : choices + (c === "@" ? "" : c);
    } else if (set && set[2] !== "") {
      source += `[${set[1] ? "^" : ""}${set[2].replace(/\[:(\w+):\]|[[\]^]/g, (bracket, name) => (name ? namedClass(name) : "\\" + bracket))}]`;
      i += set[0].length - 1;
    } else if (c === "*") {
      if (!source.endsWith(".*") || source.endsWith("\\.*")) source += ".*";
    } else {
      source += c === "?" ? "." : "\\^$.+()[]{}|".includes(c) ? "\\" + c : c;
    }
  }
  return source;
}

function namedClass(name: string): string {
  switch (name) {
    case "alnum": return "a-zA-Z\\d";
    case "alpha": return "a-zA-Z";
    case "digit": return "\\d";
    case "lower": return "a-z";
    case "upper": return "A-Z";
    case "space": return "\\s";
    case "blank": return " \\t";
    case "word": return "\\w";
    case "xdigit": return "a-fA-F\\d";
    default: return "";
  }
}

function compileSegment(glob: string): Segment {
  if (glob === "**" || !/[*?[(]/.test(glob)) return glob;
  return new RegExp(`^(?!\\.\\.?$)${glob.startsWith(".") ? "" : "(?!\\.)"}(?=.)${translate(glob)}$`, "s");
}

/** Splits a path or pattern, and applies the "." and ".." segments that follow plain ones. */
function split(path: string): string[] {
  const kept: string[] = [];
  for (const name of path.split(/\/+/)) {
    const last = kept.at(-1);
    if (name === ".." && last && last !== ".." && last !== "." && last !== "**") kept.pop();
    else if (name !== "." || last === undefined) kept.push(name);
  }
  return kept;
}

/** Compiles a pattern into a list of segments for each of its alternatives. */
export function compilePattern(pattern: string): Segment[][] {
  return expandBraces(pattern.replaceAll("\\", "/")).map((choice) => split(choice).map(compileSegment));
}

export function matchesSegment(name: string, segment: Segment): boolean {
  return typeof segment === "string" ? name === segment : segment.test(name);
}

function matchesFrom(names: string[], i: number, segments: Segment[], j: number): boolean {
  for (; j < segments.length && segments[+j] !== "**"; i++, j++) {
    if (i === names.length || !matchesSegment(names[+i], segments[+j])) return false;
  }
  if (j === segments.length) return i === names.length || (i === names.length - 1 && names[+i] === "");
  if (j === segments.length - 1) return i < names.length && !names.slice(i).some((name) => name.startsWith("."));
  for (; i < names.length; i++) {
    if (matchesFrom(names, i, segments, j + 1)) return true;
    if (names[+i].startsWith(".")) break;
  }
  return false;
}

export function matchesCompiled(path: string, alternatives: Segment[][]): boolean {
  const names = split(path);
  return alternatives.some((segments) => matchesFrom(names, 0, segments, 0));
}

let lastPattern: string | undefined;
let lastCompiled: Segment[][] | undefined;

export function matchesPattern(path: string, pattern: string): boolean {
  if (pattern !== lastPattern) {
    lastCompiled = compilePattern(pattern);
    lastPattern = pattern;
  }
  return matchesCompiled(path, lastCompiled!);
}
