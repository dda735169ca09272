// The methods of Array.prototype that call back into a program.

import { anyGives, firstPassing, foldLeft, foldRight, lastPassing, visitAll } from "./loops.ts";
import type { Reducer, Visitor } from "./loops.ts";

//quince:method Array.prototype.forEach 1
export function forEach(this: unknown, f: Visitor, thisArg?: unknown): void {
  const o = $toObject(this, "Array.prototype.forEach");
  visitAll(o, $lengthOf(o), false, f, thisArg);
}

//quince:method Array.prototype.every 1
export function every(this: unknown, f: Visitor, thisArg?: unknown): boolean {
  const o = $toObject(this, "Array.prototype.every");
  return !anyGives(false, o, $lengthOf(o), false, f, thisArg);
}

//quince:method Array.prototype.some 1
export function some(this: unknown, f: Visitor, thisArg?: unknown): boolean {
  const o = $toObject(this, "Array.prototype.some");
  return anyGives(true, o, $lengthOf(o), false, f, thisArg);
}

//quince:method Array.prototype.find 1
export function find(this: unknown, f: Visitor, thisArg?: unknown): any {
  const o = $toObject(this, "Array.prototype.find");
  return firstPassing(false, o, $lengthOf(o), f, thisArg);
}

//quince:method Array.prototype.findIndex 1
export function findIndex(this: unknown, f: Visitor, thisArg?: unknown): number {
  const o = $toObject(this, "Array.prototype.findIndex");
  return firstPassing(true, o, $lengthOf(o), f, thisArg);
}

//quince:method Array.prototype.findLast 1
export function findLast(this: unknown, f: Visitor, thisArg?: unknown): any {
  const o = $toObject(this, "Array.prototype.findLast");
  return lastPassing(false, o, $lengthOf(o), f, thisArg);
}

//quince:method Array.prototype.findLastIndex 1
export function findLastIndex(this: unknown, f: Visitor, thisArg?: unknown): number {
  const o = $toObject(this, "Array.prototype.findLastIndex");
  return lastPassing(true, o, $lengthOf(o), f, thisArg);
}

//quince:method Array.prototype.reduce 1
export function reduce(this: unknown, f: Reducer, start?: unknown): any {
  const o = $toObject(this, "Array.prototype.reduce");
  return foldLeft(o, $lengthOf(o), false, f, arguments.length > 1, start);
}

//quince:method Array.prototype.reduceRight 1
export function reduceRight(this: unknown, f: Reducer, start?: unknown): any {
  const o = $toObject(this, "Array.prototype.reduceRight");
  return foldRight(o, $lengthOf(o), false, f, arguments.length > 1, start);
}

//quince:method Array.prototype.map 1
export function map(this: unknown, f: Visitor, thisArg?: unknown): unknown[] {
  const o = $toObject(this, "Array.prototype.map");
  const length = $lengthOf(o);
  $requireCallable(f);
  const result = $speciesCreate(o, length);
  for (let i = 0; i < length; i++) {
    if (i in o) $defineElement(result, i, $call(f, thisArg, o[i], i, o));
  }
  return result;
}

//quince:method Array.prototype.filter 1
export function filter(this: unknown, f: Visitor, thisArg?: unknown): unknown[] {
  const o = $toObject(this, "Array.prototype.filter");
  const length = $lengthOf(o);
  $requireCallable(f);
  const result = $speciesCreate(o, 0);
  let count = 0;
  for (let i = 0; i < length; i++) {
    if (i in o) {
      const value = o[i];
      if ($call(f, thisArg, value, i, o)) $defineElement(result, count++, value);
    }
  }
  return result;
}

//quince:method Array.prototype.flatMap 1
export function flatMap(this: unknown, f: Visitor, thisArg?: unknown): unknown[] {
  const o = $toObject(this);
  const length = $lengthOf(o);
  $requireCallable(f);
  const result = $speciesCreate(o, 0);
  let count = 0;
  for (let i = 0; i < length; i++) {
    if (!(i in o)) continue;
    const part = $call(f, thisArg, o[i], i, o);
    if (!Array.isArray(part)) {
      $defineElement(result, count++, part);
      continue;
    }
    const partLength = $lengthOf(part);
    for (let j = 0; j < partLength; j++) {
      if (j in part) $defineElement(result, count++, part[j]);
    }
  }
  return result;
}
