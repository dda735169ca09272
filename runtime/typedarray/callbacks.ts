// The methods of typed arrays that call back into a program.

import type { Mapper } from "../arrays/from.ts";
import { anyGives, firstPassing, foldLeft, foldRight, lastPassing, visitAll } from "../arrays/loops.ts";
import type { List, Reducer, Visitor } from "../arrays/loops.ts";
import type { Comparator } from "../arrays/merge.ts";

//quince:method %TypedArray%.prototype.forEach 1
export function forEach(this: List, f: Visitor, thisArg?: unknown): void {
  visitAll(this, $typedLength(this, "forEach"), true, f, thisArg);
}

//quince:method %TypedArray%.prototype.every 1
export function every(this: List, f: Visitor, thisArg?: unknown): boolean {
  return !anyGives(false, this, $typedLength(this, "every"), true, f, thisArg);
}

//quince:method %TypedArray%.prototype.some 1
export function some(this: List, f: Visitor, thisArg?: unknown): boolean {
  return anyGives(true, this, $typedLength(this, "some"), true, f, thisArg);
}

//quince:method %TypedArray%.prototype.find 1
export function find(this: List, f: Visitor, thisArg?: unknown): any {
  return firstPassing(false, this, $typedLength(this, "find"), f, thisArg);
}

//quince:method %TypedArray%.prototype.findIndex 1
export function findIndex(this: List, f: Visitor, thisArg?: unknown): number {
  return firstPassing(true, this, $typedLength(this, "findIndex"), f, thisArg);
}

//quince:method %TypedArray%.prototype.findLast 1
export function findLast(this: List, f: Visitor, thisArg?: unknown): any {
  return lastPassing(false, this, $typedLength(this, "findLast"), f, thisArg);
}

//quince:method %TypedArray%.prototype.findLastIndex 1
export function findLastIndex(this: List, f: Visitor, thisArg?: unknown): number {
  return lastPassing(true, this, $typedLength(this, "findLastIndex"), f, thisArg);
}

//quince:method %TypedArray%.prototype.reduce 1
export function reduce(this: List, f: Reducer, start?: unknown): any {
  return foldLeft(this, $typedLength(this, "reduce"), true, f, arguments.length > 1, start);
}

//quince:method %TypedArray%.prototype.reduceRight 1
export function reduceRight(this: List, f: Reducer, start?: unknown): any {
  return foldRight(this, $typedLength(this, "reduceRight"), true, f, arguments.length > 1, start);
}

//quince:method %TypedArray%.prototype.map 1
export function map(this: List, f: Visitor, thisArg?: unknown): List {
  const length = $typedLength(this, "map");
  $requireCallable(f);
  const result = $typedSpeciesCreate(this, length, "map");
  for (let i = 0; i < length; i++) result[i] = $call(f, thisArg, this[i], i, this);
  return result;
}

//quince:method %TypedArray%.prototype.filter 1
export function filter(this: List, f: Visitor, thisArg?: unknown): List {
  const length = $typedLength(this, "filter");
  $requireCallable(f);
  const kept: unknown[] = [];
  let count = 0;
  for (let i = 0; i < length; i++) {
    const value = this[i];
    if ($call(f, thisArg, value, i, this)) $defineElement(kept, count++, value);
  }
  const result = $typedSpeciesCreate(this, count, "filter");
  $typedAssign(result, kept, count);
  return result;
}

/** V8's merge sort for typed arrays, into a range of `to`. `from`, which it spoils, starts as a copy. */
function mergeSort(from: List, to: List, start: number, end: number, compare: Comparator): void {
  const middle = (start + end) >>> 1;
  if (middle - start > 1) mergeSort(to, from, start, middle, compare);
  if (end - middle > 1) mergeSort(to, from, middle, end, compare);
  let left = start;
  let right = middle;
  while (left < middle && right < end) to[start++] = +compare(from[left], from[right]) > 0 ? from[right++] : from[left++];
  while (left < middle) to[start++] = from[left++];
  while (right < end) to[start++] = from[right++];
}

function sortInPlace(array: List, length: number, compare: Comparator | undefined): List {
  if (compare === undefined) {
    $typedSort(array);
  } else if (length > 1) {
    const sorted = $typedClone(array);
    mergeSort($typedClone(array), sorted, 0, length, compare);
    $typedAssign(array, sorted, length);
  }
  return array;
}

//quince:method %TypedArray%.prototype.sort 1
export function sort(this: List, compare?: Comparator): List {
  $requireComparator(compare);
  return sortInPlace(this, $typedLength(this, "sort"), compare);
}

//quince:method %TypedArray%.prototype.toSorted 1
export function toSorted(this: List, compare?: Comparator): List {
  $requireComparator(compare);
  const length = $typedLength(this, "toSorted");
  return sortInPlace($typedClone(this), length, compare);
}

//quince:method %TypedArray%.from 1
export function from(this: unknown, source: unknown, f?: Mapper, thisArg?: unknown): List {
  const list = $typedListOf(this, source, f);
  const length = $lengthOf(list);
  const result = $typedCreate(this, length);
  if (f === undefined) $typedAssign(result, list, length);
  else for (let i = 0; i < length; i++) result[i] = $call(f, thisArg, list[i], i);
  return result;
}
