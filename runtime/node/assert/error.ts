// AssertionError.

import { coded, invalidArgType } from "../errors.ts";
import { isError } from "../inspect/errors.ts";
import { formatList } from "../inspect/format.ts";
import { custom } from "../inspect/symbol.ts";
import { validateObject } from "../validate.ts";
import { diffMessage, generatedMessage, hasDiff } from "./messages.ts";

export interface Failure {
  message?: unknown;
  actual?: unknown;
  expected?: unknown;
  operator?: string;
  diff?: string;
}

function messageOf({ message, actual, expected, operator, diff }: Failure): string {
  if (message === undefined || message === null) return generatedMessage(actual, expected, operator!, diff === "full");
  return hasDiff(operator) ? diffMessage(actual, expected, operator!, String(message), diff === "full") : String(message);
}

function shortened(value: unknown): unknown {
  if (typeof value !== "string") return value;
  const lines = value.split("\n", 11);
  if (lines.length > 10) return `${lines.slice(0, 9).join("\n")}\n...`;
  return value.length > 512 ? `${value.slice(512)}...` : value;
}

export class AssertionError extends Error {
  declare generatedMessage: boolean;
  declare code: string;
  declare actual: unknown;
  declare expected: unknown;
  declare operator: string | undefined;
  declare diff: string;

  constructor(options: Failure) {
    validateObject(options, "options");
    super(messageOf(options));
    this.generatedMessage = !options.message;
    Object.defineProperty(this, "name", { value: "AssertionError [ERR_ASSERTION]", writable: true, configurable: true });
    this.code = "ERR_ASSERTION";
    this.actual = options.actual;
    this.expected = options.expected;
    this.operator = options.operator;
    this.stack = this.stack?.split("\n").filter((line) => !(line.startsWith("    at ") && line.includes("node:internal/node/assert"))).join("\n");
    this.name = "AssertionError";
    this.diff = options.diff ?? "simple";
  }

  toString(): string {
    return `${this.name} [${this.code}]: ${this.message}`;
  }

  /** The message shows the values already, so only their outlines follow it. */
  [custom](_depth: number, options: object, inspect: Function): string {
    const { actual, expected } = this;
    this.actual = shortened(actual);
    this.expected = shortened(expected);
    try {
      return inspect(this, { ...options, customInspect: false, depth: 0 });
    } finally {
      this.actual = actual;
      this.expected = expected;
    }
  }
}

/** An error whose message is final, and counts as generated or not. */
export function failure(details: Failure, isGenerated: boolean): AssertionError {
  const error = new AssertionError(details);
  error.generatedMessage = isGenerated;
  return error;
}

/** Turns what a caller passed after the values into a message, or throws it if it is an error. */
export function ownMessage(given: unknown[], actual: unknown, expected: unknown): string | undefined {
  const [message] = given;
  if (message === undefined) return undefined;
  if (typeof message === "string") return formatList(undefined, given);
  if (!isError(message) && typeof message !== "function") throw invalidArgType("message", ["string", "function"], message);
  if (given.length > 1) {
    const what = isError(message) ? `was passed as error object "${message}"` : `with function "${message.name || "anonymous"}"`;
    throw coded(TypeError, "ERR_AMBIGUOUS_ARGUMENT", `The "message" argument is ambiguous. The error message ${what} has trailing arguments that would be ignored.`);
  }
  if (isError(message)) throw message;
  try {
    const text = message(actual, expected);
    return typeof text === "string" ? text : undefined;
  } catch {
    return undefined;
  }
}
