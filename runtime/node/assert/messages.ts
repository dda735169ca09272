// The messages of failed comparisons.

import { inspectWith } from "../inspect/show.ts";
import { difference, type Edit } from "../util/difference.ts";
import { isObject } from "../util/equality.ts";

function spellOut(value: unknown): string {
  const options = { compact: false, customInspect: false, depth: 1000, maxArrayLength: Infinity, showHidden: false, showProxy: false };
  return inspectWith(value, { ...options, breakLength: Infinity, sorted: true, getters: true });
}

const contextLines = 5;
const shortestPair = 12;
const mostLines = 50;
const screenWidth = 80;

/** Lists edits, with the middle of long runs of common lines left out. */
function listEdits(edits: Edit[]): { text: string; skipped: boolean } {
  let text = "";
  let skipped = false;
  let common: string[] = [];
  const flush = (): void => {
    text += common.join("");
    common = [];
  };
  for (const [side, line] of edits) {
    if (side === 0) {
      common.push(`\n  ${line}`);
      continue;
    }
    if (common.length > contextLines + 2) {
      common.splice(contextLines, common.length - contextLines - 1, "\n...");
      skipped = true;
    }
    flush();
    text += `\n${side > 0 ? "+" : "-"} ${line}`;
  }
  common = common.slice(0, contextLines);
  flush();
  return { text: text.trimEnd(), skipped };
}

function pointerLine(a: string, b: string): string {
  let at = 0;
  while (at < a.length && a.charAt(at) === b.charAt(at)) at++;
  return a.length + b.length <= screenWidth && at >= 3 && at < a.length ? `\n${" ".repeat(at + 2)}^` : "";
}

function heading(operator: string, actual: unknown, expected: unknown): string {
  if (operator === "partialDeepStrictEqual") return "Expected values to be partially and strictly deep-equal:";
  if (operator === "deepStrictEqual") return "Expected values to be strictly deep-equal:";
  const areAlike = (isObject(actual) && isObject(expected)) || (typeof actual === "function" && typeof expected === "function");
  return areAlike ? 'Expected "actual" to be reference-equal to "expected":' : "Expected values to be strictly equal:";
}

export function hasDiff(operator: unknown): boolean {
  return operator === "strictEqual" || operator === "deepStrictEqual" || operator === "partialDeepStrictEqual";
}

export function diffMessage(actual: unknown, expected: unknown, operator: string, own: string, isFull: boolean): string {
  const a = spellOut(actual);
  const b = spellOut(expected);
  const title = own || heading(operator, actual, expected);
  const lines = a.split("\n");
  const others = b.split("\n");
  if (lines.length === 1 && others.length === 1 && !(isObject(actual) && isObject(expected))) {
    const quotes = (typeof actual === "string" ? 2 : 0) + (typeof expected === "string" ? 2 : 0);
    if (a.length + b.length - quotes <= shortestPair && (actual !== 0 || expected !== 0)) return `${title}\n\n${a} !== ${b}\n`;
    return `${title}\n+ actual - expected\n\n+ ${a}\n- ${b}${pointerLine(a, b)}\n`;
  }
  if (a === b) {
    const body = lines.length > mostLines && !isFull ? `\n... Skipped lines\n${lines.slice(0, mostLines).join("\n")}\n...}` : `\n${a}`;
    return `${own || "Values have same structure but are not reference-equal:"}\n${body}\n`;
  }
  const { text, skipped } = listEdits(difference(lines, others, isObject(actual)));
  return `${title}\n+ actual - expected${skipped ? "\n... Skipped lines" : ""}\n${text}\n`;
}

function sameMessage(actual: unknown, operator: string, isFull: boolean): string {
  let title = 'Expected "actual" not to be strictly deep-equal to:';
  if (operator === "notStrictEqual") {
    title = isObject(actual) || typeof actual === "function" ? 'Expected "actual" not to be reference-equal to "expected":' : 'Expected "actual" to be strictly unequal to:';
  }
  const lines = spellOut(actual).split("\n");
  if (lines.length > mostLines && !isFull) lines.splice(mostLines - 4, Infinity, "...");
  return lines.length > 1 ? `${title}\n\n${lines.join("\n")}\n` : `${title}${lines[0].length > 5 ? "\n\n" : " "}${lines[0]}`;
}

export function generatedMessage(actual: unknown, expected: unknown, operator: string, isFull: boolean): string {
  if (hasDiff(operator)) return diffMessage(actual, expected, operator, "", isFull);
  if (operator === "notStrictEqual" || operator === "notDeepStrictEqual") return sameMessage(actual, operator, isFull);
  const cut = (text: string, most: number): string => (text.length > most && !isFull ? `${text.slice(0, most - 3)}...` : text);
  const whole = spellOut(actual);
  const other = spellOut(expected);
  if (operator === "notDeepEqual" && whole === other) return cut(`Expected "actual" not to be loosely deep-equal to:\n\n${whole}`, 1024);
  const a = cut(whole, 512);
  const b = cut(other, 512);
  if (operator === "deepEqual") return `Expected values to be loosely deep-equal:\n\n${a}\n\nshould loosely deep-equal\n\n${b}`;
  if (operator === "notDeepEqual") return `Expected values not to be loosely deep-equal:\n\n${a}\n\nshould not loosely deep-equal\n\n${b}`;
  return `${a} ${operator} ${b}`;
}
