// The errors for positions and values that a buffer has no room for.

import { coded, type CodedError, invalidArgType, outOfRange } from "../errors.ts";
import { validateNumber } from "../validate.ts";

export function outOfBounds(name?: string): CodedError {
  const message = name === undefined ? "Attempt to access memory outside buffer bounds" : `"${name}" is outside of buffer bounds`;
  return coded(RangeError, "ERR_BUFFER_OUT_OF_BOUNDS", message);
}

export function validateBytes(value: unknown, name: string): asserts value is Uint8Array {
  if (!$isUint8Array(value)) throw invalidArgType(name, ["Buffer", "Uint8Array"], value);
}

function checkWithin(value: unknown, name: string, least: number, most: number): number {
  validateNumber(value, name);
  if (Math.floor(value) !== value) throw outOfRange(name, "an integer", value);
  if (most < least) throw outOfBounds();
  if (value < least || value > most) throw outOfRange(name, `>= ${least} and <= ${most}`, value);
  return value;
}

//quince:method %checkBufferOffset% 2
export function checkOffset(offset: unknown, last: number): number {
  return checkWithin(offset, "offset", 0, last);
}

//quince:method %refuseBufferWidth% 1
export function refuseWidth(width: unknown): void {
  checkWithin(width, "byteLength", 1, 6);
}

//quince:method %refuseBufferValue% 3
export function refuseValue(value: number | bigint, size: number, isSigned: boolean): never {
  const bits = isSigned ? 8 * size - 1 : 8 * size;
  const n = typeof value === "bigint" ? "n" : "";
  const limit = `2${n} ** ${bits}${n}`;
  const range = size <= 4 ? `>= ${isSigned ? -(2 ** bits) : 0} and <= ${2 ** bits - 1}` : `>= ${isSigned ? `-(${limit})` : `0${n}`} and < ${limit}`;
  throw outOfRange("value", range, value);
}
