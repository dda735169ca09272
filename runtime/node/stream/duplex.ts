// Duplex, Transform and PassThrough. Duplex inherits from Readable; writable.ts gives it the other side's methods.

import { notImplemented } from "../errors.ts";
import { initEmitter } from "../events/emitter.ts";
import { startLife } from "./destroy.ts";
import { addReadableSide, type Readable, startReading } from "./readable.ts";
import { adoptLife, type Done, instanceFor, type StreamOptions } from "./stream.ts";
import { addWritableSide, startWriting, type Writable } from "./writable.ts";

export type Duplex = Readable & Writable;
type DuplexClass = { new (options?: StreamOptions): Duplex; prototype: Duplex };

export const Duplex: DuplexClass = $builtin("%Duplex%");
export const PassThrough: DuplexClass = $builtin("%PassThrough%");

//quince:alias %Stream%.Duplex %Duplex% attrs=wec
//quince:alias %Stream%.Transform %Transform% attrs=wec
//quince:alias %Stream%.PassThrough %PassThrough% attrs=wec

//quince:constructor %Duplex% 1 name="Duplex" parent=%Readable% proto=%Readable%.prototype
export function constructDuplex(this: unknown, options?: StreamOptions): Duplex {
  return initDuplex(instanceFor(Duplex, new.target, this), options);
}

function initDuplex(stream: Duplex, options: StreamOptions | undefined): Duplex {
  addReadableSide(stream, options, true);
  addWritableSide(stream, options, true);
  const { _readableState: reading, _writableState: writing } = stream;
  stream.allowHalfOpen = options?.allowHalfOpen !== false;
  if (options?.readable === false) {
    reading.readable = false;
    reading.ended = reading.endEmitted = true;
  }
  if (options?.writable === false) {
    writing.writable = false;
    writing.ending = writing.ended = writing.finished = true;
  }
  adoptLife(stream, options);
  initEmitter(stream, options);
  startLife(stream, options?.signal, () => {
    startReading(stream);
    startWriting(stream);
  });
  return stream;
}

/** Lets the writer go on that has been held back until the stream is read. */
function release(stream: Duplex): void {
  const held: Done | undefined = stream._heldWrite;
  stream._heldWrite = undefined;
  held?.();
}

//quince:constructor %Transform% 1 name="Transform" parent=%Duplex% proto=%Duplex%.prototype
export function constructTransform(this: unknown, options?: StreamOptions): Duplex {
  return initTransform(instanceFor($builtin("%Transform%"), new.target, this), options);
}

function initTransform(stream: Duplex, options: StreamOptions | undefined): Duplex {
  // A transform that may hold no output holds no input either, unless it is told to.
  const unbuffered = options && (options.highWaterMark ?? options.readableHighWaterMark) === 0;
  initDuplex(stream, unbuffered ? { ...options, highWaterMark: null, readableHighWaterMark: 0, writableHighWaterMark: options.writableHighWaterMark || 0 } : options);
  stream._readableState.sync = false;
  stream._heldWrite = undefined;
  if (typeof options?.transform === "function") stream._transform = options.transform;
  if (typeof options?.flush === "function") stream._flush = options.flush;
  return stream.on("prefinish", prefinish);
}

/** Flushes a stream that has a _final of its own. */
function prefinish(this: Duplex): void {
  if (this._final !== $builtin("%Transform%.prototype._final")) $call(final, this);
}

//quince:method %Transform%.prototype._final 1 attrs=wec
export function final(this: Duplex, done?: Done): void {
  const flushed = (error?: unknown, rest?: unknown): void => {
    if (error) return done ? done(error) : void this.destroy(error);
    if (rest !== undefined && rest !== null) this.push(rest);
    this.push(null);
    done?.();
  };
  if (typeof this._flush === "function" && !this.destroyed) this._flush(flushed);
  else flushed();
}

//quince:method %Transform%.prototype._transform 3 attrs=wec
export function transformNothing(): void {
  throw notImplemented("_transform()");
}

//quince:method %Transform%.prototype._write 3 attrs=wec
export function write(this: Duplex, chunk: unknown, encoding: string, done: Done): void {
  const reading = this._readableState;
  const before = reading.length;
  this._transform(chunk, encoding, (error: unknown, output: unknown) => {
    if (error) return done(error);
    if (output !== undefined && output !== null) this.push(output);
    if (reading.ended) $nextTick(() => done());
    else if (this._writableState.ended || reading.length === before || reading.length < reading.highWaterMark) done();
    else this._heldWrite = done;
  });
}

//quince:method %Transform%.prototype._read 0 attrs=wec
export function read(this: Duplex): void {
  release(this);
}

//quince:constructor %PassThrough% 1 name="PassThrough" parent=%Transform% proto=%Transform%.prototype
export function constructPassThrough(this: unknown, options?: StreamOptions): Duplex {
  return initTransform(instanceFor(PassThrough, new.target, this), options);
}

//quince:method %PassThrough%.prototype._transform 3 attrs=wec
export function pass(chunk: unknown, _encoding: string, done: (error: null, output: unknown) => void): void {
  done(null, chunk);
}

//quince:method %Stream%.duplexPair 1 attrs=wec
export function duplexPair(options?: StreamOptions): Duplex[] {
  const pair = [new Duplex(options), new Duplex(options)];
  pair.forEach((side, i) => {
    const other = pair[+(1 - i)];
    side._read = () => release(side);
    side._write = (chunk: any, _encoding: string, done: Done) => {
      if (chunk.length === 0) return $nextTick(() => done());
      other.push(chunk);
      other._heldWrite = done;
    };
    side._final = (done: Done) => other.on("end", done).push(null);
  });
  return pair;
}
