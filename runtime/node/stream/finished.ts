// stream.finished: one callback for when a stream has ended, failed or been closed too early.

import { abortedBy } from "../aborted.ts";
import { invalidArgType } from "../errors.ts";
import { whenAborted } from "../events/waiting.ts";
import { promisifiedAs } from "../promisified.ts";
import { validateAbortSignal, validateBoolean, validateFunction, validateObject } from "../validate.ts";
import { errorOf, hasFinishedReading, hasFinishedWriting, isReadable, isReadableStream, isStream, isWritable, isWritableStream } from "./status.ts";
import { type Done, prematureClose, type Stream, type StreamOptions } from "./stream.ts";

/** Returns a function that removes its listeners. */
export function finished(stream: Stream, given: StreamOptions | Done | undefined, last?: Done): () => void {
  const options: StreamOptions = (last === undefined ? undefined : given) ?? { __proto__: null };
  let callback = last === undefined ? (given as Done | undefined) : last;
  validateObject(options, "options");
  validateFunction(callback, "callback");
  const { signal } = options;
  validateAbortSignal(signal, "options.signal");
  if (!isStream(stream)) throw invalidArgType("stream", ["ReadableStream", "WritableStream", "Stream"], stream);

  const { _readableState: reading, _writableState: writing } = stream;
  const state = writing ?? reading;
  const reads = options.readable ?? isReadableStream(stream);
  const writes = options.writable ?? isWritableStream(stream);
  // If "close" is sure to come, and all of the stream is of interest, then that is what to wait for.
  let closes = !!state?.autoDestroy && state.emitClose && state.closed === false && reads === isReadableStream(stream) && writes === isWritableStream(stream);
  let read = hasFinishedReading(stream, false);
  let written = hasFinishedWriting(stream, false);
  let ignoreSignal: (() => void) | undefined;

  const report = (...outcome: [unknown?]): void => {
    const pending = callback;
    callback = undefined;
    ignoreSignal?.();
    if (pending) $call(pending, stream, ...outcome);
  };
  const reportState = (): void => (errorOf(stream) ? report(errorOf(stream)) : report());
  const sideDone = (otherMatters: boolean, otherDone: boolean | null, otherOpen: boolean): void => {
    if (stream.destroyed) closes = false;
    if (!(closes && (!otherOpen || otherMatters)) && (!otherMatters || otherDone)) report();
  };
  const onFinish = (): void => {
    written = true;
    sideDone(reads, read, stream.readable);
  };
  const onEnd = (): void => {
    read = true;
    sideDone(writes, written, stream.writable);
  };
  const onOldEnd = (): unknown => stream.writable || onFinish();
  const onClose = (): void => {
    const error = errorOf(stream);
    const unread = reads && !read && isReadableStream(stream, true) && !hasFinishedReading(stream, false);
    if (error && typeof error !== "boolean") report(error);
    else if (unread || (writes && !written && !hasFinishedWriting(stream, false))) report(prematureClose());
    else report();
  };
  const detach = (): void => {
    callback = undefined;
    ignoreSignal?.();
    stream.removeListener("end", onOldEnd).removeListener("close", onOldEnd);
    stream.removeListener("end", onEnd).removeListener("finish", onFinish).removeListener("error", report).removeListener("close", onClose);
  };

  if (writes && !writing) stream.on("end", onOldEnd).on("close", onOldEnd);
  stream.on("end", onEnd);
  stream.on("finish", onFinish);
  if (options.error !== false) stream.on("error", report);
  stream.on("close", onClose);

  if (writing?.closed || reading?.closed) {
    $nextTick(onClose);
  } else if (writing?.errorEmitted || reading?.errorEmitted) {
    if (!closes) $nextTick(reportState);
  } else if (!reads && (!closes || isReadable(stream)) && (written || isWritable(stream) === false) && !writing?.pendingcb) {
    $nextTick(reportState);
  } else if (!writes && (!closes || isWritable(stream)) && (read || isReadable(stream) === false)) {
    $nextTick(reportState);
  }
  if (signal) {
    const abort = (): void => {
      report(abortedBy(signal));
      detach();
    };
    if (signal.aborted) $nextTick(abort);
    else ignoreSignal = whenAborted(signal, abort);
  }
  return detach;
}

//quince:object %modules%.stream/promises
//quince:alias %Stream%.promises %modules%.stream/promises attrs=ec

//quince:method %modules%.stream/promises.finished 2 attrs=wec name="finished"
export function whenFinished(stream: Stream, options?: StreamOptions): Promise<void> {
  const cleansUp = options?.cleanup;
  if (cleansUp) validateBoolean(cleansUp, "cleanup");
  return new Promise((resolve, reject) => {
    const detach = finished(stream, options, (error) => {
      if (cleansUp) detach();
      if (error) reject(error);
      else resolve();
    });
  });
}

//quince:lazy %Stream%.finished attrs=wec
export function exposed(): unknown {
  return promisifiedAs(finished, $builtin("%modules%.stream/promises.finished"));
}
