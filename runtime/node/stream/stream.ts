// node:stream is the class from which all streams descend. The classes are declared built-ins, so that
// process.stdout can inherit from Writable at no cost, and a program links only the methods that it names.

import { type EventEmitter, initEmitter } from "../events/emitter.ts";
import { coded, type CodedError, invalidArgValue } from "../errors.ts";
import { validateInteger } from "../validate.ts";
import type { ReadableState } from "./readablestate.ts";
import type { WritableState } from "./writablestate.ts";

export type Done = (error?: any) => void;

/** Any stream, perhaps of another library's making. */
export interface Stream extends EventEmitter {
  _readableState?: ReadableState;
  _writableState?: WritableState;
  [other: string]: any;
}

export interface StreamOptions {
  [name: string]: any;
}

/** The state that the two sides of a stream have alike. */
export interface Life {
  objectMode: boolean;
  highWaterMark: number;
  defaultEncoding: string;
  autoDestroy: boolean;
  emitClose: boolean;
  constructed: boolean;
  destroyed: boolean;
  errored: any;
  errorEmitted: boolean;
  closed: boolean;
  closeEmitted: boolean;
}

//quince:alias %modules%.stream %Stream%
//quince:alias %Stream%.Stream %Stream% attrs=wec

//quince:constructor %Stream% 1 name="Stream" parent=%EventEmitter% proto=%EventEmitter%.prototype
export function construct(this: unknown, options?: StreamOptions): Stream {
  const stream = new.target ? $newThis(new.target) : this;
  initEmitter(stream, options);
  return stream;
}

/** The object on which a constructor works: it may be used with new, applied by a subclass, or just called. */
export function instanceFor(Class: any, newTarget: any, receiver: any): any {
  if (newTarget) return $newThis(newTarget);
  return $call(Object.prototype.isPrototypeOf, Class.prototype, receiver) ? receiver : $newThis(Class);
}

/** Copies the options that stand for methods. */
export function adoptLife(stream: Stream, options: StreamOptions | undefined): void {
  if (typeof options?.destroy === "function") stream._destroy = options.destroy;
  if (typeof options?.construct === "function") stream._construct = options.construct;
}

let byteLimit: number | undefined;
let objectLimit: number | undefined;

//quince:method %Stream%.getDefaultHighWaterMark 1 attrs=wec
export function getDefaultHighWaterMark(objectMode: unknown): number {
  return objectMode ? (objectLimit ?? 16) : (byteLimit ?? 64 * 1024);
}

//quince:method %Stream%.setDefaultHighWaterMark 2 attrs=wec
export function setDefaultHighWaterMark(objectMode: unknown, value: unknown): void {
  validateInteger(value, "value", 0);
  if (objectMode) objectLimit = value;
  else byteLimit = value;
}

/** A side's own limit, under the name given, counts only in a Duplex. */
export function highWaterMarkOf(options: StreamOptions | undefined, own: unknown, ownName: string, objectMode: boolean): number {
  const limit = options?.highWaterMark ?? own;
  if (limit === undefined || limit === null) return getDefaultHighWaterMark(objectMode);
  if (!Number.isInteger(limit) || limit < 0) throw invalidArgValue(ownName === "" ? "options.highWaterMark" : `options.${ownName}`, limit);
  return limit;
}

export function calledTwice(): CodedError {
  return coded(Error, "ERR_MULTIPLE_CALLBACK", "Callback called multiple times");
}

export function nullValue(): CodedError {
  return coded(TypeError, "ERR_STREAM_NULL_VALUES", "May not write null values to stream");
}

export function alreadyDestroyed(method: string): CodedError {
  return coded(Error, "ERR_STREAM_DESTROYED", `Cannot call ${method} after a stream was destroyed`);
}

export function prematureClose(): CodedError {
  return coded(Error, "ERR_STREAM_PREMATURE_CLOSE", "Premature close");
}

export function isStandardOutput(stream: Stream): boolean {
  return stream._isStdio === true;
}

/** The pipe of old-style streams, which only emit "data" and "end". */
//quince:method %Stream%.prototype.pipe 2 attrs=wec
export function pipe(this: Stream, target: Stream, options?: StreamOptions): Stream {
  const ends = !isStandardOutput(target) && options?.end !== false;
  const pass = (chunk: unknown): unknown => target.writable && target.write(chunk) === false && this.pause?.();
  const drained = (): unknown => this.readable && this.resume?.();
  const ended = (): void => {
    detach();
    if (ends) target.end();
  };
  const closed = (): void => {
    detach();
    if (ends) target.destroy?.();
  };
  function failed(this: EventEmitter, error: unknown): void {
    detach();
    if (this.listenerCount("error") === 0) this.emit("error", error);
  }
  const detach = (): void => {
    this.removeListener("data", pass).removeListener("end", ended).removeListener("close", closed).removeListener("error", failed);
    target.removeListener("drain", drained).removeListener("close", detach).removeListener("error", failed);
  };
  this.on("data", pass).on("end", ended).on("close", closed).prependListener("error", failed);
  target.on("drain", drained).on("close", detach).prependListener("error", failed);
  target.emit("pipe", this);
  return target;
}
