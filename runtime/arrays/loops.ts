// The loops that arrays and typed arrays share. An array's skip the indices that it lacks; a typed
// array's, which pass `dense`, read those as undefined.
//
// The compiler copies this folder's TypeScript into programs, and relies on two rules in all of it: every
// index is below a length that its list has had, and arithmetic is done on indices only.

export type List = { [index: number]: any };
export type Visitor = (value: any, index: number, list: any) => any;
export type Reducer = (total: any, value: any, index: number, list: any) => any;

export function visitAll(o: List, length: number, dense: boolean, f: Visitor, thisArg: unknown): void {
  $requireCallable(f);
  for (let i = 0; i < length; i++) {
    if (dense || i in o) $call(f, thisArg, o[i], i, o);
  }
}

/** Whether `f` gives a result of the wanted truthiness for some element. */
export function anyGives(wanted: boolean, o: List, length: number, dense: boolean, f: Visitor, thisArg: unknown): boolean {
  $requireCallable(f);
  for (let i = 0; i < length; i++) {
    if ((dense || i in o) && !$call(f, thisArg, o[i], i, o) !== wanted) return true;
  }
  return false;
}

/** The first element that passes, or its index. */
export function firstPassing(givesIndex: boolean, o: List, length: number, f: Visitor, thisArg: unknown): any {
  $requireCallable(f);
  for (let i = 0; i < length; i++) {
    const value = o[i];
    if ($call(f, thisArg, value, i, o)) return givesIndex ? i : value;
  }
  return givesIndex ? -1 : undefined;
}

/** The last element that passes, or its index. */
export function lastPassing(givesIndex: boolean, o: List, length: number, f: Visitor, thisArg: unknown): any {
  $requireCallable(f);
  for (let i = length - 1; i >= 0; i--) {
    const value = o[i];
    if ($call(f, thisArg, value, i, o)) return givesIndex ? i : value;
  }
  return givesIndex ? -1 : undefined;
}

const noStart = "Reduce of empty array with no initial value";

export function foldLeft(o: List, length: number, dense: boolean, f: Reducer, hasStart: boolean, total: any): any {
  $requireCallable(f);
  let i = 0;
  if (!hasStart) {
    while (i < length && !(dense || i in o)) i++;
    if (i >= length) throw new TypeError(noStart);
    total = o[i++];
  }
  for (; i < length; i++) {
    if (dense || i in o) total = f(total, o[i], i, o);
  }
  return total;
}

export function foldRight(o: List, length: number, dense: boolean, f: Reducer, hasStart: boolean, total: any): any {
  $requireCallable(f);
  let i = length - 1;
  if (!hasStart) {
    while (i >= 0 && !(dense || i in o)) i--;
    if (i < 0) throw new TypeError(noStart);
    total = o[i--];
  }
  for (; i >= 0; i--) {
    if (dense || i in o) total = f(total, o[i], i, o);
  }
  return total;
}
