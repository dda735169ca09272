// Piping a Readable into a Writable, and wrapping an old-style stream.

import { errorOrDestroy } from "./destroy.ts";
import { Readable } from "./readable.ts";
import { isStandardOutput, type Stream, type StreamOptions } from "./stream.ts";

function stopAwaiting(source: Readable, target: Stream): void {
  const state = source._readableState;
  state.awaitingDrain = state.awaitingDrain.filter((full) => full !== target);
  if (state.awaitingDrain.length === 0 && source.listenerCount("data") > 0) source.resume();
}

//quince:method %Readable%.prototype.pipe 2 attrs=wec
export function pipe(this: Readable, target: Stream, options?: StreamOptions): Stream {
  const state = this._readableState;
  let awaitsDrain = false;
  let attached = true;

  const unpipe = (): void => this.unpipe(target);
  const ended = options?.end === false || isStandardOutput(target) ? unpipe : (): void => target.end();
  const drained = (): void => stopAwaiting(this, target);
  const pause = (): void => {
    if (!attached) return;
    if (state.pipes.includes(target) && !state.awaitingDrain.includes(target)) state.awaitingDrain.push(target);
    this.pause();
    if (!awaitsDrain) target.on("drain", drained);
    awaitsDrain = true;
  };
  const pass = (chunk: unknown): void => {
    try {
      if (target.write(chunk) === false) pause();
    } catch (error) {
      target.destroy(error);
    }
  };
  const failed = (error: unknown): void => {
    unpipe();
    target.removeListener("error", failed);
    if (target.listenerCount("error") > 0) return;
    if ((target._writableState ?? target._readableState)?.errorEmitted === false) errorOrDestroy(target, error);
    else target.emit("error", error);
  };
  const detach = (source: Readable, notice?: { hasUnpiped: boolean }): void => {
    if (source !== this || notice?.hasUnpiped !== false) return;
    notice.hasUnpiped = true;
    attached = false;
    for (const name of ["close", "finish"]) target.removeListener(name, unpipe);
    target.removeListener("drain", drained);
    target.removeListener("error", failed);
    target.removeListener("unpipe", detach);
    this.removeListener("end", ended).removeListener("data", pass);
    if (state.awaitingDrain.includes(target)) drained();
  };

  state.pipes.push(target);
  if (state.endEmitted) $nextTick(ended);
  else this.once("end", ended);
  target.on("unpipe", detach);
  this.on("data", pass);
  target.prependListener("error", failed);
  for (const name of ["close", "finish"]) target.once(name, unpipe);
  target.emit("pipe", this);
  if (target.writableNeedDrain === true) pause();
  else if (!state.flowing) this.resume();
  return target;
}

//quince:method %Readable%.prototype.unpipe 1 attrs=wec
export function unpipe(this: Readable, target?: Stream): Readable {
  const { pipes } = this._readableState;
  if (target ? !pipes.includes(target) : pipes.length === 0) return this;
  const removed = target ? pipes.splice(pipes.indexOf(target), 1) : pipes.splice(0);
  if (pipes.length === 0) this.pause();
  for (const each of removed) each.emit("unpipe", this, { hasUnpiped: false });
  return this;
}

//quince:method %Readable%.prototype.wrap 1 attrs=wec
export function wrap(this: Readable, old: Stream): Readable {
  let paused = false;
  old.on("data", (chunk) => {
    if (this.push(chunk) || !old.pause) return;
    paused = true;
    old.pause();
  });
  old.on("end", () => this.push(null));
  old.on("error", (error) => errorOrDestroy(this, error));
  old.on("close", () => this.destroy());
  old.on("destroy", () => this.destroy());
  this._read = () => {
    if (!paused) return;
    paused = false;
    old.resume?.();
  };
  for (const name of Object.keys(old)) if (this[name] === undefined && typeof old[name] === "function") this[name] = old[name].bind(old);
  return this;
}

//quince:method %Readable%.wrap 2 attrs=wec
export function wrapped(old: Stream, options?: StreamOptions): Readable {
  const destroy = (error: unknown, done: (error: unknown) => void): void => {
    old.destroy?.(error ?? undefined);
    done(error);
  };
  return new Readable({ objectMode: old.readableObjectMode ?? old.objectMode ?? true, ...options, destroy }).wrap(old);
}
