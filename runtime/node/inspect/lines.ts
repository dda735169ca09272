// How the entries of an object are set out: on one line, one to a line, or in columns.

import type { Context } from "./context.ts";

/** The entries on one line, if they fit after so many columns. */
function asLine(context: Context, entries: string[], start: number, base: string): string | undefined {
  let length = entries.length + start;
  if (length + entries.length > context.breakLength) return undefined;
  for (let i = 0; i < entries.length; i++) {
    length += (context.colors ? $stripControls(entries[i]) : entries[i]).length;
    if (length > context.breakLength) return undefined;
  }
  const line = entries.join(", ");
  const mayHoldBreaks = context.compact === true && context.breakLength !== Infinity;
  return base.includes("\n") || (!mayHoldBreaks && line.includes("\n")) ? undefined : line;
}

const separatorWidth = 2;

/** How many columns make a list's entries roughly square, given that a character is 2.5 times as high as wide. */
function countColumns(context: Context, widths: number[], all: number): number {
  let total = 0;
  let widest = 0;
  for (let i = 0; i < widths.length; i++) {
    total += widths[i] + separatorWidth;
    widest = Math.max(widest, widths[i]);
  }
  const cell = widest + separatorWidth;
  if (cell * 3 + context.indentation >= context.breakLength || (total / cell <= 5 && widest > 6)) return 1;
  const biased = Math.max(cell - 3 - Math.sqrt(cell - total / all), 1);
  return Math.min(
    Math.round(Math.sqrt(2.5 * biased * widths.length) / biased),
    Math.floor((context.breakLength - context.indentation) / cell),
    (context.compact as number) * 4,
    15,
  );
}

function isNumeric(list: any, count: number): boolean {
  for (let i = 0; i < count; i++) {
    if (typeof list[i] !== "number" && typeof list[i] !== "bigint") return false;
  }
  return true;
}

/** Joins short entries into rows, with numbers aligned to the right. Returns the entries if it is not worth it. */
function intoRows(context: Context, entries: string[], list: object): string[] {
  const count = entries.length - (context.maxArrayLength < entries.length ? 1 : 0);
  const widths: number[] = [];
  for (let i = 0; i < count; i++) widths.push($displayWidth(entries[i], context.colors));
  const columns = countColumns(context, widths, entries.length);
  if (!(columns > 1)) return entries;
  const columnWidths: number[] = [];
  for (let column = 0; column < columns; column++) {
    let width = 0;
    for (let i = column; i < count; i += columns) width = Math.max(width, widths[i | 0]);
    columnWidths.push(width);
  }
  const toRight = isNumeric(list, entries.length);
  const rows: string[] = [];
  for (let first = 0; first < count; first += columns) {
    const last = Math.min(first + columns, count) - 1;
    let row = "";
    for (let i = first; i <= last; i++) {
      const padding = " ".repeat(columnWidths[(i - first) | 0] - widths[i | 0]);
      if (toRight) row += i < last ? `${padding}${entries[i | 0]}, ` : padding + entries[i | 0];
      else row += i < last ? `${entries[i | 0]}, ${padding}` : entries[i | 0];
    }
    rows.push(row);
  }
  if (count < entries.length) rows.push(entries[count | 0]);
  return rows;
}

/** The layout of `compact: true`. */
function arrangeTightly(context: Context, entries: string[], base: string, open: string, close: string): string {
  const head = base === "" ? open : `${open} ${base}`;
  const line = asLine(context, entries, 0, base);
  if (line !== undefined) return `${head} ${line} ${close}`;
  const newline = `\n${" ".repeat(context.indentation + 2)}`;
  return `${head}${head.length === 1 ? " " : newline}${entries.join(`,${newline}`)} ${close}`;
}

/** Puts entries between brackets, after a base such as `[Function: f]`. A list is given if they are its elements. */
export function arrange(context: Context, entries: string[], base: string, open: string, close: string, level: number, list?: object): string {
  const { compact } = context;
  if (compact === true) return arrangeTightly(context, entries, base, open, close);
  const head = base === "" ? open : `${base} ${open}`;
  if (typeof compact === "number" && compact >= 1) {
    const count = entries.length;
    if (list !== undefined && count > 6) entries = intoRows(context, entries, list);
    const start = count + context.indentation + open.length + base.length + 10;
    const line = context.lastLevel - level < compact && entries.length === count ? asLine(context, entries, start, base) : undefined;
    if (line !== undefined) return `${head} ${line} ${close}`;
  }
  const newline = `\n${" ".repeat(context.indentation)}`;
  return `${head}${newline}  ${entries.join(`,${newline}  `)}${newline}${close}`;
}
