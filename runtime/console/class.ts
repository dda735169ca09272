// The Console class: a console over any writable streams.

import { coded, invalidArgValue } from "../node/errors.ts";
import { formatList } from "../node/inspect/format.ts";
import { inspectWith } from "../node/inspect/show.ts";
import { validateInteger, validateObject } from "../node/validate.ts";
import * as shared from "./methods.ts";
import { table } from "./table.ts";

interface Stream {
  isTTY?: boolean;
  write(text: string): unknown;
  once?(event: string, listener: () => void): unknown;
  removeListener?(event: string, listener: () => void): unknown;
}

interface Settings {
  stdout: Stream;
  stderr?: Stream;
  ignoreErrors?: boolean;
  colorMode?: boolean | "auto";
  inspectOptions?: { colors?: boolean };
  groupIndentation?: number;
}

function ignore(): void {}

function validateStream(stream: Stream | undefined, name: string): void {
  if (typeof stream?.write !== "function") {
    throw coded(TypeError, "ERR_CONSOLE_WRITABLE_STREAM", `Console expects a writable stream instance for ${name}`);
  }
}

function methodsFor(self: shared.Printer, settings: Settings): Record<string, Function> {
  const { stdout, stderr = stdout, ignoreErrors = true, colorMode = "auto", inspectOptions, groupIndentation = 2 } = settings;
  validateStream(stdout, "stdout");
  validateStream(stderr, "stderr");
  if (typeof colorMode !== "boolean" && colorMode !== "auto") throw invalidArgValue("colorMode", colorMode, "must be one of: 'auto', true, false");
  validateInteger(groupIndentation, "groupIndentation", 0, 1000);
  if (inspectOptions !== undefined) validateObject(inspectOptions, "options.inspectOptions");
  if (inspectOptions?.colors !== undefined && settings.colorMode !== undefined) {
    throw coded(TypeError, "ERR_INCOMPATIBLE_OPTION_PAIR", 'Option "options.inspectOptions.color" cannot be used in combination with option "colorMode"');
  }
  const counts: shared.Tally = new Map();
  const timers: shared.Tally = new Map();
  let indentation = 0;

  const optionsFor = (stream: Stream) => ({ colors: colorMode === "auto" ? $wantsColors(stream.isTTY === true) : colorMode, ...inspectOptions });
  const print = (stream: Stream, text: string): void => {
    const line = `${" ".repeat(indentation)}${$indentLines(text, indentation)}\n`;
    if (ignoreErrors) stream.once?.("error", ignore);
    try {
      stream.write(line);
    } catch (error) {
      if (!ignoreErrors) throw error;
    } finally {
      if (ignoreErrors) stream.removeListener?.("error", ignore);
    }
  };
  const lineTo = (stream: Stream) => (...args: unknown[]) => print(stream, formatList(optionsFor(stream), args));
  const group = (...label: unknown[]): void => {
    if (label.length > 0) self.log(...label);
    indentation += groupIndentation;
  };
  return {
    log: lineTo(stdout),
    info: lineTo(stdout),
    debug: lineTo(stdout),
    warn: lineTo(stderr),
    error: lineTo(stderr),
    dir: (value: unknown, options?: object) => print(stdout, inspectWith(value, { customInspect: false, ...optionsFor(stdout), ...options })),
    time: (label = "default") => shared.time(timers, label),
    timeEnd: (label = "default") => shared.timeLog(self, timers, label),
    timeLog: (label = "default", ...data: unknown[]) => shared.timeLog(self, timers, label, data),
    trace: (...args: unknown[]) => shared.trace(self, optionsFor(stderr), args),
    assert: (condition: unknown, ...args: unknown[]) => (condition ? undefined : shared.failAssertion(self, args)),
    clear: () => void (stdout.isTTY && stdout.write(shared.clearScreen)),
    count: (label = "default") => shared.count(self, counts, label),
    countReset: (label = "default") => shared.countReset(counts, label),
    group,
    groupEnd: () => void (indentation = Math.max(indentation - groupIndentation, 0)),
    table: (data: unknown, properties?: unknown) => table(self, optionsFor(stdout), data, properties),
    dirxml: lineTo(stdout),
    groupCollapsed: group,
  };
}

/** An instance's methods are bound to it. One that a subclass overrides reaches ours through the prototype. */
const implementations = new WeakMap<object, Record<string, Function>>();

function initialize(instance: any, settings: Settings): void {
  const methods = methodsFor(instance, settings);
  implementations.set(instance, methods);
  for (const name of Object.keys(methods)) instance[name] = Object.defineProperty(instance[name].bind(instance), "name", { value: name });
}

//quince:export console.Console attrs=wec
export const Console = function Console(this: any, first: any, stderr?: Stream, ignoreErrors?: boolean): object | undefined {
  if (!(this instanceof Console)) return Reflect.construct(Console, [first, stderr, ignoreErrors]);
  initialize(this, !first || typeof first.write === "function" ? { stdout: first, stderr, ignoreErrors } : first);
  return undefined;
};

for (const name of "log info debug warn error dir time timeEnd timeLog trace assert clear count countReset group groupEnd table dirxml groupCollapsed".split(" ")) {
  Console.prototype[name] = function (this: object, ...args: unknown[]): void {
    const methods: any = implementations.get(this) ?? $builtin("console");
    methods[name](...args);
  };
}

Object.defineProperty(Console, Symbol.hasInstance, {
  value(this: Function, value: object): boolean {
    return (this === Console && value === $builtin("console")) || Object.prototype.isPrototypeOf.call(this.prototype, value);
  },
});
