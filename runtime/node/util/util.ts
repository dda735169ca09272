// node:util.
//quince:module util
//quince:module sys

import { invalidArgType, invalidArgValue, outOfRange } from "../errors.ts";
import { formatList } from "../inspect/format.ts";
import { type Signal, validateAbortSignal, validateArray, validateNumber, validateObject, validateString } from "../validate.ts";
import { TextDecoder } from "../web/decoder.ts";
import { TextEncoder } from "../web/encoder.ts";
import { parseArgs } from "./arguments.ts";
import { difference, type Edit } from "./difference.ts";
import { parseEnv } from "./environment.ts";
import { isDeepEqual, partially, strictly, withoutPrototypes } from "./equality.ts";
import { callbackify, debuglog, deprecate, inherits, promisify } from "./functions.ts";
import { inspect } from "./inspect.ts";
import { styleText } from "./style.ts";
import types from "./types.ts";

function validateErrno(errno: unknown): asserts errno is number {
  validateNumber(errno, "err");
  if (errno >= 0 || !Number.isSafeInteger(errno)) throw outOfRange("err", "a negative integer", errno);
}

function validateLines(value: unknown, name: string): void {
  if (typeof value === "string") return;
  validateArray(value, name);
  value.forEach((line, i) => validateString(line, `${name}[${i}]`));
}

export default {
  _extend: (target: object, source: unknown): object => (typeof source === "object" ? Object.assign(target, source) : target),
  callbackify,
  convertProcessSignalToExitCode(signal: string): number {
    if ($signalNumber(signal) === 0) throw invalidArgValue("signalCode", signal);
    return 128 + $signalNumber(signal);
  },
  debug: debuglog,
  debuglog,
  deprecate,
  format: (...args: unknown[]): string => formatList(undefined, args),
  styleText,
  formatWithOptions(options: object, ...args: unknown[]): string {
    if (!Array.isArray(options)) validateObject(options, "inspectOptions");
    return formatList(options, args);
  },
  getSystemErrorMap(): Map<number, [string, string]> {
    return new Map(Object.values($systemConstants("errno")).map((errno) => [-errno, [$errorName(-errno), $errorText(-errno)]]));
  },
  getSystemErrorName(errno: number): string {
    validateErrno(errno);
    return $errorName(errno);
  },
  getSystemErrorMessage(errno: number): string {
    validateErrno(errno);
    return $errorText(errno);
  },
  inherits,
  inspect,
  isArray: Array.isArray,
  isDeepStrictEqual: (a: unknown, b: unknown, skipPrototype?: boolean): boolean => isDeepEqual(a, b, skipPrototype ? withoutPrototypes : strictly),
  isPartialDeepStrictEqual: (a: unknown, b: unknown): boolean => isDeepEqual(a, b, partially),
  markPromiseAsHandled(promise: Promise<unknown>): void {
    if ($sortOf(promise) !== "promise") throw invalidArgType("promise", "Promise", promise);
    $markHandled(promise);
  },
  promisify,
  stripVTControlCharacters(text: string): string {
    validateString(text, "str");
    return $stripControls(text);
  },
  toUSVString: (value: unknown): string => `${value}`.toWellFormed(),
  async aborted(signal: Signal, resource: object): Promise<void> {
    validateAbortSignal(signal ?? null, "signal");
    if (typeof resource !== "function" && !Array.isArray(resource)) validateObject(resource, "resource");
    if (!signal.aborted) await new Promise<void>((resolve) => signal.addEventListener("abort", () => resolve(), { once: true }));
  },
  types,
  parseEnv,
  parseArgs,
  TextDecoder,
  TextEncoder,
  diff(actual: string | string[], expected: string | string[]): Edit[] {
    if (actual === expected) return [];
    validateLines(actual, "actual");
    validateLines(expected, "expected");
    return difference(actual, expected, false);
  },
};
