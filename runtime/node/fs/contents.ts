// Opening, reading and writing files.

import { Buffer } from "../buffer/buffer.ts";
import { coded, invalidArgType, invalidArgValue, outOfRange } from "../errors.ts";
import { validateBoolean, validateInt32, validateInteger, validateObject, validateView } from "../validate.ts";
import { checked, descriptorOf, flagsOf, isDescriptor, isUTF8, modeOf, type Options, optionsOf, pathOf, positionOf } from "./arguments.ts";
import { isFile, SIZE } from "./modes.ts";

//quince:object %modules%.fs

const EVERYTHING = 2 ** 32;
const LARGEST_BUFFERED_FILE = 2 ** 31 - 1;

//quince:method %modules%.fs.openSync 3 attrs=wec
export function openSync(file: unknown, flags?: unknown, mode?: unknown): number {
  const path = pathOf(file);
  return checked($openFile(path, flagsOf(flags, "r"), modeOf(mode, "mode", 0o666)), "open", path);
}

//quince:method %modules%.fs.closeSync 1 attrs=wec
export function closeSync(fd: unknown): void {
  checked($closeFile(descriptorOf(fd)), "close");
}

/** Checks the arguments of a read that follow its buffer, and gives its offset, length and position. */
export function readRange(view: ArrayBufferView, offset: any, length: any, position: unknown): [number, number, number] {
  validateView(view, "buffer");
  if (typeof offset === "object" || (offset === undefined && length === undefined)) {
    if (offset !== undefined && offset !== null) validateObject(offset, "options");
    if (offset !== null || length === undefined) ({ offset = 0, length = view.byteLength - offset, position } = offset ?? {});
  }
  validateInteger((offset ??= 0), "offset", 0);
  length = length === undefined ? view.byteLength - offset : length | 0;
  if (length === 0) return [0, 0, -1];
  if (view.byteLength === 0) throw invalidArgValue("buffer", view, "is empty and cannot be written");
  if (length < 0) throw outOfRange("length", ">= 0", length);
  if (offset + length > view.byteLength) throw outOfRange("length", `<= ${view.byteLength - offset}`, length);
  return [offset, length, positionOf(position)];
}

//quince:method %modules%.fs.readSync 5 attrs=wec
export function readSync(fd: unknown, view: ArrayBufferView, offset?: unknown, length?: unknown, position?: unknown): number {
  const range = readRange(view, offset, length, position);
  return range[1] === 0 ? 0 : checked($readBytes(descriptorOf(fd), view, range[0], range[1], range[2]), "read");
}

function validateData(data: unknown, name: string): asserts data is string | ArrayBufferView {
  if (typeof data !== "string" && !ArrayBuffer.isView(data)) throw invalidArgType(name, ["string", "Buffer", "TypedArray", "DataView"], data);
}

function encoded(data: string | ArrayBufferView, encoding: unknown): string | ArrayBufferView {
  return typeof data === "string" && !isUTF8(encoding) && encoding && Buffer.isEncoding(encoding) ? Buffer.from(data, encoding as string) : data;
}

function writePosition(position: unknown): number {
  return Number.isSafeInteger(position) || typeof position === "bigint" ? Number(position) : -1;
}

//quince:method %modules%.fs.writeSync 5 attrs=wec
export function writeSync(fd: unknown, data: unknown, offset?: any, length?: any, position?: unknown): number {
  validateData(data, "buffer");
  // A string is followed by a position and an encoding.
  if (typeof data === "string") return checked($writeBytes(descriptorOf(fd), encoded(data, length), 0, EVERYTHING, writePosition(offset)), "write");
  if (typeof offset === "object" && offset !== null) ({ offset, length, position } = offset);
  validateInteger((offset ??= 0), "offset", 0);
  if (offset > data.byteLength) throw outOfRange("offset", `<= ${data.byteLength}`, offset);
  if (typeof length !== "number") length = data.byteLength - offset;
  if (length > data.byteLength - offset) throw outOfRange("length", `<= ${data.byteLength - offset}`, length);
  if (length < 0) throw outOfRange("length", ">= 0", length);
  validateInt32(length, "length", 0);
  return checked($writeBytes(descriptorOf(fd), data, offset, length, writePosition(position)), "write");
}

function transferEach(transfer: typeof readSync, fd: unknown, views: ArrayBufferView[], position: unknown): number {
  if (!Array.isArray(views) || !views.every((view) => ArrayBuffer.isView(view))) throw invalidArgType("buffers", "ArrayBufferView[]", views);
  let total = 0;
  for (const view of views) {
    const count = transfer(fd, view, 0, view.byteLength, typeof position === "number" ? position + total : null);
    total += count;
    if (count < view.byteLength) break;
  }
  return total;
}

//quince:method %modules%.fs.readvSync 3 attrs=wec
export function readvSync(fd: unknown, views: ArrayBufferView[], position?: unknown): number {
  return transferEach(readSync, fd, views, position);
}

//quince:method %modules%.fs.writevSync 3 attrs=wec
export function writevSync(fd: unknown, views: ArrayBufferView[], position?: unknown): number {
  return transferEach(writeSync, fd, views, position);
}

function readBuffer(fd: number): Buffer {
  const size = isFile(checked($statFile(fd, true), "fstat")) ? $statField(SIZE) : 0;
  if (size > LARGEST_BUFFERED_FILE) throw coded(RangeError, "ERR_FS_FILE_TOO_LARGE", `File size (${size}) is greater than 2 GiB`);
  let buffer = Buffer.allocUnsafeSlow(size || 8192);
  for (let used = 0; ; ) {
    const count = checked<number>($readBytes(fd, buffer, used, EVERYTHING, -1), "read");
    used += count;
    if (count === 0) return buffer.subarray(0, used);
    if (used === size) return buffer;
    if (used === buffer.length) buffer = Buffer.concat([buffer], 2 * used);
  }
}

//quince:method %modules%.fs.readFileSync 2 attrs=wec
export function readFileSync(file: unknown, options?: unknown): string | Buffer {
  const { encoding, flag } = optionsOf(options);
  const fd = isDescriptor(file) ? file : openSync(file, flag);
  try {
    if (isUTF8(encoding)) return checked($readText(fd), "read");
    const buffer = readBuffer(fd);
    return encoding ? buffer.toString(encoding) : buffer;
  } finally {
    if (fd !== file) $closeFile(fd);
  }
}

function writeWhole(file: unknown, data: unknown, options: Options, flag: string): void {
  validateBoolean(options.flush ?? false, "options.flush");
  validateData(data, "data");
  const fd = isDescriptor(file) ? file : openSync(file, options.flag || flag, options.mode);
  try {
    checked($writeBytes(fd, encoded(data, options.encoding), 0, EVERYTHING, -1), "write");
    if (options.flush) fsyncSync(fd);
  } catch (error) {
    if (fd !== file) $closeFile(fd);
    throw error;
  }
  // Some file systems report a failed write only here.
  if (fd !== file) closeSync(fd);
}

//quince:method %modules%.fs.writeFileSync 3 attrs=wec
export function writeFileSync(file: unknown, data: unknown, options?: unknown): void {
  writeWhole(file, data, optionsOf(options), "w");
}

//quince:method %modules%.fs.appendFileSync 3 attrs=wec
export function appendFileSync(file: unknown, data: unknown, options?: unknown): void {
  writeWhole(file, data, optionsOf(options), "a");
}

//quince:method %modules%.fs.ftruncateSync 1 attrs=wec
export function ftruncateSync(fd: unknown, size: unknown = 0): void {
  validateInteger(size, "len");
  checked($truncateFile(descriptorOf(fd), Math.max(size, 0)), "ftruncate");
}

//quince:method %modules%.fs.truncateSync 2 attrs=wec
export function truncateSync(file: unknown, size?: unknown): void {
  const fd = openSync(file, "r+");
  try {
    ftruncateSync(fd, size);
  } finally {
    $closeFile(fd);
  }
}

//quince:method %modules%.fs.fsyncSync 1 attrs=wec
export function fsyncSync(fd: unknown): void {
  checked($syncFile(descriptorOf(fd), false), "fsync");
}

//quince:method %modules%.fs.fdatasyncSync 1 attrs=wec
export function fdatasyncSync(fd: unknown): void {
  checked($syncFile(descriptorOf(fd), true), "fdatasync");
}
