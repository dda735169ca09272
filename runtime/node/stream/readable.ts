// Readable. Its source pushes chunks into a buffer, and is asked for more while that is below its
// high-water mark. A flowing stream empties the buffer into "data" events; a paused one waits for read().

import { Buffer } from "../buffer/buffer.ts";
import { requireEncoding } from "../buffer/encodings.ts";
import { coded, notImplemented, outOfRange } from "../errors.ts";
import { addListenerTo, type EventName, initEmitter, type Listener, removeAllListeners as removeAll, removeListenerFrom } from "../events/emitter.ts";
import { StringDecoder } from "../string_decoder/string_decoder.ts";
import { errorOrDestroy, startLife } from "./destroy.ts";
import { ReadableState } from "./readablestate.ts";
import { adoptLife, instanceFor, type Stream, type StreamOptions } from "./stream.ts";
import { asBuffer, invalidChunk } from "./writable.ts";

export interface Readable extends Stream {
  _readableState: ReadableState;
}

export const Readable: { new (options?: StreamOptions): Readable; prototype: Readable } = $builtin("%Readable%");

const LARGEST_READ = 2 ** 30;

//quince:alias %Stream%.Readable %Readable% attrs=wec

//quince:constructor %Readable% 1 name="Readable" parent=%Stream% proto=%Stream%.prototype
export function construct(this: unknown, options?: StreamOptions): Readable {
  const stream = instanceFor(Readable, new.target, this);
  initReadable(stream, options);
  return stream;
}

export function initReadable(stream: Readable, options: StreamOptions | undefined): void {
  addReadableSide(stream, options, false);
  adoptLife(stream, options);
  initEmitter(stream, options);
  startLife(stream, options?.signal, () => startReading(stream));
}

export function addReadableSide(stream: Readable, options: StreamOptions | undefined, duplex: boolean): void {
  stream._readableState = new ReadableState(options, stream, duplex);
  if (typeof options?.read === "function") stream._read = options.read;
}

export function startReading(stream: Readable): void {
  if (stream._readableState.needReadable) readMoreSoon(stream, stream._readableState);
}

//quince:method %Readable%.prototype._read 1 attrs=wec
export function readNothing(): void {
  throw notImplemented("_read()");
}

function wantsMore(state: ReadableState): boolean {
  return !state.ended && (state.length < state.highWaterMark || state.length === 0);
}

function refuse(stream: Readable, error: Error): false {
  errorOrDestroy(stream, error);
  return false;
}

//quince:method %Readable%.prototype.push 2 attrs=wec
export function push(this: Readable, chunk: any, encoding?: string): boolean {
  const state = this._readableState;
  if (chunk === null) return reachEnd(this, state);
  if (!state.objectMode) {
    if (typeof chunk === "string") {
      if ((encoding ||= state.defaultEncoding) !== state.encoding) chunk = $encodeText(chunk, requireEncoding(encoding));
    } else if (ArrayBuffer.isView(chunk)) {
      chunk = asBuffer(chunk);
    } else if (chunk !== undefined) {
      return refuse(this, invalidChunk(chunk));
    }
  }
  if (state.objectMode || chunk?.length > 0) {
    if (state.ended) return refuse(this, coded(Error, "ERR_STREAM_PUSH_AFTER_EOF", "stream.push() after EOF"));
    if (state.destroyed || state.errored) return false;
    if (state.decoder && typeof chunk !== "string") chunk = state.decoder.write(chunk);
  }
  state.reading = false;
  if (state.objectMode || chunk?.length > 0) addChunk(this, state, chunk, false);
  else readMoreSoon(this, state);
  return wantsMore(state);
}

//quince:method %Readable%.prototype.unshift 2 attrs=wec
export function unshift(this: Readable, chunk: any, encoding?: string): boolean {
  const state = this._readableState;
  if (chunk === null) return reachEnd(this, state);
  if (!state.objectMode) {
    if (typeof chunk === "string") {
      if ((encoding ||= state.defaultEncoding) !== state.encoding) chunk = Buffer.from(chunk, encoding);
    } else if (chunk !== undefined && !ArrayBuffer.isView(chunk)) {
      return refuse(this, invalidChunk(chunk));
    }
    if (ArrayBuffer.isView(chunk)) chunk = state.encoding ? asBuffer(chunk).toString(state.encoding) : asBuffer(chunk);
    if (!(chunk?.length > 0)) return wantsMore(state);
  }
  if (state.endEmitted) return refuse(this, coded(Error, "ERR_STREAM_UNSHIFT_AFTER_END_EVENT", "stream.unshift() after end event"));
  if (state.destroyed || state.errored) return false;
  addChunk(this, state, chunk, true);
  return wantsMore(state);
}

function emitData(stream: Readable, state: ReadableState, chunk: unknown): void {
  state.dataEmitted = true;
  stream.emit("data", chunk);
}

function addChunk(stream: Readable, state: ReadableState, chunk: any, first: boolean): void {
  if (state.flowing && state.length === 0 && !state.sync && stream._events.data !== undefined) {
    if (state.awaitingDrain.length > 0) state.awaitingDrain = [];
    emitData(stream, state, chunk);
  } else {
    state.length += state.objectMode ? 1 : chunk.length;
    if (first) state.buffer.unshift(chunk);
    else state.buffer.push(chunk);
    if (state.needReadable) announceSoon(stream, state);
  }
  readMoreSoon(stream, state);
}

function reachEnd(stream: Readable, state: ReadableState): false {
  state.reading = false;
  if (state.ended) return false;
  const rest = state.decoder?.end();
  if (rest) {
    state.buffer.push(rest);
    state.length += state.objectMode ? 1 : rest.length;
  }
  state.ended = true;
  if (state.sync) {
    announceSoon(stream, state);
  } else {
    state.needReadable = false;
    state.emittedReadable = true;
    announce(stream, state);
  }
  return false;
}

function announceSoon(stream: Readable, state: ReadableState): void {
  state.needReadable = false;
  if (state.emittedReadable) return;
  state.emittedReadable = true;
  $nextTick(() => announce(stream, state));
}

function announce(stream: Readable, state: ReadableState): void {
  if (!state.destroyed && !state.errored && (state.length > 0 || state.ended)) {
    stream.emit("readable");
    state.emittedReadable = false;
  }
  if (!state.flowing && !state.ended && state.length <= state.highWaterMark) state.needReadable = true;
  flow(stream, state);
}

function flow(stream: Readable, state: ReadableState): void {
  while (state.flowing && stream.read() !== null);
}

/** Fills the buffer in a later tick, for as long as the source answers at once. */
function readMoreSoon(stream: Readable, state: ReadableState): void {
  if (state.readingMore || state.reading || !state.constructed) return;
  state.readingMore = true;
  $nextTick(() => {
    for (let before = -1; before !== state.length && !state.ended && !state.reading; stream.read(0)) {
      if (state.length >= state.highWaterMark && !(state.flowing && state.length === 0)) break;
      before = state.length;
    }
    state.readingMore = false;
  });
}

/** How much a read of some size, or of NaN for any, can take now. */
function available(state: ReadableState, size: number): number {
  if (size <= 0 || (state.length === 0 && state.ended)) return 0;
  if (state.objectMode) return 1;
  if (size !== size) return state.length > 0 && (state.flowing || !state.decoder) ? state.buffer[0].length : state.length;
  return size <= state.length ? size : state.ended ? state.length : 0;
}

/** Removes an amount from the buffer. */
function take(state: ReadableState, size: number): unknown {
  const { buffer } = state;
  if (state.length === 0) return null;
  state.length -= size;
  if (state.objectMode || buffer[0].length === size) return buffer.shift();
  const parts: any[] = [];
  for (let left = size; left > 0; left -= parts.at(-1).length) {
    if (buffer[0].length <= left) {
      parts.push(buffer.shift());
    } else {
      parts.push(buffer[0].slice(0, left));
      buffer[0] = buffer[0].slice(left);
    }
  }
  return parts.length === 1 ? parts[0] : state.decoder ? parts.join("") : Buffer.concat(parts, size);
}

//quince:method %Readable%.prototype.read 1 attrs=wec
export function read(this: Readable, given?: number): unknown {
  const state = this._readableState;
  const wanted = given === undefined ? NaN : Number.isInteger(given) ? given : parseInt(`${given}`, 10);
  if (wanted > state.highWaterMark) {
    if (wanted > LARGEST_READ) throw outOfRange("size", "<= 1GiB", wanted);
    state.highWaterMark = 2 ** (32 - Math.clz32(wanted - 1));
  }
  if (wanted !== 0) state.emittedReadable = false;
  if (wanted === 0 && state.needReadable && !wantsMore(state)) {
    if (state.length === 0) endSoon(this, state);
    else announceSoon(this, state);
    return null;
  }
  let size = available(state, wanted);
  if (size === 0 && state.ended) {
    if (state.length === 0) endSoon(this, state);
    return null;
  }
  const low = state.needReadable || state.length === 0 || state.length - size < state.highWaterMark;
  if (low && !state.ended && !state.reading && !state.destroyed && !state.errored && state.constructed) {
    askSource(this, state);
    if (!state.reading) size = available(state, wanted);
  }
  const chunk = size > 0 ? take(state, size) : null;
  if (chunk === null) {
    if (state.length <= state.highWaterMark) state.needReadable = true;
  } else if (state.awaitingDrain.length > 0) {
    state.awaitingDrain = [];
  }
  if (state.length === 0) {
    if (!state.ended) state.needReadable = true;
    else if (wanted !== (chunk === null ? 0 : size)) endSoon(this, state);
  }
  if (chunk !== null && !state.errorEmitted && !state.closeEmitted) emitData(this, state, chunk);
  return chunk;
}

function askSource(stream: Readable, state: ReadableState): void {
  state.reading = state.sync = true;
  if (state.length === 0) state.needReadable = true;
  try {
    stream._read(state.highWaterMark);
  } catch (error) {
    errorOrDestroy(stream, error);
  }
  state.sync = false;
}

function endSoon(stream: Readable, state: ReadableState): void {
  if (state.endEmitted) return;
  $nextTick(() => {
    if (state.errored || state.closeEmitted || state.endEmitted || state.length > 0) return;
    state.endEmitted = true;
    stream.emit("end");
    const writing = stream._writableState;
    if (stream.allowHalfOpen === false && stream.writable) $nextTick(() => stream.writable && stream.end());
    else if (state.autoDestroy && (!writing || (writing.autoDestroy && (writing.finished || writing.writable === false)))) stream.destroy();
  });
}

//quince:method %Readable%.prototype.setEncoding 1 attrs=wec
export function setEncoding(this: Readable, encoding?: string): Readable {
  const state = this._readableState;
  const decoder: StringDecoder = new (StringDecoder as any)(encoding);
  const text = state.buffer.map((chunk) => decoder.write(chunk)).join("");
  state.decoder = decoder;
  state.encoding = decoder.encoding;
  state.buffer = text === "" ? [] : [text];
  state.length = text.length;
  return this;
}

//quince:method %Readable%.prototype.on 2 attrs=wec
//quince:alias %Readable%.prototype.addListener %Readable%.prototype.on attrs=wec
export function on(this: Readable, name: EventName, listener: Listener): Readable {
  const state = addListenerTo(this, name, listener, false)._readableState;
  if (name === "data") {
    state.readableListening = this._events.readable !== undefined;
    if (state.flowing !== false) this.resume();
  } else if (name === "readable" && !state.endEmitted && !state.readableListening) {
    state.readableListening = state.needReadable = true;
    state.flowing = state.emittedReadable = false;
    if (state.length > 0) announceSoon(this, state);
    else if (!state.reading) $nextTick(() => this.read(0));
  }
  return this;
}

/** A listener for "readable" holds the flow back, so it may resume when one goes. */
function reconsiderSoon(stream: Readable): void {
  $nextTick(() => {
    const state = stream._readableState;
    state.readableListening = stream.listenerCount("readable") > 0;
    if (state.resumeScheduled && state.paused === false) state.flowing = true;
    else if (stream.listenerCount("data") > 0) stream.resume();
    else if (!state.readableListening) state.flowing = null;
  });
}

//quince:method %Readable%.prototype.removeListener 2 attrs=wec
//quince:alias %Readable%.prototype.off %Readable%.prototype.removeListener attrs=wec
export function removeListener(this: Readable, name: EventName, listener: Listener): Readable {
  if (name === "readable") reconsiderSoon(this);
  return removeListenerFrom(this, name, listener);
}

//quince:method %Readable%.prototype.removeAllListeners 1 attrs=wec
export function removeAllListeners(this: Readable, ...names: EventName[]): Readable {
  $call(removeAll, this, ...names);
  if (names[0] === "readable" || names[0] === undefined) reconsiderSoon(this);
  return this;
}

//quince:method %Readable%.prototype.resume 0 attrs=wec
export function resume(this: Readable): Readable {
  const state = this._readableState;
  if (state.destroyed) return this;
  state.paused = false;
  if (state.flowing) return this;
  state.flowing = !state.readableListening;
  if (state.resumeScheduled) return this;
  state.resumeScheduled = true;
  $nextTick(() => {
    if (!state.reading) this.read(0);
    state.resumeScheduled = false;
    this.emit("resume");
    flow(this, state);
    if (state.flowing && !state.reading) this.read(0);
  });
  return this;
}

//quince:method %Readable%.prototype.pause 0 attrs=wec
export function pause(this: Readable): Readable {
  const state = this._readableState;
  if (state.destroyed) return this;
  if (state.flowing !== false) {
    state.flowing = false;
    this.emit("pause");
  }
  state.paused = true;
  return this;
}

//quince:method %Readable%.prototype.isPaused 0 attrs=wec
export function isPaused(this: Readable): boolean {
  return this._readableState.paused === true || this._readableState.flowing === false;
}
