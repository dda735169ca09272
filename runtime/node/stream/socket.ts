// A stream over a descriptor that the event loop can wait for: standard input, or a pipe to a child.

import { Duplex } from "./duplex.ts";
import type { Done, StreamOptions } from "./stream.ts";

const block = new Uint8Array(1 << 16);

export class Socket extends Duplex {
  declare fd: number;
  bytesRead = 0;
  bytesWritten = 0;
  #owned: boolean;
  #keepsAlive = true;
  #reading = false;

  /** A descriptor that is owned must be set not to block, and is closed with the stream. */
  constructor(fd: number, options: StreamOptions, owned: boolean) {
    super(options);
    this.fd = fd;
    this.#owned = owned;
  }

  _read(): void {
    if (this.#reading) return;
    this.#reading = true;
    this.#listen();
  }

  #listen(): this {
    if (this.#reading) $watch(this.fd, false, () => this.#receive(), this.#keepsAlive);
    return this;
  }

  #receive(): void {
    const count = $transferReady(this.fd, block, 0, false);
    if (count < 0 && $errorName(count) === "EAGAIN") return;
    // A child that leaves its input unread resets the connection.
    if (count < 0 && $errorName(count) !== "ECONNRESET") return void this.destroy($briefSystemError(count, "read"));
    if (count > 0) this.bytesRead += count;
    if (!this.push(count > 0 ? $copyToBuffer(block, 0, count) : null) && !this._readableState.reading) this.stopReading();
    if (count <= 0) this.read(0);
  }

  /** Leaves the descriptor alone until the stream is next read. */
  stopReading(): void {
    if (this.#reading) $unwatch(this.fd, false);
    this.#reading = this._readableState.reading = false;
  }

  _write(chunk: Uint8Array, _encoding: string, done: Done): void {
    let offset = 0;
    const send = (): void => {
      const count = $transferReady(this.fd, chunk, offset, true);
      const failed = count < 0 && $errorName(count) !== "EAGAIN";
      offset += Math.max(count, 0);
      if (!failed && offset < chunk.length) return $watch(this.fd, true, send, this.#keepsAlive);
      $unwatch(this.fd, true);
      this.bytesWritten += offset;
      done(failed ? $briefSystemError(count, "write") : undefined);
    };
    send();
  }

  _final(done: Done): void {
    $endWriting(this.fd);
    done();
  }

  _destroy(error: unknown, done: Done): void {
    this.stopReading();
    $unwatch(this.fd, true);
    if (this.#owned) $closeFile(this.fd);
    $later(() => done(error));
  }

  ref(): this {
    this.#keepsAlive = true;
    return this.#listen();
  }

  unref(): this {
    this.#keepsAlive = false;
    return this.#listen();
  }
}
