// Array.prototype.sort and toSorted (ECMA-262 23.1.3.30). They sort a private copy, so a comparator
// may do what it likes to the array.

import { requireLength } from "./from.ts";
import { mergeSort } from "./merge.ts";
import type { Comparator } from "./merge.ts";

function compareAsText(a: unknown, b: unknown): number {
  return `${a}` < `${b}` ? -1 : 0;
}

function sortValues(values: unknown[], count: number, compare: Comparator | undefined): void {
  if (count < 2) return;
  if (compare === undefined) {
    if (!$sortPrimitives(values)) mergeSort(values, count, compareAsText);
  } else if (!$sortNumbers(values, compare)) {
    mergeSort(values, count, compare);
  }
}

//quince:method Array.prototype.sort 1
export function sort(this: unknown, compare?: Comparator): unknown {
  $requireComparator(compare);
  const o = $toObject(this);
  const length = $lengthOf(o);
  const values: unknown[] = [];
  let count = 0;
  let undefineds = 0;
  for (let i = 0; i < length; i++) {
    if (!(i in o)) continue;
    const value = o[i];
    if (value === undefined) undefineds++;
    else $defineElement(values, count++, value);
  }
  sortValues(values, count, compare);
  for (let i = 0; i < count; i++) o[i] = values[i];
  for (let i = 0; i < undefineds; i++) o[count + i] = undefined;
  if (count + undefineds < length) $deleteElements(o, count + undefineds, length);
  return o;
}

//quince:method Array.prototype.toSorted 1
export function toSorted(this: unknown, compare?: Comparator): unknown[] {
  $requireComparator(compare);
  const o = $toObject(this);
  const length = $lengthOf(o);
  requireLength(length);
  const values: any[] = [];
  let count = 0;
  for (let i = 0; i < length; i++) {
    const value = o[i];
    if (value !== undefined) $defineElement(values, count++, value);
  }
  sortValues(values, count, compare);
  for (; count < length; count++) $defineElement(values, count, undefined);
  return values;
}
