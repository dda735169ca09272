import { validateFunction } from "../validate.ts";
import { cancelImmediate, Immediate } from "./immediates.ts";
import { cancel, Timeout } from "./lists.ts";

export type { Immediate, Timeout };

type Callback = (...args: any[]) => void;

//quince:method setTimeout 2 attrs=wec
export function setTimeout(callback: Callback, after?: unknown, ...args: unknown[]): Timeout {
  validateFunction(callback, "callback");
  return new Timeout(callback, after, args.length === 0 ? undefined : args, false, true);
}

//quince:method clearTimeout 1 attrs=wec
//quince:method clearInterval 1 attrs=wec
export function clearTimeout(timer: unknown): void {
  cancel(timer);
}

//quince:method setInterval 2 attrs=wec
export function setInterval(callback: Callback, repeat?: unknown, ...args: unknown[]): Timeout {
  validateFunction(callback, "callback");
  return new Timeout(callback, repeat, args.length === 0 ? undefined : args, true, true);
}

//quince:method setImmediate 1 attrs=wec
export function setImmediate(callback: Callback, ...args: unknown[]): Immediate {
  validateFunction(callback, "callback");
  return new Immediate(callback, args.length === 0 ? undefined : args);
}

//quince:method clearImmediate 1 attrs=wec
export function clearImmediate(immediate: unknown): void {
  cancelImmediate(immediate);
}

// util.promisify knows this symbol besides the registered one, which a built-in cannot have as a key.
//quince:symbol %promisifiedSymbol% "nodejs.util.promisify.custom"
//quince:alias setTimeout.@%promisifiedSymbol% %modules%.timers/promises.setTimeout attrs=e
//quince:alias setImmediate.@%promisifiedSymbol% %modules%.timers/promises.setImmediate attrs=e

//quince:object %modules%.timers
//quince:alias %modules%.timers.setTimeout setTimeout attrs=wec
//quince:alias %modules%.timers.clearTimeout clearTimeout attrs=wec
//quince:alias %modules%.timers.setImmediate setImmediate attrs=wec
//quince:alias %modules%.timers.clearImmediate clearImmediate attrs=wec
//quince:alias %modules%.timers.setInterval setInterval attrs=wec
//quince:alias %modules%.timers.clearInterval clearInterval attrs=wec
//quince:alias %modules%.timers.promises %modules%.timers/promises attrs=ec
