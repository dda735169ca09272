// Array.fromAsync (ECMA-262 23.1.2.2).

import { requireLength } from "./from.ts";
import type { Mapper } from "./from.ts";

//quince:method Array.fromAsync 1
export function fromAsync(this: unknown, source: unknown, f?: Mapper, thisArg?: unknown): Promise<unknown[]> {
  return collect($isConstructor(this) ? this : undefined, source, f, thisArg);
}

function optionalMethod(method: unknown): (() => any) | undefined {
  if (method === undefined || method === null) return undefined;
  $requireCallable(method);
  return method;
}

/** Something for `for await` to iterate that reads nothing more of `source`, or undefined if that is not iterable. */
function asyncIterableOf(source: any): any {
  const asyncMethod = optionalMethod(source[Symbol.asyncIterator]);
  if (asyncMethod !== undefined) return { [Symbol.asyncIterator]: () => $call(asyncMethod, source) };
  const method = optionalMethod(source[Symbol.iterator]);
  return method && { __proto__: null, [Symbol.iterator]: () => $call(method, source) };
}

async function collect(Class: any, source: unknown, f: Mapper | undefined, thisArg: unknown): Promise<unknown[]> {
  if (f !== undefined) $requireCallable(f);
  const values = asyncIterableOf(source);
  let result: unknown[];
  let count = 0;
  if (values !== undefined) {
    result = Class === undefined ? [] : new Class();
    for await (const value of values) {
      $defineElement(result, count, f === undefined ? value : await $call(f, thisArg, value, count));
      count++;
    }
  } else {
    const o = $toObject(source);
    const length = $lengthOf(o);
    if (Class === undefined) requireLength(length);
    result = Class === undefined ? [] : new Class(length);
    for (; count < length; count++) {
      const value = await o[count];
      $defineElement(result, count, f === undefined ? value : await $call(f, thisArg, value, count));
    }
  }
  result.length = count;
  return result;
}
