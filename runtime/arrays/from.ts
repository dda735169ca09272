// Array.from, and the steps that it shares with the typed arrays.

export type Mapper = (value: any, index: number) => unknown;

/** Something to iterate that calls `method` on `source` without a second visible read of it. */
export function iterableOf(source: any, method: () => Iterator<any>): Iterable<any> {
  return $hasPlainIterator(source) ? source : { [Symbol.iterator]: () => $call(method, source) };
}

//quince:method Array.from 1
export function from(this: unknown, source: any, f?: Mapper, thisArg?: unknown): unknown[] {
  if (f !== undefined) $requireCallable(f);
  const plain = this === Array || !$isConstructor(this);
  const method = $iteratorMethod(source, "%Array%.from");
  let result: unknown[];
  let count = 0;
  if (method !== undefined) {
    const iterable = iterableOf(source, method);
    if (plain && f === undefined) return [...iterable];
    result = plain ? [] : new (this as ArrayConstructor)();
    for (const value of iterable) {
      $defineElement(result, count, f === undefined ? value : $call(f, thisArg, value, count));
      count++;
    }
  } else {
    const o = $toObject(source);
    const length = $lengthOf(o);
    if (plain) requireLength(length);
    result = plain ? [] : new (this as ArrayConstructor)(length);
    for (; count < length; count++) {
      $defineElement(result, count, f === undefined ? o[count] : $call(f, thisArg, o[count], count));
    }
  }
  if (!plain) result.length = count;
  return result;
}

/** It makes no array, since the analysis would take those of all its callers for one. */
export function requireLength(length: number): void {
  if (length > 0xffffffff) throw new RangeError("Invalid array length");
}
