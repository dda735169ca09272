// structuredClone.

import { coded, missingArgs } from "../errors.ts";
import { DOMException } from "./exception.ts";
import { configurable, writable } from "./interfaces.ts";

type Copies = Map<object, object>;

function refuse(message: string): never {
  throw new DOMException(message, "DataCloneError");
}

function errorClass(name: unknown): ErrorConstructor {
  return [EvalError, RangeError, ReferenceError, SyntaxError, TypeError, URIError].find((Class) => Class.name === name) ?? Error;
}

function cloneError(error: any, copies: Copies): Error {
  const message = $ownData(error, "message");
  const copy = error instanceof DOMException ? new DOMException(error.message, error.name) : new (errorClass(error.name))(message);
  copies.set(error, copy);
  copy.stack = typeof error.stack === "string" ? error.stack : undefined;
  if ($slotFlags(error, "cause") !== 0) $defineWith(copy, "cause", clone(error.cause, copies), writable | configurable);
  return copy;
}

function cloneBuffer(buffer: ArrayBuffer): ArrayBuffer {
  if (buffer.detached) refuse("An ArrayBuffer is detached and could not be cloned");
  const copy = new ArrayBuffer(buffer.byteLength, buffer.resizable ? { maxByteLength: buffer.maxByteLength } : undefined);
  new Uint8Array(copy).set(new Uint8Array(buffer));
  return copy;
}

function typedClass(name: string | undefined): new (buffer: ArrayBuffer, offset: number, length: number) => object {
  return [
    Int8Array, Uint8Array, Uint8ClampedArray, Int16Array, Uint16Array, Int32Array, Uint32Array,
    Float16Array, Float32Array, Float64Array, BigInt64Array, BigUint64Array,
  ].find((Class) => Class.name === name)!;
}

/** Copies an object that holds no other values, or returns undefined if it is none that can be. */
function cloneLeaf(value: any, sort: Sort, copies: Copies): object | undefined {
  switch (sort) {
    case "date": return new Date(Date.prototype.getTime.call(value));
    case "regexp": return new RegExp(value);
    case "boxed": return typeof $unboxed(value) === "symbol" ? undefined : Object($unboxed(value));
    case "array buffer": return cloneBuffer(value);
    case "view": return new DataView(clone(value.buffer, copies), value.byteOffset, value.byteLength);
    case "typed": return new (typedClass($typedName(value)))(clone(value.buffer, copies), value.byteOffset, $typedCount(value));
    default: return undefined;
  }
}

function cloneProperties(value: object, copy: object, copies: Copies): object {
  const keys = $shownKeys(value, false);
  for (let i = 0; i < keys.length; i++) {
    if (typeof keys[i] === "string") $defineKey(copy, keys[i], clone($readKey(value, keys[i]), copies));
  }
  return copy;
}

function cloneArray(array: unknown[], copies: Copies): object {
  const copy: unknown[] = [];
  copies.set(array, copy);
  const { length } = array;
  let dense = 0;
  for (; dense < length; dense++) {
    const item = array[dense | 0];
    if (item === undefined && $slotFlags(array, dense) === 0) break;
    copy.push(clone(item, copies));
  }
  if (dense < length) {
    copy.length = length;
    for (const i of $presentIndices(array)) if (i > dense) copy[i | 0] = clone(array[i | 0], copies);
  }
  return cloneProperties(array, copy, copies);
}

function cloneCollection(collection: object, isMap: boolean, copies: Copies): object {
  const copy: any = isMap ? new Map() : new Set();
  copies.set(collection, copy);
  const items = $peekEntries(collection, Infinity);
  for (let i = 0; i < items.length; i++) {
    if (isMap) copy.set(clone(items[i], copies), clone(items[++i], copies));
    else copy.add(clone(items[i], copies));
  }
  return copy;
}

function clone(value: any, copies: Copies): any {
  if (typeof value === "symbol" || typeof value === "function") refuse(`${$displayValue(value)} could not be cloned.`);
  if (typeof value !== "object" || value === null) return value;
  const known = copies.get(value);
  if (known !== undefined) return known;
  const sort = $sortOf(value);
  if (sort === "array") return cloneArray(value, copies);
  if (sort === "a map" || sort === "a set") return cloneCollection(value, sort === "a map", copies);
  if (sort === "fault") return cloneError(value, copies);
  if (sort === "plain" && ($readKey(value, Symbol.toStringTag) === "URL" || $readKey(value, Symbol.toStringTag) === "URLSearchParams")) refuse("Cannot clone object of unsupported type.");
  const copy = sort === "plain" ? {} : (cloneLeaf(value, sort, copies) ?? refuse(`${$displayValue(value)} could not be cloned.`));
  copies.set(value, copy);
  return sort === "plain" ? cloneProperties(value, copy, copies) : copy;
}

function refuseOptions(reason: string): never {
  throw coded(TypeError, "ERR_INVALID_ARG_TYPE", `Failed to execute 'structuredClone': ${reason}`);
}

//quince:method structuredClone 1 attrs=wec
export function structuredClone(value?: unknown, options?: { transfer?: Iterable<ArrayBuffer> } | null): unknown {
  if (arguments.length === 0) throw missingArgs("The value argument must be specified");
  if (options !== undefined && typeof options !== "object") refuseOptions("Options cannot be converted to a dictionary");
  const transferred = options?.transfer === undefined ? [] : [...options.transfer];
  transferred.forEach((buffer, i) => {
    if (typeof buffer !== "object" || buffer === null) refuseOptions(`transfer in Options[${i}] is not an object.`);
    if ($sortOf(buffer) !== "array buffer") refuse("Found invalid object in transferList.");
    if (buffer.detached) refuse("Cannot transfer object of unsupported type.");
    if (transferred.indexOf(buffer) < i) refuse("Transfer list contains duplicate ArrayBuffer");
  });
  const copy = clone(value, new Map());
  for (const buffer of transferred) buffer.transfer(0);
  return copy;
}
