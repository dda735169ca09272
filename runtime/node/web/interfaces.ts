// What Web IDL asks of the classes that implement its interfaces.

import { missingArgs } from "../errors.ts";

// The attributes that $defineWith takes.
export const writable = 1;
const enumerable = 2;
export const configurable = 4;

/** Makes a class's members enumerable, and gives it a tag. */
export function publish(Class: { prototype: object }, tag: string): void {
  for (const holder of [Class, Class.prototype]) {
    for (const key of $shownKeys(holder, true)) {
      const isOwn = holder === Class ? key === "length" || key === "name" || key === "prototype" : key === "constructor";
      if (typeof key === "string" && !isOwn) $makeEnumerable(holder, key);
    }
  }
  $defineWith(Class.prototype, Symbol.toStringTag, tag, configurable);
}

/** Defines constants, numbered from first, on a class and its instances. */
export function defineConstants(Class: { prototype: object }, names: string[], first: number): void {
  names.forEach((name, i) => {
    $defineWith(Class, name, first + i, enumerable);
    $defineWith(Class.prototype, name, first + i, enumerable);
  });
}

export function requireArguments(count: number, first: string, second?: string): void {
  if (second === undefined ? count < 1 : count < 2) throw second === undefined ? missingArgs(first) : missingArgs(first, second);
}

/** The result of a custom inspector that shows some fields after the name of an object's class. */
export function showAs(object: object, fields: object, depth: number | null, options: object, inspect: Function): unknown {
  return depth !== null && depth < 0 ? object : `${object.constructor.name} ${inspect(fields, withDepth(options, depth))}`;
}

export function withDepth(options: object, depth: number | null): object {
  const copy = { depth };
  for (const key of $shownKeys(options, false)) {
    if (key !== "depth") $defineKey(copy, key, $readKey(options, key));
  }
  return copy;
}
