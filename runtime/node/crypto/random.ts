// Random values from the system's generator.

import type { Buffer } from "../buffer/buffer.ts";
import { invalidArgType, outOfRange } from "../errors.ts";
import { callBack, takeCallback } from "../fs/deferred.ts";
import { validateFunction, validateNumber, validateObject } from "../validate.ts";
import { viewOf } from "./digests.ts";

function byteCount(count: unknown, name: string, unit: number, limit: number): number {
  validateNumber(count, name);
  if (!(count >= 0 && count * unit <= limit)) throw outOfRange(name, `>= 0 && <= ${limit}`, count * unit);
  return Math.floor(count * unit);
}

//quince:method %modules%.crypto.randomBytes 2 attrs=wec
export function randomBytes(size: unknown, callback?: unknown): Buffer | void {
  const bytes = $newBuffer(byteCount(size, "size", 1, 2 ** 31 - 1));
  $fillRandom(bytes, 0, bytes.length);
  if (callback === undefined) return bytes;
  validateFunction(callback, "callback");
  $later(() => callback(null, bytes));
}

//quince:method %modules%.crypto.randomFillSync 1 attrs=wec
export function randomFillSync(target: any, offset: unknown = 0, size?: unknown): unknown {
  const view = viewOf(target);
  if (!view) throw invalidArgType("buf", ["ArrayBuffer", "ArrayBufferView"], target);
  const unit = target.BYTES_PER_ELEMENT ?? 1;
  const start = byteCount(offset, "offset", unit, view.byteLength);
  const length = size === undefined ? view.byteLength - start : byteCount(size, "size", unit, 2 ** 31 - 1);
  if (start + length > view.byteLength) throw outOfRange("size + offset", `<= ${view.byteLength}`, start + length);
  $fillRandom(view, start, length);
  return target;
}

//quince:method %modules%.crypto.randomFill 4 attrs=wec
export function randomFill(...args: unknown[]): void {
  const callback = takeCallback(args, "callback");
  callBack(() => randomFillSync(args[0], args[1], args[2]), callback);
}

//quince:method %modules%.crypto.randomInt 3 attrs=wec
export function randomInt(min: any, max?: any, callback?: unknown): number | void {
  const onlyMax = max === undefined || typeof max === "function";
  if (onlyMax) [min, max, callback] = [0, min, max];
  if (callback !== undefined) validateFunction(callback, "callback");
  if (!Number.isSafeInteger(min)) throw invalidArgType("min", "a safe integer", min);
  if (!Number.isSafeInteger(max)) throw invalidArgType("max", "a safe integer", max);
  if (max <= min) throw outOfRange("max", `greater than the value of "min" (${min})`, max);
  if (max - min >= 2 ** 48) throw outOfRange(onlyMax ? "max" : "max - min", `<= ${2 ** 48 - 1}`, max - min);
  const value = min + $randomBelow(max - min);
  if (callback === undefined) return value;
  $nextTick(() => callback(undefined, value));
}

//quince:method %modules%.crypto.randomUUID 1 attrs=wec
//quince:method Crypto.prototype.randomUUID 0 attrs=wec
export function randomUUID(options?: unknown): string {
  if (options !== undefined) validateObject(options, "options");
  return $newUUID();
}
