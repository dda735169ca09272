// node:util. Its larger parts add themselves from their own files.

import { invalidArgType, invalidArgValue, outOfRange } from "../errors.ts";
import { formatList } from "../inspect/format.ts";
import { type Signal, validateAbortSignal, validateArray, validateInteger, validateNumber, validateObject, validateString } from "../validate.ts";
import { difference, type Edit } from "./difference.ts";
import { isDeepEqual, partially, strictly, withoutPrototypes } from "./equality.ts";

//quince:object %modules%.util
//quince:alias %modules%.sys %modules%.util
//quince:alias %modules%.util.isArray Array.isArray attrs=wec

//quince:method %modules%.util._extend 2 attrs=wec
export function extend(target: object, source: unknown): object {
  return typeof source === "object" ? Object.assign(target, source) : target;
}

//quince:method %modules%.util.convertProcessSignalToExitCode 1 attrs=wec
export function exitCodeOf(signal: string): number {
  if ($signalNumber(signal) === 0) throw invalidArgValue("signalCode", signal);
  return 128 + $signalNumber(signal);
}

//quince:method %modules%.util.format 0 attrs=wec
export function format(...args: unknown[]): string {
  return formatList(undefined, args);
}

//quince:method %modules%.util.formatWithOptions 1 attrs=wec
export function formatWithOptions(options: object, ...args: unknown[]): string {
  if (!Array.isArray(options)) validateObject(options, "inspectOptions");
  return formatList(options, args);
}

//quince:method %modules%.util.getCallSites 0 attrs=wec
export function getCallSites(count: unknown = 10): object[] {
  if (typeof count === "object") count = 10;
  validateInteger(count, "frameCount", 1, 200);
  const holder: { stack?: any[] } = {};
  const errors: any = Error;
  const { prepareStackTrace, stackTraceLimit } = errors;
  errors.prepareStackTrace = (_: unknown, sites: unknown) => sites;
  errors.stackTraceLimit = count + 1;
  errors.captureStackTrace(holder);
  const sites = holder.stack!.slice(1);
  errors.prepareStackTrace = prepareStackTrace;
  errors.stackTraceLimit = stackTraceLimit;
  return sites.map((site) => ({
    __proto__: null,
    functionName: site.getFunctionName() ?? "",
    scriptName: site.getFileName() ?? "",
    lineNumber: site.getLineNumber(),
    columnNumber: site.getColumnNumber(),
    column: site.getColumnNumber(),
  }));
}

//quince:method %modules%.util.getSystemErrorMap 0 attrs=wec
export function getSystemErrorMap(): Map<number, [string, string]> {
  return new Map(Object.values($systemConstants("errno")).map((errno) => [-errno, [$errorName(-errno), $errorText(-errno)]]));
}

function validateErrno(errno: unknown): asserts errno is number {
  validateNumber(errno, "err");
  if (errno >= 0 || !Number.isSafeInteger(errno)) throw outOfRange("err", "a negative integer", errno);
}

//quince:method %modules%.util.getSystemErrorName 1 attrs=wec
export function getSystemErrorName(errno: number): string {
  validateErrno(errno);
  return $errorName(errno);
}

//quince:method %modules%.util.getSystemErrorMessage 1 attrs=wec
export function getSystemErrorMessage(errno: number): string {
  validateErrno(errno);
  return $errorText(errno);
}

//quince:method %modules%.util.isDeepStrictEqual 3 attrs=wec
export function isDeepStrictEqual(a: unknown, b: unknown, skipPrototype?: boolean): boolean {
  return isDeepEqual(a, b, skipPrototype ? withoutPrototypes : strictly);
}

//quince:method %modules%.util.isPartialDeepStrictEqual 2 attrs=wec
export function isPartialDeepStrictEqual(a: unknown, b: unknown): boolean {
  return isDeepEqual(a, b, partially);
}

//quince:method %modules%.util.markPromiseAsHandled 1 attrs=wec
export function markPromiseAsHandled(promise: Promise<unknown>): void {
  if ($sortOf(promise) !== "promise") throw invalidArgType("promise", "Promise", promise);
  $markHandled(promise);
}

//quince:method %modules%.util.stripVTControlCharacters 1 attrs=wec
export function stripVTControlCharacters(text: string): string {
  validateString(text, "str");
  return $stripControls(text);
}

//quince:method %modules%.util.toUSVString 1 attrs=wec
export function toUSVString(value: unknown): string {
  return `${value}`.toWellFormed();
}

//quince:method %modules%.util.aborted 2 attrs=wec
export async function aborted(signal: Signal, resource: object): Promise<void> {
  validateAbortSignal(signal ?? null, "signal");
  if (typeof resource !== "function" && !Array.isArray(resource)) validateObject(resource, "resource");
  if (!signal.aborted) await new Promise<void>((resolve) => signal.addEventListener("abort", () => resolve(), { once: true }));
}

function validateLines(value: unknown, name: string): void {
  if (typeof value === "string") return;
  validateArray(value, name);
  value.forEach((line, i) => validateString(line, `${name}[${i}]`));
}

//quince:method %modules%.util.diff 2 attrs=wec
export function diff(actual: string | string[], expected: string | string[]): Edit[] {
  if (actual === expected) return [];
  validateLines(actual, "actual");
  validateLines(expected, "expected");
  return difference(actual, expected, false);
}
