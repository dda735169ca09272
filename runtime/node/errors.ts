// Node's coded errors. Each function returns an error for its caller to throw.

import { groupDigits } from "./inspect/primitives.ts";

/** An error with one of Node's codes, and perhaps other details. */
export type CodedError = Error & { code: string; [detail: string]: unknown };

/** An error whose stack and text start as `TypeError [CODE]: message`. */
export function coded(Class: new (message: string) => Error, code: string, message: string): CodedError {
  return $codedError(Class.prototype, code, message);
}

/** An error as Node's C++ makes it: it has a code, but does not show it in its stack or text. */
export function nativeCoded(Class: new (message: string) => Error, code: string, message: string): CodedError {
  const error = new Class(message) as CodedError;
  error.code = code;
  return error;
}

/** Joins words as "a, b, or c". */
export function listOf(words: readonly string[], conjunction: string): string {
  let text = words[0];
  for (let i = 1; i < words.length; i++) {
    text += `${words.length > 2 ? "," : ""} ${i === words.length - 1 ? conjunction + " " : ""}${words[i]}`;
  }
  return text;
}

/** What follows "Received" in a message about a wrong type. */
export function describeType(value: unknown): string {
  return $describeType(value);
}

/** A value in a message: util.inspect for primitives, and for arrays and plain objects of them. */
export function showValue(value: unknown): string {
  return $showValue(value, false);
}

function describeExpected(expected: readonly string[]): string {
  const types: string[] = [];
  const classes: string[] = [];
  const others: string[] = [];
  for (let i = 0; i < expected.length; i++) {
    const word = expected[i];
    if (" string function number object Function Object boolean bigint symbol ".includes(` ${word} `)) types.push(word.toLowerCase());
    else if (word.charAt(0) >= "A" && word.charAt(0) <= "Z" && !word.includes(" ") && !word.includes("[")) classes.push(word);
    else others.push(word);
  }
  if (classes.length > 0 && types.includes("object")) {
    types.splice(types.indexOf("object"), 1);
    classes.push("Object");
  }
  const parts: string[] = [];
  if (types.length > 0) parts.push(`${types.length > 1 ? "one of type" : "of type"} ${listOf(types, "or")}`);
  if (classes.length > 0) parts.push(`an instance of ${listOf(classes, "or")}`);
  if (others.length > 1) parts.push(`one of ${listOf(others, "or")}`);
  else if (others.length > 0) parts.push(others[0].toLowerCase() === others[0] ? others[0] : `an ${others[0]}`);
  return parts.join(" or ");
}

function role(name: string): string {
  return name.includes(".") ? "property" : "argument";
}

/** ERR_INVALID_ARG_TYPE. What is expected are names of types ("string") and classes ("Buffer"). */
export function invalidArgType(name: string, expected: string | readonly string[], value: unknown): CodedError {
  const subject = name.endsWith(" argument") ? name : `"${name}" ${role(name)}`;
  const wanted = describeExpected(typeof expected === "string" ? [expected] : expected);
  return coded(TypeError, "ERR_INVALID_ARG_TYPE", `The ${subject} must be ${wanted}. Received ${describeType(value)}`);
}

/** ERR_INVALID_ARG_VALUE. */
export function invalidArgValue(name: string, value: unknown, reason = "is invalid", Class: new (message: string) => Error = TypeError): CodedError {
  const shown = showValue(value);
  return coded(Class, "ERR_INVALID_ARG_VALUE", `The ${role(name)} '${name}' ${reason}. Received ${shown.length > 128 ? shown.slice(0, 128) + "..." : shown}`);
}

/** ERR_OUT_OF_RANGE. The range follows "It must be". */
export function outOfRange(name: string, range: string, value: unknown): CodedError {
  let shown = showValue(value);
  if ((Number.isInteger(value) || typeof value === "bigint") && ((value as number) > 2 ** 32 || (value as number) < -(2 ** 32))) {
    shown = groupDigits(String(value)) + (typeof value === "bigint" ? "n" : "");
  }
  return coded(RangeError, "ERR_OUT_OF_RANGE", `The value of "${name}" is out of range. It must be ${range}. Received ${shown}`);
}

/** ERR_MISSING_ARGS. */
export function missingArgs(...names: string[]): CodedError {
  const list = listOf(names.map((name) => `"${name}"`), "and");
  return coded(TypeError, "ERR_MISSING_ARGS", `The ${list} argument${names.length > 1 ? "s" : ""} must be specified`);
}

/** ERR_INVALID_THIS. */
export function invalidThis(type: string): CodedError {
  return coded(TypeError, "ERR_INVALID_THIS", `Value of "this" must be of type ${type}`);
}

/** ERR_INVALID_RETURN_VALUE. */
export function invalidReturnValue(expected: string, name: string, value: unknown): CodedError {
  return coded(TypeError, "ERR_INVALID_RETURN_VALUE", `Expected ${expected} to be returned from the "${name}" function but got ${describeType(value)}.`);
}

/** ERR_ILLEGAL_CONSTRUCTOR. */
export function illegalConstructor(): CodedError {
  return coded(TypeError, "ERR_ILLEGAL_CONSTRUCTOR", "Illegal constructor");
}

/** ERR_METHOD_NOT_IMPLEMENTED. */
export function notImplemented(method: string): CodedError {
  return coded(Error, "ERR_METHOD_NOT_IMPLEMENTED", `The ${method} method is not implemented`);
}

/** ERR_UNKNOWN_ENCODING. */
export function unknownEncoding(encoding: unknown): CodedError {
  return coded(TypeError, "ERR_UNKNOWN_ENCODING", `Unknown encoding: ${typeof encoding === "string" ? encoding : showValue(encoding)}`);
}

/** The error for a part of Node that compiled programs lack. */
export function unsupported(feature: string): CodedError {
  return coded(Error, "ERR_FEATURE_UNAVAILABLE_ON_PLATFORM", `${feature} is not supported in a program compiled by quince`);
}
