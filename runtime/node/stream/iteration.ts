// From streams to iterables and back.

import { Buffer } from "../buffer/buffer.ts";
import { invalidArgType } from "../errors.ts";
import { validateObject } from "../validate.ts";
import { destroyAny } from "./destroy.ts";
import { finished } from "./finished.ts";
import { wrapped } from "./pipe.ts";
import { Readable } from "./readable.ts";
import { hasMethod, isIterable } from "./status.ts";
import { type Done, nullValue, type Stream, type StreamOptions } from "./stream.ts";

async function* chunksOf(stream: Stream, destroys: boolean): AsyncGenerator<any> {
  let wake: ((value?: unknown) => void) | undefined;
  /** Null for a good end. */
  let outcome: unknown;
  const notify = (): void => wake?.();
  stream.on("readable", notify);
  const detach = finished(stream, { writable: false }, (error) => {
    outcome = error || null;
    notify();
  });
  try {
    for (;;) {
      const chunk = stream.destroyed ? null : stream.read();
      if (chunk !== null) yield chunk;
      else if (outcome) throw outcome;
      else if (outcome === null) return;
      else await new Promise((resolve) => (wake = resolve));
    }
  } catch (error) {
    outcome ||= error;
    throw error;
  } finally {
    const stillWrites = outcome === null && stream.allowHalfOpen === true && stream.writable === true;
    if ((outcome || destroys) && !stillWrites && (outcome === undefined || stream._readableState!.autoDestroy)) {
      destroyAny(stream, null);
    } else {
      stream.removeListener("readable", notify);
      detach();
    }
  }
}

//quince:method %Readable%.prototype.iterator 1 attrs=wec
export function iterator(this: Stream, options?: StreamOptions): AsyncGenerator<any> {
  if (options !== undefined) validateObject(options, "options");
  return chunksOf(typeof this.read === "function" ? this : wrapped(this, { objectMode: true }), options?.destroyOnReturn !== false);
}

//quince:method %Readable%.prototype.@asyncIterator 0 attrs=wec
export function asyncIterator(this: Stream): AsyncGenerator<any> {
  return $call(iterator, this);
}

//quince:method %Readable%.from 2 attrs=wec
export function from(iterable: any, options?: StreamOptions): Readable {
  if (typeof iterable === "string" || iterable instanceof Buffer) {
    function read(this: Readable): void {
      this.push(iterable);
      this.push(null);
    }
    return new Readable({ objectMode: true, ...options, read });
  }
  return feedFrom(iterable, new Readable({ objectMode: true, highWaterMark: 1, ...options }));
}

/** Makes an iterable the source of a stream. */
export function feedFrom<T extends Readable>(iterable: any, stream: T): T {
  if (!isIterable(iterable)) throw invalidArgType("iterable", "Iterable", iterable);
  const isAsync = hasMethod(iterable, Symbol.asyncIterator);
  const source = $call($readKey(iterable, isAsync ? Symbol.asyncIterator : Symbol.iterator), iterable) as any;
  let busy = false;

  async function fill(): Promise<void> {
    busy = true;
    try {
      for (let more = true; more; ) {
        const step = isAsync ? await source.next() : source.next();
        if (step.done) return void stream.push(null);
        const value = !isAsync && typeof step.value?.then === "function" ? await step.value : step.value;
        if (value === null) throw nullValue();
        more = stream.push(value);
      }
      busy = false;
    } catch (error) {
      stream.destroy(error);
    }
  }

  async function close(error: unknown): Promise<void> {
    if (error !== undefined && error !== null && typeof source.throw === "function") {
      const step = await source.throw(error);
      await step.value;
      if (step.done) return;
    }
    if (typeof source.return === "function") await (await source.return()).value;
  }

  (stream as Stream)._read = (): unknown => busy || fill();
  (stream as Stream)._destroy = (error: unknown, done: Done): void => {
    close(error).then(
      () => $nextTick(() => done(error)),
      (failure) => $nextTick(() => done(failure || error)),
    );
  };
  return stream;
}
