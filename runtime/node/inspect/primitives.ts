// The text of primitive values.

import { type Context, plural } from "./context.ts";

export function groupDigits(digits: string): string {
  const start = digits.startsWith("-") ? 1 : 0;
  let groups = "";
  let end = digits.length;
  for (; end > start + 3; end -= 3) groups = `_${digits.slice(end - 3, end)}${groups}`;
  return digits.slice(0, end) + groups;
}

export function numberText(value: number, separate: boolean): string {
  if (value === 0) return 1 / value < 0 ? "-0" : "0";
  const text = `${value}`;
  if (!separate || !Number.isFinite(value) || text.includes("e")) return text;
  const point = text.indexOf(".");
  if (point < 0) return groupDigits(text);
  let grouped = groupDigits(text.slice(0, point)) + text.slice(point, point + 4);
  for (let at = point + 4; at < text.length; at += 3) grouped += `_${text.slice(at, at + 3)}`;
  return grouped;
}

export function bigIntText(value: bigint, separate: boolean): string {
  return `${separate ? groupDigits(`${value}`) : value}n`;
}

const shortestBroken = 17;

function showString(context: Context, value: string): string {
  let trailer = "";
  if (value.length > context.maxStringLength) {
    trailer = `... ${plural(value.length - context.maxStringLength, "more character")}`;
    value = value.slice(0, context.maxStringLength);
  }
  let text = "";
  let start = 0;
  if (context.compact !== true && value.length >= shortestBroken && value.length > context.breakLength - context.indentation - 4) {
    for (let end = value.indexOf("\n") + 1; end > 0 && end < value.length; end = value.indexOf("\n", start) + 1) {
      text += `${context.stylize($quoteText(value.slice(start, end)), "string")} +\n${" ".repeat(context.indentation + 2)}`;
      start = end;
    }
  }
  return text + context.stylize($quoteText(start === 0 ? value : value.slice(start)), "string") + trailer;
}

export function showPrimitive(context: Context, value: unknown): string {
  if (typeof value === "string") return showString(context, value);
  if (typeof value === "number") return context.stylize(numberText(value, context.numericSeparator), "number");
  if (typeof value === "bigint") return context.stylize(bigIntText(value, context.numericSeparator), "bigint");
  return context.stylize(String(value), value === null ? "null" : typeof value);
}
