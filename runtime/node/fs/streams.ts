// fs.ReadStream and fs.WriteStream. They are functions rather than classes because packages apply them
// to objects of their own, and they call the module's functions so that patches to those are heeded.

import { Buffer } from "../buffer/buffer.ts";
import { invalidArgType, outOfRange } from "../errors.ts";
import { errorOrDestroy } from "../stream/destroy.ts";
import { finished } from "../stream/finished.ts";
import { initReadable, Readable } from "../stream/readable.ts";
import { initWritable, Writable } from "../stream/writable.ts";
import { validateBoolean, validateInteger } from "../validate.ts";
import { descriptorOf, type Options, optionsOf, type Path, pathOf } from "./arguments.ts";
import type { Callback } from "./deferred.ts";

/** The private part of a stream. */
interface Access {
  fs: any;
  handle: any;
  flush: boolean;
  busy: boolean;
  /** What must wait for the read or write in progress. */
  whenIdle: (() => void) | undefined;
}

interface FileStream {
  fd: number | null;
  path: Path;
  flags: unknown;
  mode: unknown;
  start: number | undefined;
  pos: number | undefined;
}

type Reading = Readable & FileStream & { end: number; bytesRead: number };
type Writing = Writable & FileStream & { bytesWritten: number };

const access = Symbol("kFs");

function accessOf(stream: FileStream): Access {
  return $readKey(stream, access);
}

/** Sets what both kinds have, and returns the options of the underlying stream. */
function describeFile(stream: FileStream, path: unknown, options: Options, flags: string): object {
  const { fd, start, flush = false, autoClose = true } = options;
  const handle = typeof fd === "object" ? fd : undefined;
  if (fd === undefined || fd === null) {
    stream.fd = null;
    stream.path = pathOf(path);
    stream.flags = options.flags ?? flags;
    stream.mode = options.mode ?? 0o666;
  } else if (typeof (handle?.fd ?? fd) === "number") {
    stream.fd = descriptorOf(handle?.fd ?? fd);
  } else {
    throw invalidArgType("options.fd", ["number", "FileHandle"], fd);
  }
  if (start !== undefined) validateInteger(start, "start", 0);
  validateBoolean(flush ?? false, "options.flush");
  stream.start = stream.pos = start;
  $setTableEntry(stream, access, { fs: options.fs ?? $builtin("%modules%.fs"), handle, flush, busy: false, whenIdle: undefined });
  handle?.on("close", () => (stream as Reading).destroy());
  const { highWaterMark, encoding, emitClose, signal } = options;
  return { highWaterMark, encoding, emitClose, signal, autoDestroy: autoClose };
}

function openFile(this: Reading | Writing, done: Callback): void {
  if (typeof this.fd === "number") return done(null);
  accessOf(this).fs.open(this.path, this.flags, this.mode, (error: unknown, fd: number) => {
    if (error) return done(error);
    this.fd = fd;
    done(null);
    this.emit("open", fd);
    this.emit("ready");
  });
}

function closeFile(this: Reading | Writing, error: unknown, done: Callback): void {
  const state = accessOf(this);
  const { fd } = this;
  if (state.busy) {
    state.whenIdle = () => $call(closeFile, this, error, done);
    return;
  }
  if (fd === null) return done(error);
  this.fd = null;
  const close = (earlier: unknown): void => {
    if (state.handle) state.handle.close().then(() => done(earlier), done);
    else state.fs.close(fd, (failure: unknown) => done(failure ?? earlier));
  };
  if (state.flush) state.fs.fsync(fd, (failure: unknown) => close(error ?? failure));
  else close(error);
}

/** Ends a read or write, and reports whether the stream is still in use. */
function becomeIdle(stream: Reading | Writing): boolean {
  const state = accessOf(stream);
  state.busy = false;
  state.whenIdle?.();
  return !stream.destroyed;
}

function inherit(Class: any, Parent: any, methods: object): void {
  Object.setPrototypeOf(Class, Parent);
  Object.setPrototypeOf(Class.prototype, Parent.prototype);
  Object.assign(Class.prototype, { _construct: openFile, _destroy: closeFile }, methods);
  Object.defineProperty(Class.prototype, "pending", {
    get(this: FileStream) {
      return this.fd === null;
    },
    configurable: true,
  });
}

//quince:export %modules%.fs.ReadStream attrs=wec
//quince:export %modules%.fs.FileReadStream attrs=wec
export function ReadStream(this: Reading, path: unknown, given?: unknown): Readable | undefined {
  if (!(this instanceof ReadStream)) return createReadStream(path, given);
  const options = optionsOf(given);
  const underlying = describeFile(this, path, options, "r");
  const { end = Infinity, start = 0 } = options;
  if (end !== Infinity) validateInteger(end, "end", 0);
  if (start > end) throw outOfRange("start", `<= "end" (here: ${end})`, start);
  this.end = end;
  this.bytesRead = 0;
  initReadable(this, underlying);
  return undefined;
}

inherit(ReadStream, Readable, {
  _read(this: Reading, size: number): void {
    const wanted = Math.min(this.end - (this.pos ?? this.bytesRead) + 1, size);
    if (wanted <= 0) return void this.push(null);
    const buffer = Buffer.allocUnsafeSlow(wanted);
    accessOf(this).busy = true;
    accessOf(this).fs.read(this.fd, buffer, 0, wanted, this.pos, (error: unknown, count: number) => {
      if (!becomeIdle(this)) return;
      if (error) return errorOrDestroy(this, error);
      if (this.pos !== undefined) this.pos += count;
      this.bytesRead += count;
      this.push(count === 0 ? null : count === wanted ? buffer : Buffer.from(buffer.subarray(0, count)));
    });
  },
  close(this: Reading, callback?: Callback): void {
    if (typeof callback === "function") finished(this, callback);
    this.destroy();
  },
});

//quince:export %modules%.fs.WriteStream attrs=wec
//quince:export %modules%.fs.FileWriteStream attrs=wec
export function WriteStream(this: Writing, path: unknown, given?: unknown): Writable | undefined {
  if (!(this instanceof WriteStream)) return createWriteStream(path, given);
  const options = optionsOf(given);
  const underlying = describeFile(this, path, options, "w");
  this.bytesWritten = 0;
  initWritable(this, underlying);
  if (options.encoding) this.setDefaultEncoding(options.encoding);
  return undefined;
}

function writeAll(stream: Writing, data: Uint8Array, done: Callback): void {
  accessOf(stream).busy = true;
  accessOf(stream).fs.write(stream.fd, data, 0, data.length, stream.pos, (error: unknown, count: number) => {
    if (!error) stream.bytesWritten += count;
    if (!error && stream.pos !== undefined) stream.pos += count;
    if (becomeIdle(stream) && !error && count < data.length) writeAll(stream, data.subarray(count), done);
    else done(error);
  });
}

inherit(WriteStream, Writable, {
  _write(this: Writing, data: Uint8Array, _encoding: string, done: Callback): void {
    writeAll(this, data, done);
  },
  _writev(this: Writing, writes: { chunk: Uint8Array }[], done: Callback): void {
    writeAll(this, Buffer.concat(writes.map((write) => write.chunk)), done);
  },
  close(this: Writing, callback?: Callback): void {
    if (callback && this.closed) return $nextTick(() => callback(undefined));
    if (callback) this.on("close", callback);
    if (!this._writableState.autoDestroy) this.on("finish", () => this.destroy());
    this.end();
  },
  destroySoon(this: Writing): void {
    this.end();
  },
});

//quince:export %modules%.fs.createReadStream attrs=wec
export function createReadStream(path: unknown, options?: unknown): Readable {
  return new (ReadStream as any)(path, options);
}

//quince:export %modules%.fs.createWriteStream attrs=wec
export function createWriteStream(path: unknown, options?: unknown): Writable {
  return new (WriteStream as any)(path, options);
}
