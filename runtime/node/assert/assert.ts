// node:assert.
//quince:module assert AssertionError ok fail equal notEqual deepEqual notDeepEqual deepStrictEqual notDeepStrictEqual strictEqual notStrictEqual partialDeepStrictEqual match doesNotMatch throws rejects doesNotThrow doesNotReject ifError strict

import { invalidArgType, missingArgs } from "../errors.ts";
import { isError } from "../inspect/errors.ts";
import { inspectWith } from "../inspect/show.ts";
import { isDeepEqual, loosely, partially, strictly } from "../util/equality.ts";
import { AssertionError, failure, ownMessage } from "./error.ts";
import { expectFailure, expectSuccess, isRegExp, mismatchMessage, outcomeOf, settlementOf } from "./exceptions.ts";
import { failedCall } from "./source.ts";

function refuseFalsy(args: unknown[]): never {
  const details = { actual: args[0], expected: true, operator: "==" };
  if (args.length === 0) throw failure({ ...details, message: "No value argument passed to `assert.ok()`" }, true);
  const own = args[1] === null ? undefined : ownMessage(args.slice(1), args[0], true);
  if (own !== undefined) throw failure({ ...details, message: own }, false);
  const call = failedCall();
  throw failure({ ...details, message: call && `The expression evaluated to a falsy value:\n\n  ${call}\n` }, true);
}

function comparison(name: string, operator: string, holds: (actual: any, expected: any) => boolean): Function {
  const compare = function (...args: unknown[]): void {
    if (args.length < 2) throw missingArgs("actual", "expected");
    const actual = args[0];
    const expected = args[1];
    if (!holds(actual, expected)) throw new AssertionError({ message: ownMessage(args.slice(2), actual, expected), actual, expected, operator });
  };
  return Object.defineProperties(compare, { name: { value: name }, length: { value: 2 } });
}

function isLooselyEqual(a: unknown, b: unknown): boolean {
  // oxlint-disable-next-line eqeqeq
  return a == b || Object.is(a, b);
}

function checkMatch(operator: string, text: unknown, pattern: unknown, given: unknown[]): void {
  if (!isRegExp(pattern)) throw invalidArgType("regexp", "RegExp", pattern);
  if (typeof text === "string" && pattern.test(text) === (operator === "match")) return;
  const own = ownMessage(given, text, pattern);
  let message = `The "string" argument must be of type string. Received type ${typeof text} (${inspectWith(text)})`;
  if (typeof text === "string") {
    message = operator === "match" ? mismatchMessage(pattern, text) : mismatchMessage(pattern, text).replace("did not", "was expected to not");
  }
  throw failure({ message: own || message, actual: text, expected: pattern, operator }, !own);
}

function ok(...args: unknown[]): void {
  if (!args[0]) refuseFalsy(args);
}

const methods = {
  AssertionError,
  ok,
  fail(message?: unknown): never {
    throw isError(message) ? message : failure({ message: message ?? "Failed", operator: "fail" }, message === undefined);
  },
  equal: comparison("equal", "==", isLooselyEqual),
  notEqual: comparison("notEqual", "!=", (a, b) => !isLooselyEqual(a, b)),
  deepEqual: comparison("deepEqual", "deepEqual", (a, b) => isDeepEqual(a, b, loosely)),
  notDeepEqual: comparison("notDeepEqual", "notDeepEqual", (a, b) => !isDeepEqual(a, b, loosely)),
  deepStrictEqual: comparison("deepStrictEqual", "deepStrictEqual", (a, b) => isDeepEqual(a, b, strictly)),
  notDeepStrictEqual: comparison("notDeepStrictEqual", "notDeepStrictEqual", (a, b) => !isDeepEqual(a, b, strictly)),
  strictEqual: comparison("strictEqual", "strictEqual", (a, b) => (a === b && a !== 0) || Object.is(a, b)),
  notStrictEqual: comparison("notStrictEqual", "notStrictEqual", (a, b) => !Object.is(a, b)),
  partialDeepStrictEqual: comparison("partialDeepStrictEqual", "partialDeepStrictEqual", (a, b) => isDeepEqual(a, b, partially)),
  match(text: unknown, pattern: unknown, ...message: unknown[]): void {
    checkMatch("match", text, pattern, message);
  },
  doesNotMatch(text: unknown, pattern: unknown, ...message: unknown[]): void {
    checkMatch("doesNotMatch", text, pattern, message);
  },
  throws(f: unknown, ...args: unknown[]): void {
    expectFailure("throws", outcomeOf(f), args);
  },
  async rejects(source: unknown, ...args: unknown[]): Promise<void> {
    expectFailure("rejects", await settlementOf(source), args);
  },
  doesNotThrow(f: unknown, expected?: unknown, message?: unknown): void {
    expectSuccess("doesNotThrow", outcomeOf(f), expected, message);
  },
  async doesNotReject(source: unknown, expected?: unknown, message?: unknown): Promise<void> {
    expectSuccess("doesNotReject", await settlementOf(source), expected, message);
  },
  ifError(value: any): void {
    if (value === undefined || value === null) return;
    const text = typeof value === "object" && typeof value.message === "string" ? value.message || (value.constructor?.name ?? "") : inspectWith(value);
    throw failure({ message: `ifError got unwanted exception: ${text}`, actual: value, expected: null, operator: "ifError" }, false);
  },
};

function assert(...args: unknown[]): void {
  if (!args[0]) refuseFalsy(args);
}

export function strict(...args: unknown[]): void {
  if (!args[0]) refuseFalsy(args);
}

const { strictEqual: equal, notStrictEqual: notEqual, deepStrictEqual: deepEqual, notDeepStrictEqual: notDeepEqual } = methods;
Object.assign(assert, methods, { strict });
Object.assign(strict, methods, { equal, notEqual, deepEqual, notDeepEqual, strict });

export default assert;
