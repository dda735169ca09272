// The asynchronous forms of an operation. It is done at once, and its outcome is handed over as many
// turns of the event loop later as Node would need trips to its threads, which keeps Node's usual order.

import { validateFunction } from "../validate.ts";
import { checkAborted, isDescriptor } from "./arguments.ts";
import { isFile } from "./modes.ts";

export type Callback = (error: unknown, ...results: any[]) => void;
type Operation<T> = (...args: any[]) => T;

/** The trips of an operation that opens, uses and closes a file. */
export const WHOLE_FILE = 3;

function afterTurns(turns: number, then: () => void): void {
  $later(turns > 1 ? () => afterTurns(turns - 1, then) : then);
}

/** Removes the callback from the end of some arguments. */
export function takeCallback(args: unknown[], name = "cb"): Callback {
  while (args.length > 1 && args.at(-1) === undefined) args.pop();
  const callback = args.length > 1 || typeof args[0] === "function" ? args.pop() : undefined;
  validateFunction(callback, name);
  return callback;
}

/** Passes an operation's failure to a callback, but throws for bad arguments. */
export function callBack<T>(operation: () => T, callback: Callback, turns = 1): void {
  let result: T;
  try {
    result = operation();
  } catch (error: any) {
    if (error instanceof TypeError || error?.code === "ERR_OUT_OF_RANGE") throw error;
    $later(() => callback(error));
    return;
  }
  afterTurns(turns, () => (result === undefined ? callback(null) : callback(null, result)));
}

export function withCallback<T>(operation: Operation<T>, args: unknown[], turns = 1): void {
  const callback = takeCallback(args);
  callBack(() => operation(...args), callback, turns);
}

export function promised<T>(operation: Operation<T>, args: unknown[], turns = 1): Promise<T> {
  return new Promise((resolve, reject) => callBack(() => operation(...args), (error, result) => (error ? reject(error) : resolve(result)), turns));
}

/** Runs an operation on a whole file unless its options have an aborted signal. */
export function abortable<T>(operation: Operation<T>): Operation<T> {
  return (...args) => {
    checkAborted(args.at(-1));
    return operation(...args);
  };
}

let waitingReads: Map<number, (() => void)[]> | undefined;

/** Starts a read when it will not block the program: at once for a file, and in order for a pipe or terminal. */
export function whenReadable(fd: unknown, read: () => void): void {
  const mode = isDescriptor(fd) && fd >= 0 ? $statFile(fd, true) : -1;
  if (!isDescriptor(fd) || mode < 0 || isFile(mode)) return read();
  waitingReads ??= new Map();
  const queue = waitingReads.get(fd) ?? [];
  waitingReads.set(fd, queue);
  queue.push(read);
  const startNext = (): void => {
    if (queue.length === 1) $unwatch(fd, false);
    queue.shift()!();
  };
  $watch(fd, false, startNext, true);
}
