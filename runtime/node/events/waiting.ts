// The functions of node:events that serve both emitters and EventTargets.

import { abortedBy } from "../aborted.ts";
import { invalidArgType } from "../errors.ts";
import { type Signal, validateAbortSignal, validateFunction, validateInteger, validateNumber, validateObject } from "../validate.ts";
import { listenersOf } from "../web/events.ts";
import { defaultMaxListeners, type EventName, type Listener, setDefaultMaxListeners } from "./emitter.ts";

function isEmitter(source: any): boolean {
  return typeof source?.on === "function";
}

function isTarget(source: any): boolean {
  return typeof source?.addEventListener === "function";
}

/** Adds a listener, and returns what removes it. */
function listen(source: any, name: EventName, listener: Listener): () => void {
  if (isEmitter(source)) {
    source.on(name, listener);
    return () => source.removeListener(name, listener);
  }
  if (!isTarget(source)) throw invalidArgType("emitter", "EventEmitter", source);
  source.addEventListener(name, listener);
  return () => source.removeEventListener(name, listener);
}

/** Calls a listener when a signal is aborted, and returns what prevents that. */
export function whenAborted(signal: Signal, listener: () => void): () => void {
  if (signal.aborted) {
    $enqueueMicrotask(() => listener());
    return () => {};
  }
  signal.addEventListener("abort", listener, { once: true });
  return () => signal.removeEventListener("abort", listener);
}

//quince:method %EventEmitter%.addAbortListener 2 attrs=wec
export function addAbortListener(signal: Signal, listener: () => void): Disposable {
  validateAbortSignal(signal === undefined ? null : signal, "signal");
  validateFunction(listener, "listener");
  return { [Symbol.dispose]: whenAborted(signal, listener) };
}

function signalOf(options: { signal?: Signal }): Signal | undefined {
  validateObject(options, "options");
  const signal = options.signal;
  validateAbortSignal(signal, "options.signal");
  if (signal?.aborted) throw abortedBy(signal);
  return signal;
}

//quince:method %EventEmitter%.once 2 attrs=wec
export async function once(source: unknown, name: EventName, options: { signal?: Signal } = {}): Promise<unknown[]> {
  const signal = signalOf(options);
  return new Promise((resolve, reject) => {
    const removers: (() => void)[] = [];
    const settle = (how: (value: any) => void, value: unknown): void => {
      for (const remove of removers) remove();
      how(value);
    };
    removers.push(listen(source, name, (...args) => settle(resolve, args)));
    if (name !== "error" && isEmitter(source)) removers.push(listen(source, "error", (error) => settle(reject, error)));
    if (signal) removers.push(whenAborted(signal, () => settle(reject, abortedBy(signal))));
  });
}

interface IterationOptions {
  signal?: Signal;
  close?: string[];
  highWaterMark?: number;
  lowWaterMark?: number;
}

//quince:method %EventEmitter%.on 2 attrs=wec
export function on(source: unknown, name: EventName, options: IterationOptions = {}): AsyncIterableIterator<unknown> {
  return iterateEvents(source, name, options, (args) => args);
}

/** Iterates over what `pick` makes of each event's arguments, and pauses the source while too many are waiting. */
export function iterateEvents(source: any, name: EventName, options: IterationOptions, pick: (args: unknown[]) => unknown): AsyncIterableIterator<unknown> {
  const signal = signalOf(options);
  const { highWaterMark = Number.MAX_SAFE_INTEGER, lowWaterMark = 1 } = options;
  validateInteger(highWaterMark, "options.highWaterMark", 1);
  validateInteger(lowWaterMark, "options.lowWaterMark", 1);
  const values: unknown[] = [];
  const readers: PromiseWithResolvers<IteratorResult<unknown>>[] = [];
  let paused = false;
  let finished = false;
  let failure: { error: unknown } | undefined;

  const close = (): Promise<IteratorResult<unknown>> => {
    for (const remove of removers.splice(0)) remove();
    finished = true;
    for (const reader of readers.splice(0)) reader.resolve({ value: undefined, done: true });
    return Promise.resolve({ value: undefined, done: true });
  };
  const fail = (error: unknown): void => {
    if (readers.length > 0) readers.shift()!.reject(error);
    else failure = { error };
    close();
  };
  const arrive = (...args: unknown[]): void => {
    if (readers.length > 0) {
      readers.shift()!.resolve({ value: pick(args), done: false });
    } else if (values.push(pick(args)) > highWaterMark && !paused) {
      paused = true;
      source.pause();
    }
  };

  const removers = [listen(source, name, arrive)];
  if (name !== "error" && isEmitter(source)) removers.push(listen(source, "error", fail));
  for (const closing of options.close ?? []) removers.push(listen(source, closing, close));
  if (signal) removers.push(whenAborted(signal, () => fail(abortedBy(signal))));

  const iterator = {
    next(): Promise<IteratorResult<unknown>> {
      if (values.length > 0) {
        const value = values.shift();
        if (paused && values.length < lowWaterMark) {
          paused = false;
          if (!finished) source.resume();
        }
        return Promise.resolve({ value, done: false });
      }
      if (failure) {
        const { error } = failure;
        failure = undefined;
        return Promise.reject(error);
      }
      if (finished) return close();
      const reader = Promise.withResolvers<IteratorResult<unknown>>();
      readers.push(reader);
      return reader.promise;
    },
    return: close,
    throw(error: unknown): void {
      if (!(error instanceof Error)) throw invalidArgType("EventEmitter.AsyncIterator", "Error", error);
      fail(error);
    },
    [Symbol.asyncIterator]() {
      return this;
    },
  };
  return Object.setPrototypeOf(iterator, $builtin("%AsyncIteratorPrototype%"));
}

//quince:method %EventEmitter%.getEventListeners 2 attrs=wec
export function getEventListeners(source: any, name: EventName): unknown[] {
  if (typeof source?.listeners === "function") return source.listeners(name);
  if (isTarget(source)) return listenersOf(source, name as string);
  throw invalidArgType("emitter", ["EventEmitter", "EventTarget"], source);
}

//quince:method %EventEmitter%.listenerCount 2 attrs=wec
export function listenerCount(source: any, name: EventName): number {
  return typeof source?.listenerCount === "function" ? source.listenerCount(name) : getEventListeners(source, name).length;
}

let targetLimits: WeakMap<object, number> | undefined;

//quince:method %EventEmitter%.getMaxListeners 1 attrs=wec
export function getMaxListeners(source: any): number {
  if (typeof source?.getMaxListeners === "function") return source.getMaxListeners();
  if (isTarget(source)) return targetLimits?.get(source) ?? (source.aborted !== undefined ? 0 : defaultMaxListeners());
  throw invalidArgType("emitter", ["EventEmitter", "EventTarget"], source);
}

//quince:method %EventEmitter%.setMaxListeners 0 attrs=wec
export function setMaxListeners(n: number = defaultMaxListeners(), ...sources: any[]): void {
  validateNumber(n, "setMaxListeners", 0);
  if (sources.length === 0) setDefaultMaxListeners(n);
  for (const source of sources) {
    if (typeof source?.setMaxListeners === "function") source.setMaxListeners(n);
    else if (isTarget(source)) (targetLimits ??= new WeakMap()).set(source, n);
    else throw invalidArgType("eventTargets", ["EventEmitter", "EventTarget"], source);
  }
}
