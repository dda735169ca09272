import { abortedBy } from "../aborted.ts";
import { validateAbortSignal, validateBoolean, validateNumber, validateObject, type Signal } from "../validate.ts";
import { cancelImmediate, Immediate } from "./immediates.ts";
import { cancel, Timeout } from "./lists.ts";

//quince:object %modules%.timers/promises

interface Options {
  signal?: Signal;
  ref?: boolean;
}

function checkOptions(options: Options): { signal: Signal | undefined; holds: boolean } {
  validateObject(options, "options");
  const { signal, ref = true } = options;
  validateAbortSignal(signal, "options.signal");
  validateBoolean(ref, "options.ref");
  if (signal?.aborted) throw abortedBy(signal);
  return { signal, holds: ref };
}

/** Gives a value once the timer that `start` makes has fired, unless a signal stops it. */
function waitFor<T>(value: T, options: Options, start: (fire: (value: T) => void) => Timeout | Immediate): Promise<T> {
  let stopListening: (() => void) | undefined;
  const fired = new Promise<T>((resolve, reject) => {
    const { signal, holds } = checkOptions(options);
    const timer = start(() => resolve(value));
    if (!holds) timer.unref();
    if (signal === undefined) return;
    const abort = (): void => {
      cancel(timer);
      cancelImmediate(timer);
      reject(abortedBy(signal));
    };
    signal.addEventListener("abort", abort);
    stopListening = () => signal.removeEventListener("abort", abort);
  });
  return stopListening === undefined ? fired : fired.finally(stopListening);
}

//quince:method %modules%.timers/promises.setTimeout 2 attrs=wec
export function setTimeout<T>(after?: unknown, value?: T, options: Options = {}): Promise<T | undefined> {
  return waitFor(value, options, (fire) => {
    if (after !== undefined) validateNumber(after, "delay");
    return new Timeout(fire, after, undefined, false, true);
  });
}

//quince:method %modules%.timers/promises.setImmediate 1 attrs=wec
export function setImmediate<T>(value?: T, options: Options = {}): Promise<T | undefined> {
  return waitFor(value, options, (fire) => new Immediate(fire, undefined));
}

//quince:method %modules%.timers/promises.setInterval 2 attrs=wec
export function setInterval<T>(after?: unknown, value?: T, options: Options = {}): AsyncGenerator<T | undefined> {
  return repeat(after, value, options);
}

async function* repeat<T>(after: unknown, value: T, options: Options): AsyncGenerator<T> {
  if (after !== undefined) validateNumber(after, "delay");
  const { signal, holds } = checkOptions(options);
  let owed = 0;
  let wake: ((value?: unknown) => void) | undefined;
  const tick = (): void => {
    owed++;
    wake?.();
  };
  const timer = new Timeout(tick, after, undefined, true, holds);
  const abort = (): void => {
    timer.close();
    wake?.();
  };
  signal?.addEventListener("abort", abort);
  try {
    while (!signal?.aborted) {
      if (owed === 0) await new Promise((resolve) => (wake = resolve));
      for (; owed > 0; owed--) yield value;
    }
    throw abortedBy(signal);
  } finally {
    timer.close();
    signal?.removeEventListener("abort", abort);
  }
}

//quince:object %modules%.timers/promises.scheduler attrs=wec

//quince:method %modules%.timers/promises.scheduler.yield 0
export function yieldToLoop(): Promise<unknown> {
  return setImmediate();
}

//quince:method %modules%.timers/promises.scheduler.wait 2
export function wait(delay: unknown, options?: Options): Promise<unknown> {
  return setTimeout(delay, undefined, options);
}
