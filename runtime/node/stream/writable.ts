// Writable. One write at a time is with _write; the others wait in the state's buffer.

import { Buffer } from "../buffer/buffer.ts";
import { requireEncoding } from "../buffer/encodings.ts";
import { coded, invalidArgType, notImplemented } from "../errors.ts";
import { initEmitter } from "../events/emitter.ts";
import { errorOrDestroy, noteError, startLife } from "./destroy.ts";
import { adoptLife, alreadyDestroyed, calledTwice, type Done, instanceFor, nullValue, type Stream, type StreamOptions } from "./stream.ts";
import { WritableState } from "./writablestate.ts";

export interface Writable extends Stream {
  _writableState: WritableState;
}

export const Writable: { new (options?: StreamOptions): Writable; prototype: Writable } = $builtin("%Writable%");

//quince:alias %Stream%.Writable %Writable% attrs=wec

//quince:constructor %Writable% 1 name="Writable" parent=%Stream% proto=%Stream%.prototype
export function construct(this: unknown, options?: StreamOptions): Writable {
  const isDuplex = !new.target && (this as Stream | undefined)?._readableState;
  const stream = isDuplex ? this : instanceFor(Writable, new.target, this);
  initWritable(stream, options);
  return stream;
}

export function initWritable(stream: Writable, options: StreamOptions | undefined): void {
  addWritableSide(stream, options, false);
  adoptLife(stream, options);
  initEmitter(stream, options);
  startLife(stream, options?.signal, () => startWriting(stream));
}

export function addWritableSide(stream: Writable, options: StreamOptions | undefined, duplex: boolean): void {
  stream._writableState = new WritableState(options, stream, duplex);
  stream._writableState.onwrite = (error) => written(stream, stream._writableState, error);
  if (typeof options?.write === "function") stream._write = options.write;
  if (typeof options?.writev === "function") stream._writev = options.writev;
  if (typeof options?.final === "function") stream._final = options.final;
}

export function startWriting(stream: Writable): void {
  if (!stream._writableState.writing) writeBuffered(stream, stream._writableState);
  finishIfDone(stream, stream._writableState, false);
}

/** A Duplex is a Writable too. */
//quince:method %Writable%.@hasInstance 1 attrs=-
export function hasInstance(this: any, value: any): boolean {
  return $call($builtin<(value: unknown) => boolean>("Function.prototype.@hasInstance"), this, value) || (this === Writable && value?._writableState instanceof WritableState);
}

/** Views bytes as a Buffer. */
export function asBuffer(view: ArrayBufferView): Buffer {
  return view instanceof Buffer ? (view as Buffer) : Buffer.from(view.buffer, view.byteOffset, view.byteLength);
}

export function invalidChunk(chunk: unknown): Error {
  return invalidArgType("chunk", ["string", "Buffer", "TypedArray", "DataView"], chunk);
}

function ignore(): void {}

/** Returns whether there is room for more, or the error that kept the chunk out. */
function accept(stream: Writable, chunk: any, encoding: any, callback: Done): boolean | Error {
  const state = stream._writableState;
  if (chunk === null) throw nullValue();
  if (!state.objectMode) {
    if (!encoding) encoding = state.defaultEncoding;
    else if (encoding !== "buffer") requireEncoding(encoding);
    if (typeof chunk !== "string" && !ArrayBuffer.isView(chunk)) throw invalidChunk(chunk);
    if (typeof chunk !== "string" || state.decodeStrings) {
      chunk = typeof chunk === "string" ? $encodeText(chunk, requireEncoding(encoding)) : asBuffer(chunk);
      encoding = "buffer";
    }
  }
  if (state.ending || state.destroyed) {
    const error = state.ending ? coded(Error, "ERR_STREAM_WRITE_AFTER_END", "write after end") : alreadyDestroyed("write");
    $nextTick(() => callback(error));
    errorOrDestroy(stream, error, true);
    return error;
  }
  const size = state.objectMode ? 1 : chunk.length;
  state.pendingcb++;
  state.length += size;
  if (state.writing || state.corked > 0 || state.errored || !state.constructed) state.buffered.push({ chunk, encoding, callback });
  else beginWrite(stream, state, size, chunk, encoding, callback);
  const hasRoom = state.length < state.highWaterMark || state.length === 0;
  if (!hasRoom) state.needDrain = true;
  return hasRoom && !state.errored && !state.destroyed;
}

//quince:method %Writable%.prototype.write 3 attrs=wec
//quince:method %Duplex%.prototype.write 3 attrs=wec
export function write(this: Writable, chunk: unknown, encoding?: unknown, callback?: unknown): boolean {
  if (typeof encoding === "function") return accept(this, chunk, undefined, encoding as Done) === true;
  return accept(this, chunk, encoding, typeof callback === "function" ? (callback as Done) : ignore) === true;
}

/** With an encoding of null, the chunk is a list for _writev. */
function beginWrite(stream: Writable, state: WritableState, size: number, chunk: unknown, encoding: string | null, callback: Done): void {
  state.writelen = size;
  state.writecb = callback;
  state.writing = state.sync = true;
  if (state.destroyed) state.onwrite!(alreadyDestroyed("write"));
  else if (encoding === null && Array.isArray(chunk) && stream._writev) stream._writev(chunk, state.onwrite);
  else stream._write(chunk, encoding, state.onwrite);
  state.sync = false;
}

function written(stream: Writable, state: WritableState, error: unknown): void {
  const callback = state.writecb;
  const { sync } = state;
  if (callback === undefined) return errorOrDestroy(stream, calledTwice());
  state.writing = false;
  state.writecb = undefined;
  state.length -= state.writelen;
  state.writelen = 0;
  if (error) {
    noteError(stream, error);
    if (sync) $nextTick(() => writeFailed(stream, state, error, callback));
    else writeFailed(stream, state, error, callback);
    return;
  }
  if (state.buffered.length > 0) writeBuffered(stream, state);
  if (!sync) {
    afterWrites(stream, state, callback, 1);
  } else if (state.batch?.callback === callback) {
    state.batch.count++;
  } else if (callback !== ignore || state.destroyed || (state.needDrain && state.length === 0)) {
    const batch = (state.batch = { callback, count: 1 });
    $nextTick(() => {
      state.batch = undefined;
      afterWrites(stream, state, batch.callback, batch.count);
    });
  } else {
    state.pendingcb--;
    finishIfDone(stream, state, true);
  }
}

function writeFailed(stream: Writable, state: WritableState, error: unknown, callback: Done): void {
  state.pendingcb--;
  callback(error);
  failWrites(state);
  errorOrDestroy(stream, error);
}

function afterWrites(stream: Writable, state: WritableState, callback: Done, count: number): void {
  if (state.needDrain && state.length === 0 && !state.ending && !state.destroyed) {
    state.needDrain = false;
    stream.emit("drain");
  }
  for (; count > 0; count--) {
    state.pendingcb--;
    callback(null);
  }
  if (state.destroyed) failWrites(state);
  finishIfDone(stream, state, true);
}

/** Tells all who wait on a stream that it will write no more. */
export function failWrites(state: WritableState): void {
  if (state.writing) return;
  for (const { chunk, callback } of state.buffered.splice(0)) {
    state.length -= state.objectMode ? 1 : chunk.length;
    if (callback !== ignore) callback(state.errored ?? alreadyDestroyed("write"));
  }
  for (const callback of state.endCallbacks.splice(0)) callback(state.errored ?? alreadyDestroyed("end"));
}

function writeBuffered(stream: Writable, state: WritableState): void {
  if (state.corked > 0 || state.bufferProcessing || state.destroyed || !state.constructed || state.buffered.length === 0) return;
  state.bufferProcessing = true;
  if (state.buffered.length > 1 && stream._writev) {
    const writes = state.buffered;
    state.buffered = [];
    state.pendingcb -= writes.length - 1;
    (writes as any).allBuffers = writes.every((each) => each.encoding === "buffer");
    const callAll: Done = (error) => writes.forEach((each) => each.callback(error));
    beginWrite(stream, state, state.length, writes, null, writes.every((each) => each.callback === ignore) ? ignore : callAll);
  } else {
    do {
      const next = state.buffered.shift()!;
      beginWrite(stream, state, state.objectMode ? 1 : next.chunk.length, next.chunk, next.encoding, next.callback);
    } while (state.buffered.length > 0 && !state.writing);
  }
  state.bufferProcessing = false;
}

//quince:method %Writable%.prototype._write 3 attrs=wec
//quince:method %Duplex%.prototype._write 3 attrs=wec
export function writeByList(this: Writable, chunk: unknown, encoding: string, done: Done): void {
  if (!this._writev) throw notImplemented("_write()");
  this._writev([{ chunk, encoding }], done);
}

//quince:constant %Writable%.prototype._writev null attrs=wec
//quince:constant %Duplex%.prototype._writev null attrs=wec

//quince:method %Writable%.prototype.cork 0 attrs=wec
//quince:method %Duplex%.prototype.cork 0 attrs=wec
export function cork(this: Writable): void {
  this._writableState.corked++;
}

//quince:method %Writable%.prototype.uncork 0 attrs=wec
//quince:method %Duplex%.prototype.uncork 0 attrs=wec
export function uncork(this: Writable): void {
  const state = this._writableState;
  if (state.corked === 0) return;
  state.corked--;
  if (!state.writing) writeBuffered(this, state);
}

//quince:method %Writable%.prototype.setDefaultEncoding 1 attrs=wec
//quince:method %Duplex%.prototype.setDefaultEncoding 1 attrs=wec
export function setDefaultEncoding(this: Writable, encoding: string): Writable {
  requireEncoding(encoding);
  this._writableState.defaultEncoding = encoding.toLowerCase();
  return this;
}

//quince:method %Writable%.prototype.end 3 attrs=wec
//quince:method %Duplex%.prototype.end 3 attrs=wec
export function end(this: Writable, chunk?: unknown, encoding?: unknown, given?: unknown): Writable {
  const state = this._writableState;
  const callback = (typeof chunk === "function" ? chunk : typeof encoding === "function" ? encoding : given) as Done | undefined;
  const hasChunk = chunk !== undefined && chunk !== null && chunk !== callback;
  const outcome = hasChunk && accept(this, chunk, encoding === callback ? undefined : encoding, ignore);
  let error = typeof outcome === "boolean" ? undefined : outcome;
  if (state.corked > 0) {
    state.corked = 1;
    this.uncork();
  }
  if (!error && !state.errored && !state.ending && !state.destroyed) {
    state.ending = true;
    finishIfDone(this, state, true);
    state.ended = true;
  } else if (typeof callback === "function" && (state.finished || state.destroyed)) {
    error ??= state.finished ? coded(Error, "ERR_STREAM_ALREADY_FINISHED", "Cannot call end after a stream was finished") : alreadyDestroyed("end");
  }
  if (typeof callback !== "function") return this;
  if (error || state.errored || state.finished) $nextTick(() => callback(error ?? state.errored));
  else state.endCallbacks.push(callback);
  return this;
}

function isDone(state: WritableState): boolean {
  const idle = state.length === 0 && state.buffered.length === 0 && !state.writing && state.constructed;
  return state.ending && idle && !state.finished && !state.destroyed && !state.errored && !state.errorEmitted && !state.closeEmitted;
}

function finishIfDone(stream: Writable, state: WritableState, deferred: boolean): void {
  if (!state.ending || !isDone(state)) return;
  if (!state.finalCalled) {
    state.finalCalled = true;
    if (typeof stream._final === "function") callFinal(stream, state);
    else prefinish(stream, state);
  }
  if (state.pendingcb > 0) return;
  const finishNow = (): void => {
    if (isDone(state)) finish(stream, state);
    else state.pendingcb--;
  };
  state.pendingcb++;
  if (deferred) $nextTick(finishNow);
  else finishNow();
}

function prefinish(stream: Writable, state: WritableState): void {
  state.prefinished = true;
  stream.emit("prefinish");
}

function callFinal(stream: Writable, state: WritableState): void {
  let answered = false;
  const done = (error: unknown): void => {
    if (answered) return errorOrDestroy(stream, error ?? calledTwice());
    answered = true;
    state.pendingcb--;
    if (error) {
      for (const callback of state.endCallbacks.splice(0)) callback(error);
      errorOrDestroy(stream, error, state.sync);
    } else if (isDone(state)) {
      prefinish(stream, state);
      state.pendingcb++;
      $nextTick(() => finish(stream, state));
    }
  };
  state.sync = true;
  state.pendingcb++;
  try {
    stream._final(done);
  } catch (error) {
    done(error);
  }
  state.sync = false;
}

function finish(stream: Writable, state: WritableState): void {
  state.pendingcb--;
  state.finished = true;
  for (const callback of state.endCallbacks.splice(0)) callback(null);
  stream.emit("finish");
  const reading = stream._readableState;
  if (state.autoDestroy && (!reading || (reading.autoDestroy && (reading.endEmitted || reading.readable === false)))) stream.destroy();
}

//quince:method %Writable%.prototype.pipe 0 attrs=wec
export function pipe(this: Writable): void {
  errorOrDestroy(this, coded(Error, "ERR_STREAM_CANNOT_PIPE", "Cannot pipe, not readable"));
}
