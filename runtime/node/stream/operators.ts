// The methods that treat a Readable like an array.

import { abortedBy } from "../aborted.ts";
import { coded, outOfRange } from "../errors.ts";
import { type Signal, validateAbortSignal, validateFunction, validateInteger, validateObject } from "../validate.ts";
import { AbortController } from "../web/abort.ts";
import { from } from "./iteration.ts";
import type { Readable } from "./readable.ts";
import { isIterable, isStream } from "./status.ts";

type Source = Readable & AsyncIterable<any>;
type Visitor = (chunk: any, options: { signal?: Signal }) => any;

interface Options {
  signal?: Signal;
  concurrency?: number;
}

function validateOptions(options: Options | undefined): void {
  if (options !== undefined && options !== null) validateObject(options, "options");
  validateAbortSignal(options?.signal ?? undefined, "options.signal");
}

function checkSignal(options: Options | undefined): void {
  if (options?.signal?.aborted) throw abortedBy(options.signal);
}

function ignore(): void {}

/** Yields, in order, each chunk with what a function makes of it. Several calls may be under way at once. */
function visit(source: Source, f: Visitor, options: Options | undefined): AsyncGenerator<{ chunk: any; result: any }> {
  validateFunction(f, "fn");
  validateOptions(options);
  const concurrency = Math.floor(options?.concurrency ?? 1);
  validateInteger(concurrency, "options.concurrency", 1);
  const passed = { signal: options?.signal ?? new AbortController().signal };
  const call = async (chunk: unknown): Promise<{ chunk: any; result: any }> => ({ chunk, result: await f(chunk, passed) });

  return (async function* () {
    const chunks = source.iterator() as AsyncIterator<unknown>;
    const running: Promise<{ chunk: any; result: any }>[] = [];
    let arriving: Promise<IteratorResult<unknown>> | undefined;
    let ended = false;
    try {
      while (!ended || running.length > 0) {
        checkSignal(options);
        if (!ended && running.length < concurrency) {
          arriving ??= chunks.next();
          const step = await (running.length > 0 ? Promise.race([arriving, running[0]]) : arriving);
          if (!("chunk" in step)) {
            arriving = undefined;
            if (step.done) ended = true;
            else running.push(call(step.value));
            running.at(-1)?.catch(ignore);
            continue;
          }
        }
        yield running.shift()!;
      }
    } finally {
      arriving?.catch(ignore);
      chunks.return!().catch(ignore);
    }
  })();
}

function derive<T>(steps: AsyncIterable<T>, outputs: (step: T) => Iterable<unknown> | AsyncIterable<unknown>): Readable {
  async function* all(): AsyncGenerator<unknown> {
    for await (const step of steps) yield* outputs(step);
  }
  return from(all());
}

//quince:method %Readable%.prototype.map 2
export function map(this: Source, f: Visitor, options?: Options): Readable {
  return derive(visit(this, f, options), (step) => [step.result]);
}

//quince:method %Readable%.prototype.filter 2
export function filter(this: Source, f: Visitor, options?: Options): Readable {
  return derive(visit(this, f, options), (step) => (step.result ? [step.chunk] : []));
}

//quince:method %Readable%.prototype.flatMap 2
export function flatMap(this: Source, f: Visitor, options?: Options): Readable {
  return derive(visit(this, f, options), (step) => (isIterable(step.result) || isStream(step.result) ? step.result : [step.result]));
}

function countOf(given: unknown, options: Options | undefined): number {
  validateOptions(options);
  const count = Number(given) || 0;
  if (count < 0) throw outOfRange("number", ">= 0", count);
  return count;
}

//quince:method %Readable%.prototype.drop 1
export function drop(this: Source, given: unknown, options?: Options): Readable {
  let left = countOf(given, options);
  return derive(this, (chunk) => {
    checkSignal(options);
    return left-- > 0 ? [] : [chunk];
  });
}

//quince:method %Readable%.prototype.take 1
export function take(this: Source, given: unknown, options?: Options): Readable {
  async function* first(source: Source, left: number): AsyncGenerator<unknown> {
    for await (const chunk of source) {
      checkSignal(options);
      if (left-- > 0) yield chunk;
      if (left <= 0) return;
    }
  }
  return from(first(this, countOf(given, options)));
}

//quince:method %Readable%.prototype.forEach 2
export async function forEach(this: Source, f: Visitor, options?: Options): Promise<void> {
  for await (const step of visit(this, f, options)) void step;
}

//quince:method %Readable%.prototype.find 2
export async function find(this: Source, f: Visitor, options?: Options): Promise<unknown> {
  for await (const step of visit(this, f, options)) if (step.result) return step.chunk;
  return undefined;
}

//quince:method %Readable%.prototype.some 1
export async function some(this: Source, f: Visitor, options?: Options): Promise<boolean> {
  for await (const step of visit(this, f, options)) if (step.result) return true;
  return false;
}

//quince:method %Readable%.prototype.every 1
export async function every(this: Source, f: Visitor, options?: Options): Promise<boolean> {
  for await (const step of visit(this, f, options)) if (!step.result) return false;
  return true;
}

//quince:method %Readable%.prototype.toArray 1
export async function toArray(this: Source, options?: Options): Promise<unknown[]> {
  validateOptions(options);
  const all: unknown[] = [];
  for await (const chunk of this) {
    checkSignal(options);
    all.push(chunk);
  }
  return all;
}

//quince:method %Readable%.prototype.reduce 3
export async function reduce(this: Source, reducer: unknown, ...rest: [unknown?, Options?]): Promise<unknown> {
  validateFunction(reducer, "reducer");
  const options = rest[1];
  validateOptions(options);
  const passed = { signal: options?.signal ?? new AbortController().signal };
  let total = rest[0];
  let started = rest.length > 0;
  for await (const chunk of this) {
    checkSignal(options);
    total = started ? await reducer(total, chunk, passed) : chunk;
    started = true;
  }
  if (!started) throw coded(TypeError, "ERR_MISSING_ARGS", "Reduce of an empty stream requires an initial value");
  return total;
}
