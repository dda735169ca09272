// The properties that show a stream's state.

import type { Stream } from "./stream.ts";
import type { Write } from "./writablestate.ts";

//quince:getter %Readable%.prototype.readable
export function readable(this: Stream): boolean {
  const state = this._readableState;
  return !!state && state.readable !== false && !state.destroyed && !state.errorEmitted && !state.endEmitted;
}

//quince:setter %Readable%.prototype.readable
export function setReadable(this: Stream, value: unknown): void {
  if (this._readableState) this._readableState.readable = !!value;
}

//quince:getter %Readable%.prototype.readableAborted
export function readableAborted(this: Stream): boolean {
  const state = this._readableState!;
  return state.readable !== false && (state.destroyed || !!state.errored) && !state.endEmitted;
}

//quince:getter %Readable%.prototype.readableFlowing
export function readableFlowing(this: Stream): boolean | null | undefined {
  return this._readableState?.flowing;
}

//quince:setter %Readable%.prototype.readableFlowing
export function setReadableFlowing(this: Stream, value: boolean | null): void {
  if (this._readableState) this._readableState.flowing = value;
}

//quince:getter %Readable%.prototype.readableDidRead
export function readableDidRead(this: Stream): boolean | undefined {
  return this._readableState?.dataEmitted;
}

//quince:getter %Readable%.prototype.readableHighWaterMark
export function readableHighWaterMark(this: Stream): number | undefined {
  return this._readableState?.highWaterMark;
}

//quince:getter %Readable%.prototype.readableBuffer
export function readableBuffer(this: Stream): unknown[] | undefined {
  return this._readableState?.buffer;
}

//quince:getter %Readable%.prototype.readableLength
export function readableLength(this: Stream): number | undefined {
  return this._readableState?.length;
}

//quince:getter %Readable%.prototype.readableObjectMode
export function readableObjectMode(this: Stream): boolean | undefined {
  return this._readableState?.objectMode;
}

//quince:getter %Readable%.prototype.readableEncoding
export function readableEncoding(this: Stream): string | null | undefined {
  return this._readableState?.encoding;
}

//quince:getter %Readable%.prototype.readableEnded
export function readableEnded(this: Stream): boolean | undefined {
  return this._readableState?.endEmitted;
}

//quince:getter %Writable%.prototype.writable
//quince:getter %Duplex%.prototype.writable
export function writable(this: Stream): boolean {
  const state = this._writableState;
  return !!state && state.writable !== false && !state.destroyed && !state.errored && !state.ending;
}

//quince:setter %Writable%.prototype.writable
//quince:setter %Duplex%.prototype.writable
export function setWritable(this: Stream, value: unknown): void {
  if (this._writableState) this._writableState.writable = !!value;
}

//quince:getter %Writable%.prototype.writableAborted
export function writableAborted(this: Stream): boolean {
  const state = this._writableState!;
  return state.writable !== false && (state.destroyed || !!state.errored) && !state.finished;
}

//quince:getter %Writable%.prototype.writableNeedDrain
//quince:getter %Duplex%.prototype.writableNeedDrain
export function writableNeedDrain(this: Stream): boolean {
  const state = this._writableState;
  return !!state && state.needDrain && !state.destroyed && !state.ending;
}

//quince:getter %Writable%.prototype.writableFinished
//quince:getter %Duplex%.prototype.writableFinished
export function writableFinished(this: Stream): boolean | undefined {
  return this._writableState?.finished;
}

//quince:getter %Writable%.prototype.writableObjectMode
//quince:getter %Duplex%.prototype.writableObjectMode
export function writableObjectMode(this: Stream): boolean | undefined {
  return this._writableState?.objectMode;
}

//quince:getter %Writable%.prototype.writableBuffer
//quince:getter %Duplex%.prototype.writableBuffer
export function writableBuffer(this: Stream): Write[] | undefined {
  return this._writableState?.getBuffer();
}

//quince:getter %Writable%.prototype.writableEnded
//quince:getter %Duplex%.prototype.writableEnded
export function writableEnded(this: Stream): boolean | undefined {
  return this._writableState?.ending;
}

//quince:getter %Writable%.prototype.writableHighWaterMark
//quince:getter %Duplex%.prototype.writableHighWaterMark
export function writableHighWaterMark(this: Stream): number | undefined {
  return this._writableState?.highWaterMark;
}

//quince:getter %Writable%.prototype.writableCorked
//quince:getter %Duplex%.prototype.writableCorked
export function writableCorked(this: Stream): number | undefined {
  return this._writableState?.corked;
}

//quince:getter %Writable%.prototype.writableLength
//quince:getter %Duplex%.prototype.writableLength
export function writableLength(this: Stream): number | undefined {
  return this._writableState?.length;
}
