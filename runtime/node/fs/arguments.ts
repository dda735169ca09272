// The arguments that many functions of node:fs take, and their errors.

import { abortedBy } from "../aborted.ts";
import { Buffer } from "../buffer/buffer.ts";
import { coded, type CodedError, invalidArgType, invalidArgValue, nativeCoded, outOfRange } from "../errors.ts";
import { pathOfURL } from "../url/files.ts";
import { validateAbortSignal, validateInt32, validateInteger, validateUint32 } from "../validate.ts";

/** A path that has been checked. */
export type Path = string | Uint8Array;

export interface Options {
  encoding?: string | null;
  [other: string]: any;
}

export function pathOf(value: any, name = "path"): Path {
  if (typeof value !== "string" && value?.href && value.protocol && value.auth === undefined && value.path === undefined) value = pathOfURL(value);
  if (typeof value !== "string" && !(value instanceof Uint8Array)) throw invalidArgType(name, ["string", "Buffer", "URL"], value);
  if (typeof value === "string" ? value.includes("\0") : value.includes(0)) {
    throw invalidArgValue(name, value, "must be a string, Uint8Array, or URL without null bytes");
  }
  return value;
}

export function textOf(path: Path): string {
  return typeof path === "string" ? path : Buffer.from(path).toString();
}

/** The path of a name in a directory. It stays in bytes if either is. */
export function within(directory: Path, name: Path): Path {
  if (typeof directory === "string" && typeof name === "string") return directory.endsWith("/") ? directory + name : `${directory}/${name}`;
  return Buffer.concat([Buffer.from(directory), Buffer.from("/"), Buffer.from(name)]);
}

export function isDescriptor(value: unknown): value is number {
  return typeof value === "number" && (value | 0) === value;
}

export function descriptorOf(fd: unknown): number {
  if (!isDescriptor(fd) || fd < 0) validateInt32(fd, "fd", 0);
  return fd;
}

/** Returns the result of a primitive, unless that is an error's number. */
export function checked<T>(result: T | number, syscall: string, path?: Path, destination?: Path): T {
  if (typeof result === "number" && result < 0) {
    throw $systemError(result, syscall, path === undefined ? path : textOf(path), destination === undefined ? destination : textOf(destination));
  }
  return result as T;
}

/** Whether a primitive's result is the error with a name. */
export function failedWith(result: unknown, name: string): boolean {
  return typeof result === "number" && result < 0 && $errorName(result) === name;
}

/** An error that Node raises in the likeness of a system call's. */
export function refusal(code: string, summary: string, name: string, syscall: string, message: string, path: string): CodedError {
  const error = coded(Error, code, `${summary}: ${syscall} returned ${name} (${message}) ${path}`);
  const errno = -$errorNumber(name);
  $defineKey(error, "name", "SystemError");
  error.stack = `System${error.stack}`;
  error.info = { code: name, message, path, syscall, errno };
  error.errno = errno;
  error.syscall = syscall;
  error.path = path;
  return error;
}

export function isUTF8(encoding: unknown): boolean {
  return encoding === "utf8" || encoding === "utf-8";
}

/** Options may be given as just an encoding. */
export function optionsOf(options: unknown): Options {
  if (options === undefined || options === null || typeof options === "function") return { encoding: undefined };
  if (typeof options !== "string" && typeof options !== "object") throw invalidArgType("options", ["string", "Object"], options);
  const all: Options = typeof options === "string" ? { encoding: options } : (options as Options);
  const { encoding, signal } = all;
  if (encoding && !isUTF8(encoding) && encoding !== "buffer" && !Buffer.isEncoding(encoding)) throw invalidArgValue("encoding", encoding, "is invalid encoding");
  validateAbortSignal(signal, "options.signal");
  return all;
}

export function checkAborted(options: any): void {
  if (options?.signal?.aborted) throw abortedBy(options.signal);
}

/** Whether names are to be fetched as bytes, for `decodedName`. */
export function wantsBytes(encoding: Options["encoding"]): boolean {
  return !!encoding && !isUTF8(encoding);
}

export function decodedName(name: Path, encoding: Options["encoding"]): Path {
  if (!wantsBytes(encoding)) return name;
  return encoding === "buffer" ? Buffer.from(name) : Buffer.from(name).toString(encoding!);
}

export function flagsOf(flags: unknown, fallback: string): number {
  if (typeof flags === "number") {
    validateInt32(flags, "flags");
    return flags;
  }
  flags ??= fallback;
  const bits = typeof flags === "string" ? $openFlags(flags) : -1;
  if (bits < 0) throw invalidArgValue("flags", flags);
  return bits;
}

export function modeOf(mode: unknown, name: string, fallback?: number): number {
  mode ??= fallback ?? mode;
  if (typeof mode === "string") {
    const octal = parseInt(mode, 8);
    if (octal < 0 || octal.toString(8).padStart(mode.length, "0") !== mode) throw invalidArgValue(name, mode, "must be a 32-bit unsigned integer or an octal string");
    mode = octal;
  }
  validateUint32(mode, name);
  return mode;
}

/** The mode of access or copyFile. */
export function bitsOf(mode: unknown): number {
  if (mode === undefined || mode === null) return 0;
  if (typeof mode !== "number") throw nativeCoded(TypeError, "ERR_INVALID_ARG_TYPE", "mode must be int32 or null/undefined");
  if (!(mode > -1 && mode < 8)) throw nativeCoded(RangeError, "ERR_OUT_OF_RANGE", `mode is out of range: >= 0 && <= 7. Received ${mode}`);
  return mode | 0;
}

/** A position in a file, or -1 for its current one. */
export function positionOf(position: unknown): number {
  if (position === undefined || position === null) return -1;
  if (typeof position === "bigint") {
    if (position < -1 || position >= 2 ** 63) throw outOfRange("position", ">= -1 && <= 9223372036854775807", position);
    return Math.min(Number(position), 2 ** 62);
  }
  if (typeof position !== "number") throw invalidArgType("position", ["bigint", "integer"], position);
  validateInteger(position, "position", -1);
  return position;
}

//quince:method %modules%.fs._toUnixTimestamp 1 attrs=wec name="toUnixTimestamp"
export function secondsOf(time: unknown, name = "time"): number {
  if (typeof time === "string" && !Number.isNaN(+time)) return +time;
  if (Number.isFinite(time)) return (time as number) < 0 ? Date.now() / 1000 : (time as number);
  if (time instanceof Date) return time.getTime() / 1000;
  throw invalidArgType(name, ["Date", "Time in seconds"], time);
}
