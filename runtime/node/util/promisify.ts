// util.promisify.

import { validateFunction } from "../validate.ts";
import type { Callable } from "./functions.ts";

const promisified = Symbol.for("nodejs.util.promisify.custom");

function markPromisified(f: Callable): Callable {
  return Object.defineProperty(f, promisified, { value: f, configurable: true });
}

//quince:export %modules%.util.promisify attrs=wec
export function promisify(original: Callable): Callable {
  validateFunction(original, "original");
  const own = $readKey(original, promisified) ?? $readKey(original, $builtin("%promisifiedSymbol%"));
  if (own) {
    validateFunction(own, "util.promisify.custom");
    return markPromisified(own);
  }
  function fn(this: unknown, ...args: unknown[]): Promise<unknown> {
    return new Promise((resolve, reject) => {
      $call(original, this, ...args, (error: unknown, value: unknown) => (error ? reject(error) : resolve(value)));
    });
  }
  Object.setPrototypeOf(fn, Object.getPrototypeOf(original));
  return Object.defineProperties(markPromisified(fn), Object.getOwnPropertyDescriptors(original));
}

promisify.custom = promisified;
