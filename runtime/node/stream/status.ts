// What can be told of any stream, by its state if it has one and otherwise by its properties. Null is
// "cannot say".

import type { Stream } from "./stream.ts";

export function isReadableStream(s: any, strictly = false): boolean {
  if (typeof s?.pipe !== "function" || typeof s.on !== "function") return false;
  if (strictly && (typeof s.pause !== "function" || typeof s.resume !== "function")) return false;
  return !s._writableState || (!!s._readableState && s._readableState.readable !== false);
}

export function isWritableStream(s: any): boolean {
  return typeof s?.write === "function" && typeof s.on === "function" && (!s._readableState || s._writableState?.writable !== false);
}

export function isStream(s: any): boolean {
  return !!(s?._readableState || s?._writableState) || (typeof s?.on === "function" && (typeof s.write === "function" || typeof s.pipe === "function"));
}

export function hasMethod(value: any, key: symbol): boolean {
  return value !== undefined && value !== null && typeof $readKey(value, key) === "function";
}

export function isIterable(value: any): boolean {
  return hasMethod(value, Symbol.asyncIterator) || hasMethod(value, Symbol.iterator);
}

//quince:method %Stream%.isDestroyed 1 attrs=wec
export function isDestroyed(s: Stream): boolean | null {
  return isStream(s) ? !!(s.destroyed || (s._writableState ?? s._readableState)?.destroyed) : null;
}

/** Without `strictly`, it is enough that nothing is left to do. */
export function hasFinishedWriting(s: Stream, strictly: boolean): boolean | null {
  const state = s._writableState;
  if (!isWritableStream(s)) return null;
  if (s.writableFinished === true) return true;
  if (state?.errored) return false;
  return typeof state?.finished === "boolean" ? state.finished || (!strictly && state.ended && state.length === 0) : null;
}

export function hasFinishedReading(s: Stream, strictly: boolean): boolean | null {
  const state = s._readableState;
  if (!isReadableStream(s)) return null;
  if (state?.errored) return false;
  return typeof state?.endEmitted === "boolean" ? state.endEmitted || (!strictly && state.ended && state.length === 0) : null;
}

//quince:method %Stream%.isReadable 1 attrs=wec
export function isReadable(s: Stream): boolean | null {
  return typeof s?.readable === "boolean" ? !isDestroyed(s) && isReadableStream(s) && s.readable && !hasFinishedReading(s, true) : null;
}

//quince:method %Stream%.isWritable 1 attrs=wec
export function isWritable(s: Stream): boolean | null {
  return typeof s?.writable === "boolean" ? !isDestroyed(s) && isWritableStream(s) && s.writable && !(s.writableEnded || s._writableState?.ended) : null;
}

export function errorOf(s: Stream): any {
  return s._writableState?.errored || s._readableState?.errored || undefined;
}

//quince:method %Stream%.isErrored 1 attrs=wec
export function isErrored(s: Stream): boolean {
  return !!s && !!errorOf(s);
}

//quince:method %Stream%.isDisturbed 1 attrs=wec
export function isDisturbed(s: Stream): boolean {
  return !!(s?.readableDidRead || s?.readableAborted);
}
