// assert.throws, assert.rejects and their opposites.

import { coded, invalidArgType, invalidArgValue, invalidReturnValue } from "../errors.ts";
import { isError } from "../inspect/errors.ts";
import { inspectWith } from "../inspect/show.ts";
import { isDeepEqual, strictly } from "../util/equality.ts";
import { validateFunction } from "../validate.ts";
import { failure } from "./error.ts";
import { diffMessage } from "./messages.ts";

/** What a function threw or a promise was rejected with, if anything. */
export type Outcome = [thrown: unknown] | undefined;

export function outcomeOf(f: unknown): Outcome {
  validateFunction(f, "fn");
  try {
    f();
  } catch (error) {
    return [error];
  }
  return undefined;
}

function isPromiseLike(value: any): boolean {
  return typeof value === "object" && typeof value?.then === "function" && typeof value.catch === "function";
}

export async function settlementOf(source: unknown): Promise<Outcome> {
  const promise = typeof source === "function" ? source() : source;
  if (!isPromiseLike(promise)) {
    throw typeof source === "function" ? invalidReturnValue("instance of Promise", "promiseFn", promise) : invalidArgType("promiseFn", ["Function", "Promise"], source);
  }
  try {
    await promise;
  } catch (error) {
    return [error];
  }
  return undefined;
}

export function isRegExp(value: unknown): value is RegExp {
  return $sortOf(value) === "regexp";
}

export function mismatchMessage(pattern: RegExp, input: string): string {
  return `The input did not match the regular expression ${inspectWith(pattern)}. Input:\n\n${inspectWith(input)}\n`;
}

/** The properties of an error that a pattern names. Its class's name shows in the diff. */
class Comparison {
  [key: string]: unknown;
}

function propertiesComplaint(actual: any, expected: any): string | undefined {
  if (typeof actual !== "object" || actual === null) return diffMessage(actual, expected, "deepStrictEqual", "", false);
  const keys = Object.keys(expected);
  if (expected instanceof Error) keys.push("name", "message");
  else if (keys.length === 0) throw invalidArgValue("error", expected, "may not be an empty object");
  const matchesPattern = (key: string): boolean => typeof actual[key] === "string" && isRegExp(expected[key]) && expected[key].test(actual[key]);
  if (keys.every((key) => matchesPattern(key) || (key in actual && isDeepEqual(actual[key], expected[key], strictly)))) return undefined;
  const found = new Comparison();
  const wanted = new Comparison();
  for (const key of keys) {
    if (key in actual) found[key] = actual[key];
    wanted[key] = matchesPattern(key) ? actual[key] : expected[key];
  }
  return diffMessage(found, wanted, "deepStrictEqual", "", false);
}

function isErrorClass(f: Function): boolean {
  return Object.prototype.isPrototypeOf.call(Error, f);
}

function classComplaint(actual: unknown, expected: Function): string {
  const start = `The error is expected to be an instance of "${expected.name}". Received `;
  if (!isError(actual)) return `${start}"${inspectWith(actual, { depth: -1 })}"`;
  const name = actual.constructor?.name || actual.name;
  const received = name === expected.name ? "an error with identical name but a different prototype." : `"${name}"`;
  return start + received + (actual.message ? `\n\nError message:\n\n${actual.message}` : "");
}

/** Says why what was thrown is not what was expected, or returns undefined if it is. */
function complaintAbout(actual: unknown, expected: any): string | undefined {
  if (isRegExp(expected)) return expected.test(String(actual)) ? undefined : mismatchMessage(expected, String(actual));
  if (typeof expected !== "function") return propertiesComplaint(actual, expected);
  if (expected.prototype !== undefined && actual instanceof expected) return undefined;
  if (isErrorClass(expected)) return classComplaint(actual, expected);
  const verdict = $call(expected, {}, actual);
  if (verdict === true) return undefined;
  return `The ${expected.name ? `"${expected.name}" ` : ""}validation function is expected to return "true". Received ${inspectWith(verdict)}` +
    (isError(actual) ? `\n\nCaught error:\n\n${actual}` : "");
}

function refuseAmbiguous(actual: any, message: string): void {
  const isObject = typeof actual === "object" && actual !== null;
  if ((isObject ? actual.message : actual) !== message) return;
  const reason = `The error ${isObject ? "message " : ""}"${message}" is identical to the message.`;
  throw coded(TypeError, "ERR_AMBIGUOUS_ARGUMENT", `The "error/message" argument is ambiguous. ${reason}`);
}

export function expectFailure(operator: "throws" | "rejects", outcome: Outcome, args: any[]): void {
  let [expected, message] = args;
  if (typeof expected === "string" ? args.length > 1 : expected !== undefined && typeof expected !== "object" && typeof expected !== "function") {
    throw invalidArgType("error", ["Object", "Error", "Function", "RegExp"], expected);
  }
  if (typeof expected === "string") {
    if (outcome !== undefined) refuseAmbiguous(outcome[0], expected);
    [expected, message] = [undefined, expected];
  }
  if (outcome === undefined) {
    const text = `Missing expected ${operator === "throws" ? "exception" : "rejection"}${expected?.name ? ` (${expected.name})` : ""}${message ? `: ${message}` : "."}`;
    throw failure({ message: text, actual: undefined, expected, operator }, false);
  }
  const complaint = expected ? complaintAbout(outcome[0], expected) : undefined;
  if (complaint === undefined) return;
  throw isError(message) ? message : failure({ message: message || complaint, actual: outcome[0], expected, operator }, !message);
}

export function expectSuccess(operator: "doesNotThrow" | "doesNotReject", outcome: Outcome, expected: any, message: unknown): void {
  if (outcome === undefined) return;
  const actual: any = outcome[0];
  if (typeof expected === "string") [expected, message] = [undefined, expected];
  if (expected && typeof expected !== "function" && !isRegExp(expected)) throw invalidArgType("expected", ["Function", "RegExp"], expected);
  if (expected && complaintAbout(actual, expected) !== undefined) throw actual;
  const text = `Got unwanted ${operator === "doesNotThrow" ? "exception" : "rejection"}${message ? `: ${message}` : "."}\nActual message: "${actual?.message}"`;
  throw failure({ message: text, actual, expected, operator }, false);
}
