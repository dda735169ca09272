// The methods of a Buffer, other than those for numbers.

import { coded, invalidArgType, invalidArgValue, nativeCoded, outOfRange } from "../errors.ts";
import { validateInteger, validateString } from "../validate.ts";
import { validateBytes } from "./bounds.ts";
import type { Buffer } from "./buffer.ts";
import { requireEncoding, utf16, utf8 } from "./encodings.ts";

function clamp(value: any, most: number): number {
  return value > most ? most : value > 0 ? Math.trunc(value) : 0;
}

//quince:getter Buffer.prototype.parent attrs=e
export function parent(this: Buffer): ArrayBuffer | undefined {
  return $isUint8Array(this) ? this.buffer : undefined;
}

//quince:getter Buffer.prototype.offset attrs=e
export function offset(this: Buffer): number | undefined {
  return $isUint8Array(this) ? this.byteOffset : undefined;
}

function position(value: any, name: string): number {
  const at = Math.abs(+value) <= 2 ** 53 - 1 ? Math.floor(+value) : 0;
  if (at < 0) throw outOfRange(name, ">= 0", at);
  return at;
}

//quince:method Buffer.prototype.copy 4 attrs=wec
export function copy(this: Buffer, target: Uint8Array, targetStart: unknown = 0, sourceStart: any = 0, sourceEnd?: unknown): number {
  if (!ArrayBuffer.isView(this)) validateBytes(this, "source");
  if (!ArrayBuffer.isView(target)) validateBytes(target, "target");
  const size = $byteCount(this);
  const at = position(targetStart, "targetStart");
  if (sourceStart < 0 || (sourceStart >= size + 1 && sourceStart !== Infinity)) throw outOfRange("sourceStart", `>= 0 && <= ${size}`, Math.floor(sourceStart));
  return $copyBytes(target, at, this, position(sourceStart, "sourceStart"), sourceEnd === undefined ? size : position(sourceEnd, "sourceEnd"));
}

//quince:method Buffer.prototype.toString 3 attrs=wec
//quince:alias Buffer.prototype.toLocaleString Buffer.prototype.toString attrs=wec
export function toString(this: Buffer, encoding?: unknown, start?: unknown, end?: unknown): string {
  const size = $byteCount(this);
  const first = start === undefined ? 0 : clamp(start, size);
  const last = end === undefined ? size : clamp(end, size);
  return last <= first ? "" : $decodeBytes(this, first, last, requireEncoding(encoding));
}

//quince:method Buffer.prototype.equals 1 attrs=wec
export function equals(this: Buffer, other: unknown): boolean {
  validateBytes(other, "otherBuffer");
  return $byteCount(this) === $byteCount(other) && $compareBytes(this, other) === 0;
}

function part(bytes: Uint8Array, start: number, end: number): Uint8Array {
  return $call($builtin("Buffer.prototype.subarray"), bytes, start, end);
}

//quince:method Buffer.prototype.compare 5 attrs=wec
export function compare(this: Buffer, target: unknown, targetStart?: number, targetEnd?: number, sourceStart?: number, sourceEnd?: number): number {
  validateBytes(target, "target");
  if (targetStart === undefined && targetEnd === undefined && sourceStart === undefined && sourceEnd === undefined) return $compareBytes(this, target);
  if (targetStart !== undefined) validateInteger(targetStart, "targetStart", 0);
  if (targetEnd !== undefined) validateInteger(targetEnd, "targetEnd", 0, target.length);
  if (sourceStart !== undefined) validateInteger(sourceStart, "sourceStart", 0);
  if (sourceEnd !== undefined) validateInteger(sourceEnd, "sourceEnd", 0, this.length);
  return $compareBytes(part(this, sourceStart ?? 0, sourceEnd ?? this.length), part(target, targetStart ?? 0, targetEnd ?? target.length));
}

function search(buffer: Buffer, value: unknown, byteOffset: any, end: any, name: unknown, forwards: boolean): number {
  validateBytes(buffer, "buffer");
  const size = $byteCount(buffer);
  if (typeof byteOffset === "string") [byteOffset, end, name] = [undefined, undefined, byteOffset];
  else if (typeof end === "string") [end, name] = [undefined, end];
  let needle: Uint8Array | number;
  let encoding = utf8;
  if (typeof value === "number") {
    needle = value & 0xff;
  } else if (typeof value === "string") {
    needle = $encodeText(value, (encoding = requireEncoding(name)));
  } else if ($isUint8Array(value)) {
    needle = value;
    if (name !== undefined) encoding = $encodingOf(`${name}`);
  } else {
    throw invalidArgType("value", ["number", "string", "Buffer", "Uint8Array"], value);
  }
  const limit = typeof end === "number" ? clamp(end, size) : size;
  let start = Math.trunc(+byteOffset);
  if (Number.isNaN(start)) start = forwards ? 0 : size;
  if (start < 0) start += size;
  if (typeof needle !== "number" && $byteCount(needle) === 0) return clamp(start, limit);
  if (start < 0 && !forwards) return -1;
  return $findBytes(buffer, needle, clamp(start, size), limit, encoding === utf16 ? 2 : 1, forwards);
}

//quince:method Buffer.prototype.indexOf 4 attrs=wec
export function indexOf(this: Buffer, value: unknown, byteOffset?: unknown, end?: unknown, encoding?: unknown): number {
  return search(this, value, byteOffset, end, encoding, true);
}

//quince:method Buffer.prototype.lastIndexOf 4 attrs=wec
export function lastIndexOf(this: Buffer, value: unknown, byteOffset?: unknown, end?: unknown, encoding?: unknown): number {
  return search(this, value, byteOffset, end, encoding, false);
}

//quince:method Buffer.prototype.includes 4 attrs=wec
export function includes(this: Buffer, value: unknown, byteOffset?: unknown, end?: unknown, encoding?: unknown): boolean {
  return search(this, value, byteOffset, end, encoding, true) >= 0;
}

//quince:method Buffer.prototype.fill 4 attrs=wec
export function fill(this: Buffer, value: any, start?: any, end?: any, name?: unknown): Buffer {
  let pattern: ArrayBufferView | undefined = ArrayBuffer.isView(value) ? value : undefined;
  if (typeof value === "string") {
    if (start === undefined || typeof start === "string") [start, end, name] = [undefined, undefined, start];
    else if (typeof end === "string") [end, name] = [undefined, end];
    if (name !== undefined && name !== null) validateString(name, "encoding");
    const encoding = requireEncoding(name || undefined);
    if (value !== "") pattern = $encodeText(value, encoding);
  }
  const size = $byteCount(this);
  if (start === undefined) {
    start = 0;
    end = size;
  } else {
    validateInteger(start, "offset", 0);
    if (end === undefined) end = size;
    else validateInteger(end, "end", 0, size);
  }
  if (start >= end) return this;
  if (pattern === undefined) Uint8Array.prototype.fill.call(this, value, start, end);
  else if ($byteCount(pattern) > 0) $fillBytes(this, start, end, pattern);
  else throw typeof value === "string" ? invalidArgValue("value", value) : coded(TypeError, "ERR_INVALID_ARG_VALUE", "The argument 'value' is invalid. Received <Buffer >");
  return this;
}

//quince:method Buffer.prototype.write 4 attrs=wec
export function write(this: Buffer, text: unknown, start?: any, length?: any, name?: unknown): number {
  const size = $byteCount(this);
  if (start === undefined || (length === undefined && typeof start === "string")) {
    name = start;
    start = 0;
    length = size;
  } else {
    validateInteger(start, "offset", 0, size);
    if (typeof length === "string") name = length;
    if (length === undefined || typeof length === "string") length = size;
    else validateInteger(length, "length", 0, size);
  }
  const encoding = requireEncoding(name || undefined);
  if (typeof text !== "string") throw nativeCoded(TypeError, "ERR_INVALID_ARG_TYPE", "argument must be a string");
  return $writeText(this, text, start, length, encoding);
}

//quince:method Buffer.prototype.toJSON 0 attrs=wec
export function toJSON(this: Buffer): { type: "Buffer"; data: number[] } {
  const data: number[] = [];
  for (let i = 0; i < this.length; i++) data.push(this[i]);
  return { type: "Buffer", data };
}

function swap(buffer: Buffer, size: number): Buffer {
  if ($byteCount(buffer) % size !== 0) throw coded(RangeError, "ERR_INVALID_BUFFER_SIZE", `Buffer size must be a multiple of ${8 * size}-bits`);
  $reverseUnits(buffer, size);
  return buffer;
}

//quince:method Buffer.prototype.swap16 0 attrs=wec
export function swap16(this: Buffer): Buffer {
  return swap(this, 2);
}

//quince:method Buffer.prototype.swap32 0 attrs=wec
export function swap32(this: Buffer): Buffer {
  return swap(this, 4);
}

//quince:method Buffer.prototype.swap64 0 attrs=wec
export function swap64(this: Buffer): Buffer {
  return swap(this, 8);
}
