// stream.pipeline. Its stages are streams, iterables, or functions from one iterable to the next. If
// one fails, all are destroyed.

import { abortedBy } from "../aborted.ts";
import { coded, invalidArgType, invalidReturnValue, missingArgs } from "../errors.ts";
import { whenAborted } from "../events/waiting.ts";
import { promisifiedAs } from "../promisified.ts";
import { validateAbortSignal, validateFunction } from "../validate.ts";
import { AbortController } from "../web/abort.ts";
import { duplexFrom } from "./compose.ts";
import { destroyAny } from "./destroy.ts";
import { PassThrough } from "./duplex.ts";
import { finished } from "./finished.ts";
import { asyncIterator } from "./iteration.ts";
import { hasFinishedReading, hasMethod, isIterable, isReadable, isReadableStream, isStream } from "./status.ts";
import { alreadyDestroyed, type Done, prematureClose, type Stream, type StreamOptions } from "./stream.ts";

type Outcome = (error?: any, value?: unknown) => void;

/** What the stages of one pipeline share. */
interface Run {
  /** Starts something that must end before the pipeline does, and returns what it is to call then. */
  begin(): Done;
  /** Stops the pipeline if there is an error. */
  fail: Done;
}

function isPremature(error: any): boolean {
  return error?.code === "ERR_STREAM_PREMATURE_CLOSE";
}

function iterableOf(stage: any): AsyncIterable<unknown> {
  if (isIterable(stage)) return stage;
  if (isReadableStream(stage)) return $call(asyncIterator, stage);
  throw invalidArgType("val", ["Readable", "Iterable", "AsyncIterable"], stage);
}

async function pump(source: AsyncIterable<unknown>, target: Stream, ends: boolean, done: Done): Promise<void> {
  let failure: unknown;
  let wake: (() => void) | undefined;
  const notify = (error?: unknown): void => {
    failure ||= error;
    wake?.();
  };
  const wait = (): Promise<void> =>
    new Promise((resolve, reject) => {
      wake = () => (failure ? reject(failure) : resolve());
      if (failure) wake();
    });
  target.on("drain", notify);
  const detach = finished(target, { readable: false }, notify);
  try {
    if (target.writableNeedDrain) await wait();
    for await (const chunk of source) if (!target.write(chunk)) await wait();
    if (ends) {
      target.end();
      await wait();
    }
    done();
  } catch (error) {
    done(failure || error);
  } finally {
    detach();
    target.removeListener("drain", notify);
  }
}

/** Pipes one stream into the next. Returns what removes the listeners on the target. */
function connect(source: Stream, target: Stream, ends: boolean, run: Run): () => void {
  const sourceDone = run.begin();
  const targetDone = run.begin();
  let ended = false;
  const end = (): void => {
    ended = true;
    target.end();
  };
  target.on("close", () => ended || run.fail(prematureClose()));
  source.pipe(target, { end: false });
  if (!ends) targetDone();
  else if (hasFinishedReading(source, true)) $nextTick(end);
  else source.once("end", end);
  finished(source, { readable: true, writable: false }, (error) => {
    const state = source._readableState;
    // A source that was closed after its last push can still be read to its end.
    if (isPremature(error) && state?.ended && !state.errored && !state.errorEmitted) source.once("end", sourceDone).once("error", sourceDone);
    else sourceDone(error);
  });
  return finished(target, { readable: false, writable: true }, ends ? targetDone : run.fail);
}

/** Runs the stages, and returns the last one as a stream. */
export function runPipeline(given: any[], callback: Outcome, options?: StreamOptions): Stream {
  const stages: any[] = given.length === 1 && Array.isArray(given[0]) ? given[0] : given;
  if (stages.length < 2) throw missingArgs("streams");
  const signal = options?.signal;
  validateAbortSignal(signal, "options.signal");
  const destroyers: Done[] = [];
  /** A last stream that is still to be read must not have its errors swallowed. */
  const afterSuccess: (() => void)[] = [];
  let controller: AbortController | undefined;
  let failure: any;
  let value: unknown;
  let pending = 0;
  let over = false;

  const stop = (error: any, last: boolean): void => {
    if (error && (!failure || isPremature(failure) || (failure.name === "AbortError" && !isPremature(error)))) failure = error;
    if (!failure && !last) return;
    for (const destroy of destroyers.splice(0)) destroy(failure);
    ignoreSignal?.();
    controller?.abort();
    if (!last || over) return;
    over = true;
    if (!failure) for (const detach of afterSuccess) detach();
    $nextTick(() => callback(failure, value));
  };
  const run: Run = {
    begin() {
      pending++;
      return (error) => stop(error, --pending === 0);
    },
    fail: (error) => stop(error, false),
  };
  const ignoreSignal = signal && whenAborted(signal, () => run.fail(abortedBy(signal)));

  const watch = (stream: Stream, reads: boolean, writes: boolean, ends: boolean): void => {
    if (reads === false && ends && (stream.closed || stream.destroyed)) throw coded(Error, "ERR_STREAM_UNABLE_TO_PIPE", "Cannot pipe to a closed or destroyed stream");
    const keepsErrors = !reads && isReadable(stream);
    if (ends) {
      let done = false;
      stream.on("close", () => (done = true));
      const detach = finished(stream, { readable: reads, writable: writes }, (error) => (done = !error));
      destroyers.push((error) => done || destroyAny(stream, error || alreadyDestroyed("pipe")));
      if (keepsErrors) afterSuccess.push(detach);
    }
    const failed = (error: any): unknown => error && error.name !== "AbortError" && !isPremature(error) && run.fail(error);
    stream.on("error", failed);
    if (keepsErrors) afterSuccess.push(() => stream.removeListener("error", failed));
  };

  /** Makes a stream of what the last stage returned. */
  const conclude = (result: any, ends: boolean): Stream => {
    if (typeof result?.then !== "function" && !hasMethod(result, Symbol.asyncIterator)) throw invalidReturnValue("AsyncIterable or Promise", "destination", result);
    const output = new PassThrough({ objectMode: true });
    const done = run.begin();
    watch(output, false, true, true);
    if (typeof result.then !== "function") {
      pump(result, output, ends, done);
      return output;
    }
    const fulfilled = (last: unknown): void => {
      value = last;
      if (last !== undefined && last !== null) output.write(last);
      if (ends) output.end();
      finished(output, { readable: false }, () => done());
      if (!ends) done();
    };
    result.then(fulfilled, (error: unknown) => {
      output.destroy(error);
      done(error);
    });
    return output;
  };

  let previous: any;
  stages.forEach((stage, i) => {
    const isLast = i === stages.length - 1;
    const ends = !isLast || options?.end !== false;
    if (isStream(stage)) watch(stage, !isLast, i > 0, ends);
    if (typeof stage === "function") {
      const passed = { signal: (controller ??= new AbortController()).signal };
      previous = i === 0 ? stage(passed) : stage(iterableOf(previous), passed);
      if (isLast) previous = conclude(previous, ends);
      else if (i === 0 && !isIterable(previous)) throw invalidReturnValue("Iterable, AsyncIterable or Stream", "source", previous);
      else if (i > 0 && !hasMethod(previous, Symbol.asyncIterator)) throw invalidReturnValue("AsyncIterable", `transform[${i - 1}]`, previous);
      return;
    }
    if (i === 0 ? !isIterable(stage) && !isReadableStream(stage) : !isStream(stage)) stage = duplexFrom(stage);
    if (i > 0 && isReadableStream(previous)) {
      const detach = connect(previous, stage, ends, run);
      if (isLast && isReadable(stage)) afterSuccess.push(detach);
    } else if (i > 0) {
      pump(iterableOf(previous), stage, ends, run.begin());
    }
    previous = stage;
  });
  return previous;
}

function pipeline(...stages: unknown[]): Stream {
  const callback = stages.pop();
  validateFunction(callback, "streams[stream.length - 1]");
  return runPipeline(stages, callback);
}

//quince:method %modules%.stream/promises.pipeline 0 attrs=wec name="pipeline"
export function whenPiped(...stages: any[]): Promise<unknown> {
  return new Promise((resolve, reject) => {
    const last = stages.at(-1);
    const options = typeof last === "object" && last !== null && !isStream(last) && !isIterable(last) ? stages.pop() : undefined;
    runPipeline(stages, (error, value) => (error ? reject(error) : resolve(value)), options);
  });
}

//quince:lazy %Stream%.pipeline attrs=wec
export function exposed(): unknown {
  return promisifiedAs(pipeline, $builtin("%modules%.stream/promises.pipeline"));
}
