// Making one Duplex of other things.

import { AbortError } from "../aborted.ts";
import { invalidArgType, invalidArgValue, invalidReturnValue, missingArgs } from "../errors.ts";
import { AbortController } from "../web/abort.ts";
import { addAbortSignal, destroyAny } from "./destroy.ts";
import { Duplex, PassThrough } from "./duplex.ts";
import { finished } from "./finished.ts";
import { feedFrom } from "./iteration.ts";
import { runPipeline } from "./pipeline.ts";
import { isIterable, isReadable, isReadableStream, isStream, isWritable, isWritableStream } from "./status.ts";
import type { Done, Stream, StreamOptions } from "./stream.ts";

/** A Duplex that writes to one stream and reads from another, either of which may be missing. */
function joined(input: Stream | undefined, output: Stream | undefined, completion?: Promise<unknown>): Duplex {
  const whole = new Duplex({
    readable: !!output,
    writable: !!input,
    readableObjectMode: !!output?.readableObjectMode,
    writableObjectMode: !!input?.writableObjectMode,
  });
  const failed = (error: unknown): unknown => error && whole.destroy(error);
  completion?.catch(failed);
  if (input) {
    const written = new Promise((resolve) => finished(input, { readable: false }, (error) => failed(error) || resolve(completion)));
    written.catch(failed);
    whole._write = (chunk: unknown, encoding: string, done: Done) => (input.write(chunk, encoding) ? done() : input.once("drain", done));
    whole._final = (done: Done) => {
      input.end();
      written.then(() => $nextTick(() => done()), failed);
    };
  }
  if (output) {
    output.pause().on("data", (chunk: unknown) => whole.push(chunk) || output.pause());
    finished(output, { writable: false }, (error) => failed(error) || whole.push(null));
    whole._read = () => output.resume();
  }
  whole._destroy = (error: unknown, done: Done) => {
    if (!error && ((input && isWritable(input)) || (output && isReadable(output)))) error = new AbortError();
    for (const part of [input, output]) if (part && error) destroyAny(part, error);
    done(error);
  };
  return whole;
}

function fromIterable(iterable: unknown): Duplex {
  return feedFrom(iterable, new Duplex({ objectMode: true, highWaterMark: 1, writable: false }));
}

function fromFunction(body: (input: AsyncIterable<unknown>, options: object) => any, name: string): Duplex {
  const input = new PassThrough({ objectMode: true, highWaterMark: 1 });
  const controller = new AbortController();
  const result = body(input.iterator(), { signal: controller.signal });
  if (isStream(result) && isWritableStream(result)) return duplexFrom(result);
  if (!isIterable(result) && typeof result?.then !== "function") throw invalidReturnValue("Iterable, AsyncIterable or AsyncFunction", name, result);
  const requireNothing = (value: unknown): void => {
    if (value !== undefined && value !== null) throw invalidReturnValue("nully", "body", value);
  };
  const whole = isIterable(result) ? joined(input, fromIterable(result)) : joined(input, undefined, result.then(requireNothing));
  return whole.once("close", () => controller.abort());
}

async function* awaited(promise: PromiseLike<unknown>): AsyncGenerator<unknown> {
  const value = await promise;
  if (value !== undefined && value !== null) yield value;
}

//quince:method %Duplex%.from 1 attrs=wec name="from"
export function duplexFrom(body: any, name = "body"): Duplex {
  if (isStream(body)) {
    const reads = isReadableStream(body);
    const writes = isWritableStream(body);
    return reads && writes ? body : joined(writes ? body : undefined, reads ? body : undefined);
  }
  if (typeof body === "function") return fromFunction(body, name);
  if (isIterable(body)) return fromIterable(typeof body === "string" || ArrayBuffer.isView(body) ? [body] : body);
  if (typeof body?.readable === "object" || typeof body?.writable === "object") {
    return joined(body.writable && duplexFrom(body.writable), body.readable && duplexFrom(body.readable));
  }
  if (typeof body?.then === "function") return fromIterable(awaited(body));
  throw invalidArgType(name, ["Blob", "ReadableStream", "WritableStream", "Stream", "Iterable", "AsyncIterable", "Function", "{ readable, writable } pair", "Promise"], body);
}

//quince:method %Stream%.compose 0 attrs=wec
export function compose(...given: any[]): Duplex {
  if (given.length === 0) throw missingArgs("streams");
  if (given.length === 1) return duplexFrom(given[0]);
  const last = given.length - 1;
  const stages = given.map((stage, i) => (typeof stage === "function" && (i === 0 || i === last) ? duplexFrom(stage) : stage));
  stages.forEach((stage, i) => {
    if (isStream(stage) && i < last && !isReadable(stage)) throw invalidArgValue(`streams[${i}]`, given[+i], "must be readable");
    if (isStream(stage) && i > 0 && !isWritable(stage)) throw invalidArgValue(`streams[${i}]`, given[+i], "must be writable");
  });
  const piped = Promise.withResolvers<void>();
  const tail = runPipeline(stages, (error) => (error ? piped.reject(error) : piped.resolve()));
  const whole = joined(isWritable(stages[0]) ? stages[0] : undefined, isReadable(tail) ? tail : undefined, piped.promise);
  if (!whole.readable && !whole.writable) piped.promise.then(() => whole.destroy(), () => {});
  return whole;
}

//quince:method %Readable%.prototype.compose 2 attrs=wec name="compose"
export function composeWith(this: Stream, next: unknown, options?: StreamOptions): Duplex {
  const whole = compose(this, next);
  if (options?.signal) addAbortSignal(options.signal, whole);
  return whole;
}
