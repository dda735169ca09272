// console.table.

import { inspectWith } from "../node/inspect/show.ts";
import { validateArray } from "../node/validate.ts";
import type { Printer } from "./methods.ts";

type Column = [heading: string, cells: (string | undefined)[]];

function draw(columns: Column[]): string {
  const widths = columns.map(([heading, cells]) => cells.reduce((most: number, cell) => Math.max(most, $displayWidth(cell ?? "", true)), $displayWidth(heading, true)));
  const rule = (left: string, middle: string, right: string) => left + widths.map((width) => "─".repeat(width + 2)).join(middle) + right;
  const row = (cells: string[]) => `│ ${cells.map((cell, i) => cell + " ".repeat(widths[i] - $displayWidth(cell, true))).join(" │ ")} │`;
  const lines = [rule("┌", "┬", "┐"), row(columns.map((column) => column[0])), rule("├", "┼", "┤")];
  for (let i = 0; i < columns[0][1].length; i++) lines.push(row(columns.map((column) => column[1][i] ?? "")));
  lines.push(rule("└", "┴", "┘"));
  return lines.join("\n");
}

function isObject(value: unknown): value is Record<string, unknown> {
  return (typeof value === "object" && value !== null) || typeof value === "function";
}

function collectionColumns(data: object, hasKeys: boolean, cell: (value: unknown) => string): Column[] {
  const items = $peekEntries(data, Infinity).map((item) => cell(item));
  const values = hasKeys ? items.filter((_, i) => i % 2 === 1) : items;
  const columns: Column[] = [["(iteration index)", values.map((_, i) => cell(i))], ["Values", values]];
  if (hasKeys) columns.splice(1, 0, ["Key", items.filter((_, i) => i % 2 === 0)]);
  return columns;
}

function objectColumns(data: Record<string, unknown>, wanted: string[] | undefined, cell: (value: unknown) => string): Column[] {
  const indices = Object.keys(data);
  const byKey: Record<string, string[]> = Object.create(null);
  const primitives: string[] = [];
  indices.forEach((index, i) => {
    const item = data[index];
    if (wanted === undefined && !isObject(item)) {
      primitives[i] = cell(item);
      return;
    }
    for (const key of wanted ?? Object.keys(item as object)) {
      (byKey[key] ??= [])[i] = isObject(item) && Object.hasOwn(item, key) ? cell(item[key]) : "";
    }
  });
  const columns: Column[] = [["(index)", indices], ...Object.entries(byKey)];
  if (primitives.length > 0) columns.push(["Values", primitives]);
  return columns;
}

export function table(printer: Printer, options: object | undefined, data: unknown, wanted: unknown): void {
  if (wanted !== undefined) validateArray(wanted, "properties");
  if (typeof data !== "object" || data === null) return printer.log(data);
  const cell = (value: unknown): string => {
    const isLarge = typeof value === "object" && value !== null && !Array.isArray(value) && !ArrayBuffer.isView(value) && Object.keys(value).length > 2;
    return inspectWith(value, { depth: isLarge ? -1 : 0, maxArrayLength: 3, breakLength: Infinity, ...options });
  };
  const sort = $sortOf(data);
  const iterated = $iteratedClass(data);
  const hasKeys = sort === "a map" || (iterated === "Map" && $yieldsPairs(data));
  const isCollection = hasKeys || sort === "a set" || iterated !== undefined;
  printer.log(draw(isCollection ? collectionColumns(data, hasKeys, cell) : objectColumns(data as never, wanted, cell)));
}
