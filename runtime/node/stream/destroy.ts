// The start and the end of a stream's life.

import { AbortError, abortedBy } from "../aborted.ts";
import { invalidArgType } from "../errors.ts";
import { whenAborted } from "../events/waiting.ts";
import { type Signal, validateAbortSignal } from "../validate.ts";
import { finished } from "./finished.ts";
import { isDestroyed, isReadable, isStream, isWritable } from "./status.ts";
import { calledTwice, type Done, type Life, type Stream } from "./stream.ts";
import { failWrites } from "./writable.ts";

/** What waits for the _construct of each stream that was destroyed before that had answered. */
let awaitingConstruction: WeakMap<Stream, Done> | undefined;

function eachSide(stream: Stream, change: (side: Life) => void): void {
  if (stream._writableState) change(stream._writableState);
  if (stream._readableState) change(stream._readableState);
}

function eitherSide(stream: Stream): Life | undefined {
  return stream._writableState ?? stream._readableState;
}

export function noteError(stream: Stream, error: unknown): void {
  if (error) eachSide(stream, (side) => (side.errored ||= error));
}

function emitError(stream: Stream, error: unknown): void {
  if (stream._writableState?.errorEmitted || stream._readableState?.errorEmitted) return;
  eachSide(stream, (side) => (side.errorEmitted = true));
  stream.emit("error", error);
}

function combined(later: any, earlier: any): unknown {
  if (!later || !earlier || later === earlier) return later || earlier;
  const both: any = new AggregateError([earlier, later], earlier.message);
  both.code = earlier.code;
  return both;
}

//quince:method %Readable%.prototype.destroy 2 attrs=wec
//quince:method %Writable%.prototype.destroy 2 attrs=wec
export function destroy(this: Stream, error?: unknown, callback?: Done): Stream {
  const writing = this._writableState;
  if (writing?.destroyed || this._readableState?.destroyed) {
    if (typeof callback === "function") callback();
    return this;
  }
  if (writing && writing.buffered.length + writing.endCallbacks.length > 0) $nextTick(() => failWrites(writing));
  noteError(this, error);
  eachSide(this, (side) => (side.destroyed = true));
  if (eitherSide(this)!.constructed) close(this, error, callback);
  else (awaitingConstruction ??= new WeakMap()).set(this, (failure) => close(this, combined(failure, error), callback));
  return this;
}

function close(stream: Stream, reason: unknown, callback?: Done): void {
  let answered = false;
  const closed = (error: unknown): void => {
    if (answered) return;
    answered = true;
    noteError(stream, error);
    eachSide(stream, (side) => (side.closed = true));
    if (typeof callback === "function") callback(error);
    $nextTick(() => {
      if (error) emitError(stream, error);
      eachSide(stream, (side) => (side.closeEmitted = true));
      if (stream._writableState?.emitClose || stream._readableState?.emitClose) stream.emit("close");
    });
  };
  try {
    stream._destroy(reason || null, closed);
  } catch (error) {
    closed(error);
  }
}

//quince:method %Readable%.prototype._destroy 2 attrs=wec
//quince:method %Writable%.prototype._destroy 2 attrs=wec
export function releaseNothing(error: unknown, done: Done): void {
  done(error);
}

//quince:method %Readable%.prototype._undestroy 0 attrs=wec
//quince:method %Writable%.prototype._undestroy 0 attrs=wec
export function undestroy(this: Stream): void {
  eachSide(this, (side) => {
    side.constructed = true;
    side.destroyed = side.closed = side.closeEmitted = side.errorEmitted = false;
    side.errored = null;
  });
  const { _readableState: reading, _writableState: writing } = this;
  if (reading) {
    reading.reading = false;
    reading.ended = reading.endEmitted = reading.readable === false;
  }
  if (writing) {
    writing.finalCalled = writing.prefinished = false;
    writing.ending = writing.ended = writing.finished = writing.writable === false;
  }
}

/** Reports an error, which is emitted in a later tick if it is `deferred` or the stream is destroyed for it. */
export function errorOrDestroy(stream: Stream, error: unknown, deferred = false): void {
  const { _readableState: reading, _writableState: writing } = stream;
  if (writing?.destroyed || reading?.destroyed) return;
  if (writing?.autoDestroy || reading?.autoDestroy) return void stream.destroy(error);
  noteError(stream, error);
  if (deferred) $nextTick(() => emitError(stream, error));
  else emitError(stream, error);
}

/** Calls a stream's _construct, if it has one, and holds everything back until that answers. */
export function startLife(stream: Stream, signal: Signal | undefined, ready: () => void): void {
  if (signal) addAbortSignal(signal, stream);
  if (typeof stream._construct !== "function") return;
  eachSide(stream, (side) => (side.constructed = false));
  let answered = false;
  const constructed = (error: unknown): void => {
    if (answered) return errorOrDestroy(stream, error ?? calledTwice());
    answered = true;
    eachSide(stream, (side) => (side.constructed = true));
    if (eitherSide(stream)!.destroyed) awaitingConstruction?.get(stream)?.(error);
    else if (error) errorOrDestroy(stream, error, true);
    else ready();
  };
  $nextTick(() => {
    try {
      stream._construct((error: unknown) => $nextTick(() => constructed(error)));
    } catch (error) {
      $nextTick(() => constructed(error));
    }
  });
}

/** Destroys a stream of any making. One that was not done counts as aborted. */
//quince:method %Stream%.destroy 2 attrs=wec name="destroyer"
export function destroyAny(stream: Stream, error?: unknown): void {
  if (!stream || isDestroyed(stream)) return;
  if (!error && (isReadable(stream) || isWritable(stream))) error = new AbortError();
  if (typeof stream.destroy === "function") stream.destroy(error);
  else if (typeof stream.close === "function") stream.close();
  else $nextTick(() => void (error && stream.emit("error", error), stream.emit("close")));
}

//quince:method %Stream%.addAbortSignal 2 attrs=wec
export function addAbortSignal(signal: Signal, stream: Stream): Stream {
  validateAbortSignal(signal ?? null, "signal");
  if (!isStream(stream)) throw invalidArgType("stream", ["ReadableStream", "WritableStream", "Stream"], stream);
  const abort = (): void => stream.destroy(abortedBy(signal));
  if (signal.aborted) abort();
  else finished(stream, whenAborted(signal, abort));
  return stream;
}

//quince:method %Readable%.prototype.@asyncDispose 0
//quince:method %Writable%.prototype.@asyncDispose 0
export async function dispose(this: Stream): Promise<void> {
  const reason = this.destroyed || this.readableEnded || this.writableFinished ? null : new AbortError();
  this.destroy(reason);
  await new Promise((resolve, reject) => finished(this, (error) => (error && error !== reason ? reject(error) : resolve(null))));
}

//quince:getter %Readable%.prototype.destroyed
//quince:getter %Writable%.prototype.destroyed
export function destroyed(this: Stream): boolean {
  return eitherSide(this)?.destroyed ?? false;
}

//quince:setter %Readable%.prototype.destroyed
//quince:setter %Writable%.prototype.destroyed
export function setDestroyed(this: Stream, value: boolean): void {
  eachSide(this, (side) => (side.destroyed = value));
}

//quince:getter %Readable%.prototype.closed
//quince:getter %Writable%.prototype.closed
export function closed(this: Stream): boolean {
  return eitherSide(this)?.closed ?? false;
}

//quince:getter %Readable%.prototype.errored
//quince:getter %Writable%.prototype.errored
export function errored(this: Stream): unknown {
  return eitherSide(this)?.errored ?? null;
}
