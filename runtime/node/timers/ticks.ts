import { validateFunction } from "../validate.ts";

//quince:method queueMicrotask 1 attrs=wec
export function queueMicrotask(callback: () => void): void {
  validateFunction(callback, "callback");
  $enqueueMicrotask(callback);
}

//quince:method process.nextTick 1 attrs=wec
export function nextTick(callback: (...args: unknown[]) => void, ...args: unknown[]): void {
  validateFunction(callback, "callback");
  $nextTick(args.length === 0 ? callback : () => $apply(callback, undefined, args));
}
