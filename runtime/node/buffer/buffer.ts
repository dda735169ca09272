// The Buffer constructor and its own methods.

import { invalidArgType } from "../errors.ts";
import { validateArray, validateInteger, validateNumber } from "../validate.ts";
import { outOfBounds, validateBytes } from "./bounds.ts";
import { requireEncoding, utf8 } from "./encodings.ts";
import { fill } from "./methods.ts";

export interface Buffer extends Uint8Array<ArrayBuffer> {
  toString(encoding?: string, start?: number, end?: number): string;
  subarray(start?: number, end?: number): Buffer;
  slice(start?: number, end?: number): Buffer;
  copy(target: Uint8Array, targetStart?: number, sourceStart?: number, sourceEnd?: number): number;
  write(text: string, offset?: number | string, length?: number | string, encoding?: string): number;
  equals(other: Uint8Array): boolean;
  indexOf(value: number | string | Uint8Array, offset?: number): number;
  [method: `${"read" | "write"}${"U" | "I" | "F" | "D" | "B"}${string}`]: (...args: any[]) => any;
}

export interface BufferConstructor {
  new (value: unknown, encodingOrOffset?: unknown, length?: number): Buffer;
  prototype: Buffer;
  from(value: unknown, encodingOrOffset?: unknown, length?: number): Buffer;
  alloc(size: number, fill?: unknown, encoding?: string): Buffer;
  allocUnsafe(size: number): Buffer;
  allocUnsafeSlow(size: number): Buffer;
  isBuffer(value: unknown): value is Buffer;
  isEncoding(name: unknown): boolean;
  byteLength(value: unknown, encoding?: string): number;
  concat(list: readonly Uint8Array[], length?: number): Buffer;
  compare(a: Uint8Array, b: Uint8Array): number;
}

export const Buffer: BufferConstructor = $builtin("Buffer");

export const maxLength = 2 ** 53 - 1;

//quince:constant Buffer.poolSize 65536 attrs=wec

//quince:constructor Buffer 3 parent=Uint8Array proto=Uint8Array.prototype
export function construct(value: unknown, encodingOrOffset?: unknown, length?: number): Buffer {
  if (typeof value !== "number") return from(value, encodingOrOffset, length);
  if (typeof encodingOrOffset === "string") throw invalidArgType("string", "string", value);
  return allocUnsafe(value);
}

function fromString(text: string, encoding: unknown): Buffer {
  return $encodeText(text, typeof encoding === "string" && encoding !== "" ? requireEncoding(encoding) : utf8);
}

function fromArrayBuffer(whole: ArrayBuffer, byteOffset: any, length: any): Buffer {
  const offset = +byteOffset || 0;
  const available = whole.byteLength - offset;
  if (available < 0) throw outOfBounds("offset");
  if (length !== undefined) {
    length = Math.max(+length || 0, 0);
    if (length > available) throw outOfBounds("length");
  }
  return $asBuffer(new Uint8Array(whole, offset, length));
}

function fromList(list: ArrayLike<number>): Buffer {
  if ($isUint8Array(list)) return $copyToBuffer(list, 0, $byteCount(list));
  const buffer = $newBuffer(typeof list.length === "number" && list.length > 0 ? Math.min(list.length, maxLength) : 0);
  if (buffer.length > 0) Uint8Array.prototype.set.call(buffer, list);
  return buffer;
}

//quince:method Buffer.from 3 attrs=wec
export function from(value: any, encodingOrOffset?: unknown, length?: number): Buffer {
  if (typeof value === "string") return fromString(value, encodingOrOffset);
  if (typeof value === "object" && value !== null) {
    if ($sortOf(value) === "array buffer") return fromArrayBuffer(value, encodingOrOffset, length);
    const inner = value.valueOf?.();
    if (inner !== value && inner !== null && (typeof inner === "string" || typeof inner === "object")) return from(inner, encodingOrOffset, length);
    if (value.length !== undefined || $sortOf(value.buffer) === "array buffer") return fromList(value);
    if (value.type === "Buffer" && Array.isArray(value.data)) return fromList(value.data);
    const convert = $readKey(value, Symbol.toPrimitive);
    const primitive = typeof convert === "function" ? $call(convert, value, "string") : undefined;
    if (typeof primitive === "string") return fromString(primitive, encodingOrOffset);
  }
  throw invalidArgType("first argument", ["string", "Buffer", "ArrayBuffer", "Array", "Array-like Object"], value);
}

//quince:method Buffer.copyBytesFrom 3 attrs=wec
export function copyBytesFrom(view: Uint8Array, offset: number = 0, length: number = maxLength): Buffer {
  if ($typedName(view) === undefined) throw invalidArgType("view", ["TypedArray"], view);
  validateInteger(offset, "offset", 0);
  validateInteger(length, "length", 0);
  const count = $typedCount(view);
  const size = view.BYTES_PER_ELEMENT;
  return $copyToBuffer(view, Math.min(offset, count) * size, Math.min(offset + length, count) * size);
}

//quince:method Buffer.of 0 attrs=wec
export function of(...items: number[]): Buffer {
  return fromList(items);
}

//quince:method Buffer.alloc 3 attrs=wec
export function alloc(size: number, value?: unknown, encoding?: string): Buffer {
  const buffer = allocUnsafe(size);
  if (value !== undefined && value !== 0 && size > 0) $call(fill, buffer, value, 0, buffer.length, encoding);
  return buffer;
}

//quince:method Buffer.allocUnsafe 1 attrs=wec
//quince:method Buffer.allocUnsafeSlow 1 attrs=wec
export function allocUnsafe(size: number): Buffer {
  validateNumber(size, "size", 0, maxLength);
  return $newBuffer(size);
}

//quince:method Buffer.isBuffer 1 attrs=wec
export function isBuffer(value: unknown): value is Buffer {
  return value instanceof Buffer;
}

//quince:method Buffer.compare 2 attrs=wec
export function compare(a: unknown, b: unknown): number {
  validateBytes(a, "buf1");
  validateBytes(b, "buf2");
  return $compareBytes(a, b);
}

//quince:method Buffer.isEncoding 1 attrs=wec
export function isEncoding(name: unknown): boolean {
  return typeof name === "string" && $encodingOf(name) >= 0;
}

//quince:method Buffer.concat 2 attrs=wec
export function concat(list: readonly Uint8Array[], length?: number): Buffer {
  validateArray(list, "list");
  if (list.length === 0) return $newBuffer(0);
  if (length !== undefined) validateInteger(length, "length", 0);
  let total = 0;
  for (let i = 0; i < list.length; i++) {
    if (!$isUint8Array(list[i])) validateBytes(list[i], `list[${i}]`);
    total += $byteCount(list[i]);
  }
  const buffer = $newBuffer(length ?? total);
  for (let i = 0, at = 0; i < list.length; i++) at += $copyBytes(buffer, at, list[i], 0, total);
  return buffer;
}

//quince:method Buffer.stringLength 2 attrs=wec
export function stringLength(bytes: unknown, encoding?: unknown): number {
  validateBytes(bytes, "input");
  return $decodeBytes(bytes, 0, $byteCount(bytes), requireEncoding(encoding)).length;
}

//quince:method Buffer.byteLength 2 attrs=wec
export function byteLength(value: any, encoding?: unknown): number {
  if (typeof value === "string") return $encodedSize(value, encoding ? $encodingOf(`${encoding}`) : utf8);
  if (ArrayBuffer.isView(value) || $sortOf(value) === "array buffer") return value.byteLength;
  throw invalidArgType("string", ["string", "Buffer", "ArrayBuffer"], value);
}
