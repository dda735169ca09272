// Checks of arguments that throw Node's errors.

import { invalidArgType, invalidArgValue, outOfRange, showValue } from "./errors.ts";

/** What the modules use of an AbortSignal. */
export interface Signal {
  readonly aborted: boolean;
  readonly reason: unknown;
  addEventListener(type: string, listener: () => void, options?: { once: boolean }): void;
  removeEventListener(type: string, listener: () => void): void;
}

export function validateString(value: unknown, name: string): asserts value is string {
  if (typeof value !== "string") throw invalidArgType(name, "string", value);
}

export function validateBoolean(value: unknown, name: string): asserts value is boolean {
  if (typeof value !== "boolean") throw invalidArgType(name, "boolean", value);
}

export function validateFunction(value: unknown, name: string): asserts value is (...args: any[]) => any {
  if (typeof value !== "function") throw invalidArgType(name, "function", value);
}

export function validateArray(value: unknown, name: string): asserts value is any[] {
  if (!Array.isArray(value)) throw invalidArgType(name, "Array", value);
}

/** Refuses null, arrays and functions too. */
export function validateObject(value: unknown, name: string): void {
  if (typeof value !== "object" || value === null || Array.isArray(value)) throw invalidArgType(name, "object", value);
}

export function validateNumber(value: unknown, name: string, min?: number, max?: number): asserts value is number {
  if (typeof value !== "number") throw invalidArgType(name, "number", value);
  if ((min !== undefined && !(value >= min)) || (max !== undefined && !(value <= max))) {
    throw outOfRange(name, min === undefined ? `<= ${max}` : max === undefined ? `>= ${min}` : `>= ${min} && <= ${max}`, value);
  }
}

export function validateInteger(value: unknown, name: string, min = -(2 ** 53 - 1), max = 2 ** 53 - 1): asserts value is number {
  if (typeof value !== "number") throw invalidArgType(name, "number", value);
  if (!Number.isInteger(value)) throw outOfRange(name, "an integer", value);
  if (value < min || value > max) throw outOfRange(name, `>= ${min} && <= ${max}`, value);
}

export function validateInt32(value: unknown, name: string, min = -(2 ** 31), max = 2 ** 31 - 1): asserts value is number {
  validateInteger(value, name, min, max);
}

export function validateUint32(value: unknown, name: string, positive = false): asserts value is number {
  validateInteger(value, name, positive ? 1 : 0, 2 ** 32 - 1);
}

export function validateOneOf(value: unknown, name: string, choices: readonly unknown[]): void {
  if (!choices.includes(value)) throw invalidArgValue(name, value, `must be one of: ${choices.map(showValue).join(", ")}`);
}

/** Accepts undefined too. */
export function validateAbortSignal(value: unknown, name: string): asserts value is Signal | undefined {
  if (value !== undefined && (value === null || typeof value !== "object" || (value as Signal).aborted === undefined)) {
    throw invalidArgType(name, "AbortSignal", value);
  }
}

/** Accepts a Buffer, any typed array or a DataView. */
export function validateView(value: unknown, name: string): asserts value is ArrayBufferView {
  if (!ArrayBuffer.isView(value)) throw invalidArgType(name, ["Buffer", "TypedArray", "DataView"], value);
}
