// Timers that have the same duration wait in one list, in which they are in order of expiry. A binary
// heap orders the lists. This is what gives Node's timers their order, so it is kept exactly.

const longest = 2 ** 31 - 1;

interface Link {
  _idlePrev: Link | null;
  _idleNext: Link | null;
}

/** A ring, whose _idlePrev is the timer that is due first. */
class TimersList implements Link {
  _idleNext: Link = this;
  _idlePrev: Link = this;
  expiry: number;
  id = lastListId++;
  msecs: number;
  position = -1;

  constructor(expiry: number, msecs: number) {
    this.expiry = expiry;
    this.msecs = msecs;
  }
}

const lists = new Map<number, TimersList>();
const heap: TimersList[] = [];
/** The timers whose numbers a program has asked for. */
const numbered = new Map<string, Timeout>();
const epoch = $loopTime();
let lastListId = 0;
let lastTimerId = 1;
let holding = 0;
let warnedOfNegative = false;
let warnedOfNaN = false;

function now(): number {
  return Math.floor($loopTime() - epoch);
}

function precedes(a: TimersList, b: TimersList): boolean {
  return a.expiry < b.expiry || (a.expiry === b.expiry && a.id < b.id);
}

/** Puts a list in the heap, at or on the way from a free position. */
function settle(list: TimersList, at: number): void {
  at |= 0;
  for (let parent; at > 0 && precedes(list, heap[(parent = (at - 1) >> 1)]); at = parent) place(heap[parent], at);
  for (let child; (child = 2 * at + 1) < heap.length; at = child) {
    if (child + 1 < heap.length && precedes(heap[child + 1], heap[child])) child++;
    if (!precedes(heap[child], list)) break;
    place(heap[child], at);
  }
  place(list, at);
}

function place(list: TimersList, at: number): void {
  heap[at | 0] = list;
  list.position = at;
}

function discard(list: TimersList): void {
  if (lists.get(list.msecs) !== list) return;
  lists.delete(list.msecs);
  const last = heap.pop()!;
  if (last !== list) settle(last, list.position);
}

function unlink(timer: Link): void {
  if (timer._idleNext !== null) timer._idleNext._idlePrev = timer._idlePrev;
  if (timer._idlePrev !== null) timer._idlePrev._idleNext = timer._idleNext;
  timer._idleNext = timer._idlePrev = null;
}

function schedule(): void {
  if (heap.length === 0) $scheduleTimers(undefined, 0, false);
  else $scheduleTimers(runTimers, epoch + heap[0].expiry, holding > 0);
}

function insert(timer: Timeout, duration: number, start: number): void {
  const msecs = Math.trunc(duration);
  let list = lists.get(msecs);
  if (list === undefined) {
    lists.set(msecs, (list = new TimersList(start + msecs, msecs)));
    heap.push(list);
    settle(list, heap.length - 1);
  }
  unlink(timer);
  timer._idleStart = start;
  timer._idleNext = list._idleNext;
  timer._idlePrev = list;
  list._idleNext._idlePrev = timer;
  list._idleNext = timer;
  schedule();
}

function destroy(timer: Timeout): void {
  if (timer._destroyed) return;
  timer._destroyed = true;
  if (timer._refed) holding--;
  if (timer._hasPrimitive) numbered.delete(`${timer._timerId}`);
}

/** Runs the timers that are due. After an exception the loop calls it again. */
function runTimers(): void {
  try {
    for (let time = now(); heap.length > 0 && heap[0].expiry <= time; ) time = runList(heap[0], time);
  } finally {
    schedule();
  }
}

/** Runs the timers of a list that are due, and returns the time. */
function runList(list: TimersList, time: number): number {
  let latest = time;
  for (let timer; (timer = list._idlePrev as Timeout) !== (list as Link); ) {
    if (latest - timer._idleStart! < list.msecs) {
      list.expiry = Math.max(timer._idleStart! + list.msecs, latest + 1);
      list.id = lastListId++;
      settle(list, list.position);
      return time;
    }
    unlink(timer);
    fire(timer);
    $drain();
    latest = now();
  }
  discard(list);
  return time;
}

function fire(timer: Timeout): void {
  const start = timer._repeat === null ? 0 : now();
  try {
    if (timer._timerArgs === undefined) timer._onTimeout?.();
    else if (timer._onTimeout !== null) $apply(timer._onTimeout, timer, timer._timerArgs);
  } finally {
    if (timer._repeat !== null && timer._idleTimeout !== -1) insert(timer, (timer._idleTimeout = timer._repeat), start);
    else if (timer._idleNext === null) destroy(timer);
  }
}

/** Is process.emitWarning, without linking all of process into every program that has a timer. */
function warn(message: string, name: string): void {
  const warning = new Error(message);
  warning.name = name;
  $nextTick(() => {
    if (!$emitEvent("warning", warning)) $printChunk(2, `(node:${process.pid}) ${name}: ${message}\n`);
  });
}

function toDuration(after: any): number {
  const duration = after === undefined ? 1 : after * 1;
  if (duration >= 1 && duration <= longest) return duration;
  const remedy = "\nTimeout duration was set to 1.";
  if (duration > longest) {
    warn(`${duration} does not fit into a 32-bit signed integer.${remedy}`, "TimeoutOverflowWarning");
  } else if (duration < 0 && !warnedOfNegative) {
    warnedOfNegative = true;
    warn(`${duration} is a negative number.${remedy}`, "TimeoutNegativeWarning");
  } else if (Number.isNaN(duration) && !warnedOfNaN) {
    warnedOfNaN = true;
    warn(`${duration} is not a number.${remedy}`, "TimeoutNaNWarning");
  }
  return 1;
}

export class Timeout implements Link {
  _idleTimeout: number;
  _idlePrev: Link | null = null;
  _idleNext: Link | null = null;
  _idleStart: number | null = null;
  _onTimeout: ((...args: any[]) => void) | null;
  _timerArgs: unknown[] | undefined;
  _repeat: number | null;
  _destroyed = false;
  _refed: boolean;
  _hasPrimitive = false;
  _timerId = ++lastTimerId;

  constructor(callback: (...args: any[]) => void, after: unknown, args: unknown[] | undefined, repeats: boolean, holds: boolean) {
    this._idleTimeout = toDuration(after);
    this._onTimeout = callback;
    this._timerArgs = args;
    this._repeat = repeats ? this._idleTimeout : null;
    this._refed = holds;
    if (holds) holding++;
    insert(this, this._idleTimeout, now());
  }

  refresh(): this {
    if (this._idleTimeout < 0) return this;
    if (this._destroyed && this._refed) holding++;
    this._destroyed = false;
    insert(this, this._idleTimeout, now());
    return this;
  }

  unref(): this {
    return setRef(this, false);
  }

  ref(): this {
    return setRef(this, true);
  }

  hasRef(): boolean {
    return this._refed;
  }

  close(): this {
    cancel(this);
    return this;
  }

  [Symbol.dispose](): void {
    cancel(this);
  }

  [Symbol.toPrimitive](): number {
    if (!this._hasPrimitive && !this._destroyed) numbered.set(`${this._timerId}`, this);
    this._hasPrimitive = true;
    return this._timerId;
  }
}

function setRef<T extends Timeout>(timer: T, holds: boolean): T {
  if (timer._refed !== holds && !timer._destroyed) holding += holds ? 1 : -1;
  timer._refed = holds;
  schedule();
  return timer;
}

/** Cancels a timer, or the one that has a number. Anything else is ignored. */
export function cancel(which: unknown): void {
  const timer = typeof which === "number" || typeof which === "string" ? numbered.get(`${which}`) : which;
  if (!(timer instanceof Timeout) || timer._idleTimeout === -1) return;
  destroy(timer);
  unlink(timer);
  const list = lists.get(Math.trunc(timer._idleTimeout));
  if (list !== undefined && list._idleNext === list) discard(list);
  timer._onTimeout = null;
  timer._idleTimeout = -1;
  schedule();
}
