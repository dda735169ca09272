/** Those for the next turn, and those that are left of this one. A cleared one stays listed until its turn. */
let waiting: Immediate[] = [];
let running: (Immediate | undefined)[] = [];
let position = 0;
let holding = 0;

function schedule(): void {
  $scheduleImmediates(waiting.length > 0 || position < running.length ? runImmediates : undefined, holding > 0);
}

/** Runs the immediates that were set before this phase. After an exception the loop calls it again. */
function runImmediates(): void {
  if (running.length === 0) {
    running = waiting;
    waiting = [];
  }
  while (position < running.length) {
    const immediate = running[position | 0]!;
    running[position++ | 0] = undefined;
    if (immediate._destroyed) continue;
    const callback = immediate._onImmediate;
    cancelImmediate(immediate);
    $apply(callback, immediate, immediate._argv ?? []);
    $drain();
  }
  running = [];
  position = 0;
  schedule();
}

export class Immediate {
  _onImmediate: ((...args: any[]) => void) | null;
  _argv: unknown[] | undefined;
  _destroyed = false;
  _refed = false;

  constructor(callback: (...args: any[]) => void, args: unknown[] | undefined) {
    this._onImmediate = callback;
    this._argv = args;
    waiting.push(this);
    setRef(this, true);
  }

  ref(): this {
    return setRef(this, true);
  }

  unref(): this {
    return setRef(this, false);
  }

  hasRef(): boolean {
    return this._refed;
  }

  [Symbol.dispose](): void {
    cancelImmediate(this);
  }
}

function setRef<T extends Immediate>(immediate: T, holds: boolean): T {
  if (immediate._refed !== holds && !immediate._destroyed) {
    immediate._refed = holds;
    holding += holds ? 1 : -1;
    schedule();
  }
  return immediate;
}

export function cancelImmediate(immediate: unknown): void {
  if (!(immediate instanceof Immediate)) return;
  setRef(immediate, false);
  immediate._destroyed = true;
  immediate._onImmediate = null;
}
