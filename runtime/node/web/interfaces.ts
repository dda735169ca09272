// What Web IDL asks of the classes that implement its interfaces.

import { missingArgs } from "../errors.ts";

/** Makes a class's members enumerable, and gives it a tag. */
export function publish(Class: { prototype: object }, tag: string): void {
  for (const holder of [Class, Class.prototype]) {
    for (const key of $shownKeys(holder, true)) {
      const isOwn = holder === Class ? key === "length" || key === "name" || key === "prototype" : key === "constructor";
      if (typeof key === "string" && !isOwn) Object.defineProperty(holder, key, { enumerable: true });
    }
  }
  Object.defineProperty(Class.prototype, Symbol.toStringTag, { value: tag, configurable: true });
}

/** Defines constants, numbered from first, on a class and its instances. */
export function defineConstants(Class: { prototype: object }, names: string[], first: number): void {
  names.forEach((name, i) => {
    Object.defineProperty(Class, name, { value: first + i, enumerable: true });
    Object.defineProperty(Class.prototype, name, { value: first + i, enumerable: true });
  });
}

export function requireArguments(count: number, first: string, second?: string): void {
  if (second === undefined ? count < 1 : count < 2) throw second === undefined ? missingArgs(first) : missingArgs(first, second);
}

/** The result of a custom inspector that shows some fields after the name of an object's class. */
export function showAs(object: object, fields: object, depth: number | null, options: object, inspect: Function): unknown {
  return depth !== null && depth < 0 ? object : `${object.constructor.name} ${inspect(fields, { ...options, depth })}`;
}
