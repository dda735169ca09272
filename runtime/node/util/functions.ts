// The parts of util that wrap or link functions.

import { coded, invalidArgType } from "../errors.ts";
import { formatList } from "../inspect/format.ts";
import { validateFunction, validateString } from "../validate.ts";

export type Callable = (this: unknown, ...args: any[]) => any;

function asTruthy(reason: unknown): unknown {
  return reason || Object.assign(coded(Error, "ERR_FALSY_VALUE_REJECTION", "Promise was rejected with falsy value"), { reason });
}

//quince:method %modules%.util.callbackify 1 attrs=wec
export function callbackify(original: Callable): Callable {
  validateFunction(original, "original");
  function callbackified(this: unknown, ...args: unknown[]): void {
    const callback = args.pop();
    validateFunction(callback, "last argument");
    $apply(original, this, args).then(
      (value: unknown) => $nextTick(() => $call(callback, this, null, value)),
      (reason: unknown) => $nextTick(() => $call(callback, this, asTruthy(reason))),
    );
  }
  const descriptors = Object.getOwnPropertyDescriptors(original);
  if (typeof descriptors.length?.value === "number") descriptors.length.value++;
  if (typeof descriptors.name?.value === "string") descriptors.name.value += "Callbackified";
  return Object.defineProperties(callbackified, descriptors);
}

//quince:method %modules%.util.inherits 2 attrs=wec
export function inherits(Class: Function, Parent: Function): void {
  if (Class === undefined || Class === null) throw invalidArgType("ctor", "Function", Class);
  if (Parent === undefined || Parent === null) throw invalidArgType("superCtor", "Function", Parent);
  if (Parent.prototype === undefined) throw invalidArgType("superCtor.prototype", "Object", undefined);
  Object.defineProperty(Class, "super_", { value: Parent, writable: true, configurable: true });
  Object.setPrototypeOf(Class.prototype, Parent.prototype);
}

let warnedCodes: Set<string> | undefined;

//quince:method %modules%.util.deprecate 3 attrs=wec
export function deprecate(f: Callable, message: string, code?: string, { modifyPrototype = true } = {}): Callable {
  if (code !== undefined) validateString(code, "code");
  let warned = false;
  function deprecated(this: unknown, ...args: unknown[]): unknown {
    if (!warned && !$builtin("process").noDeprecation) {
      warned = true;
      if (code === undefined || !warnedCodes?.has(code)) $builtin("process").emitWarning(message, "DeprecationWarning", code);
      if (code !== undefined) (warnedCodes ??= new Set()).add(code);
    }
    return new.target ? Reflect.construct(f, args, new.target) : $apply(f, this, args);
  }
  if (modifyPrototype) {
    Object.setPrototypeOf(deprecated, f);
    if (f.prototype) deprecated.prototype = f.prototype;
    Object.defineProperty(deprecated, "length", { value: f.length });
  }
  return deprecated;
}

/** Matches a pattern in which `*` stands for any text. */
function matches(name: string, pattern: string): boolean {
  const star = pattern.indexOf("*");
  if (star < 0 || !name.startsWith(pattern.slice(0, star))) return name === pattern;
  for (let at = star; at <= name.length; at++) {
    if (matches(name.slice(at), pattern.slice(star + 1))) return true;
  }
  return false;
}

//quince:method %modules%.util.debuglog 2 attrs=wec
//quince:alias %modules%.util.debug %modules%.util.debuglog attrs=wec
export function debuglog(section: string, onFirstUse?: (logger: Callable) => void): Callable {
  const name = section.toUpperCase();
  const { env, pid } = $builtin("process");
  const enabled = (env.NODE_DEBUG ?? "").toUpperCase().split(",").some((pattern: string) => matches(name, pattern));
  const write = (...args: unknown[]): void => {
    if (!enabled) return;
    const options = { colors: $hasColors(2) };
    $builtin("process").stderr.write(`${name} ${formatList(options, [pid])}: ${formatList(options, args)}\n`);
  };
  const logger = (...args: unknown[]): void => {
    const callback = onFirstUse;
    onFirstUse = undefined;
    if (typeof callback === "function") callback(write);
    write(...args);
  };
  for (const f of [write, logger]) Object.defineProperty(f, "enabled", { get: () => enabled, enumerable: true, configurable: true });
  return logger;
}
