// The standard streams, as far as they are streams. See output.go for their write.

import { Buffer } from "../node/buffer/buffer.ts";
import { Socket } from "../node/stream/socket.ts";
import { initWritable, type Writable } from "../node/stream/writable.ts";
import type { WritableState } from "../node/stream/writablestate.ts";
import { ReadStream } from "../node/tty/input.ts";

type Output = Writable & { fd: number };

//quince:object %StandardOutput% proto=null
//quince:object %StandardOutput%.prototype proto=%EventEmitter%.prototype

// A program that names any of these needs Writable, which output.go then puts in the chain.
//quince:alias %StandardOutput%.end %Writable%.prototype
//quince:alias %StandardOutput%.uncork %Writable%.prototype
//quince:alias %StandardOutput%.destroy %Writable%.prototype
//quince:alias %StandardOutput%.setDefaultEncoding %Writable%.prototype
//quince:alias %StandardOutput%.destroyed %Writable%.prototype
//quince:alias %StandardOutput%.closed %Writable%.prototype
//quince:alias %StandardOutput%.errored %Writable%.prototype
//quince:alias %StandardOutput%.writable %Writable%.prototype
//quince:alias %StandardOutput%.writableEnded %Writable%.prototype
//quince:alias %StandardOutput%.writableFinished %Writable%.prototype
//quince:alias %StandardOutput%.writableLength %Writable%.prototype
//quince:alias %StandardOutput%.writableHighWaterMark %Writable%.prototype
//quince:alias %StandardOutput%.writableNeedDrain %Writable%.prototype
//quince:alias %StandardOutput%.writableObjectMode %Writable%.prototype
//quince:alias %StandardOutput%.writableCorked %Writable%.prototype

/** Makes a Writable of an output, which must be able to write again after an end or an error. */
function initOutput(stream: Output): WritableState {
  $defineKey(stream, "_writableState", undefined); // hides the getter
  initWritable(stream, { decodeStrings: false });
  $adoptStandard(stream, $builtin("%Writable%.prototype.write"), false);
  return stream._writableState;
}

//quince:getter %StandardOutput%.prototype._writableState
export function writableState(this: Output): WritableState | undefined {
  return this.fd === undefined ? undefined : initOutput(this);
}

//quince:method %StandardOutput%.prototype._write 3
export function write(this: Output, chunk: string | Uint8Array, encoding: string, done: (error?: Error) => void): void {
  const result = $printChunk(this.fd, typeof chunk === "string" && encoding !== "utf8" ? Buffer.from(chunk, encoding) : chunk);
  done(result < 0 ? $briefSystemError(result, "write") : undefined);
}

//quince:method %StandardOutput%.prototype._destroy 2
export function destroy(this: Output, error: Error | null, done: (error: Error | null) => void): void {
  done(error);
  $nextTick(() => this._undestroy());
}

//quince:method %StandardOutput%.prototype.cork 0
export function cork(this: Output): void {
  this._writableState.corked++;
  $adoptStandard(this, $builtin("%Writable%.prototype.write"), true);
}

//quince:method %StandardOutput%.prototype.ref 0
//quince:method %StandardOutput%.prototype.unref 0
export function keep(this: Output): Output {
  return this;
}

//quince:lazy process.stdin attrs=wec
export function stdin(): Socket {
  const stream = $isTerminal(0) ? new ReadStream(0) : new Socket(0, { writable: false }, false);
  // A paused input must not keep the program alive.
  stream.on("pause", () => $nextTick(() => stream.readableFlowing || stream.stopReading()));
  return stream;
}

//quince:method process.openStdin 0 attrs=wec
export function openStdin(): Socket {
  return process.stdin.resume();
}
