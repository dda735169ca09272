// The FileHandle of node:fs/promises.

import { EventEmitter } from "../events/emitter.ts";
import { createInterface } from "../readline/readline.ts";
import { read } from "./callbacks.ts";
import { closeSync, fdatasyncSync, fsyncSync, ftruncateSync, readvSync, writeSync, writevSync } from "./contents.ts";
import { promised } from "./deferred.ts";
import { fchmodSync, fchownSync, fstatSync, futimesSync } from "./metadata.ts";
import { readFile, writeFile } from "./promises.ts";
import { createReadStream, createWriteStream } from "./streams.ts";

export class FileHandle extends EventEmitter {
  #fd: number;

  constructor(fd: number) {
    super();
    this.#fd = fd;
  }

  get fd(): number {
    return this.#fd;
  }

  /** The descriptor, for a system call that needs it open. */
  #open(syscall: string): number {
    if (this.#fd >= 0) return this.#fd;
    const error: any = new Error("file closed");
    error.code = "EBADF";
    error.syscall = syscall;
    throw error;
  }

  #run<T>(syscall: string, operation: (fd: number, ...args: any[]) => T, args: unknown[]): Promise<T> {
    return promised(() => operation(this.#open(syscall), ...args), []);
  }

  chmod(...args: unknown[]): Promise<void> {
    return this.#run("fchmod", fchmodSync, args);
  }
  chown(...args: unknown[]): Promise<void> {
    return this.#run("fchown", fchownSync, args);
  }
  datasync(): Promise<void> {
    return this.#run("fdatasync", fdatasyncSync, []);
  }
  sync(): Promise<void> {
    return this.#run("fsync", fsyncSync, []);
  }
  stat(...args: unknown[]): Promise<unknown> {
    return this.#run("fstat", fstatSync, args);
  }
  truncate(...args: unknown[]): Promise<void> {
    return this.#run("ftruncate", ftruncateSync, args);
  }
  utimes(...args: unknown[]): Promise<void> {
    return this.#run("futimes", futimesSync, args);
  }

  read(...args: unknown[]): Promise<object> {
    return new Promise((resolve, reject) => {
      const done = (error: unknown, bytesRead: number, buffer: unknown): void => (error ? reject(error) : resolve({ __proto__: null, bytesRead, buffer }));
      read(this.#open("read"), ...args, done);
    });
  }

  async readv(buffers: unknown, position?: unknown): Promise<object> {
    return { __proto__: null, bytesRead: await this.#run("readv", readvSync, [buffers, position]), buffers };
  }

  async write(buffer: unknown, ...args: unknown[]): Promise<object> {
    return { __proto__: null, bytesWritten: await this.#run("write", writeSync, [buffer, ...args]), buffer };
  }

  async writev(buffers: unknown, position?: unknown): Promise<object> {
    return { __proto__: null, bytesWritten: await this.#run("writev", writevSync, [buffers, position]), buffers };
  }

  async readFile(options?: unknown): Promise<unknown> {
    return readFile(this.#open("readFile"), options);
  }

  async writeFile(data: unknown, options?: unknown): Promise<void> {
    return writeFile(this.#open("writeFile"), data, options);
  }

  appendFile(data: unknown, options?: unknown): Promise<void> {
    return this.writeFile(data, options);
  }

  createReadStream(options?: object): unknown {
    return createReadStream(undefined, { ...options, fd: this });
  }

  createWriteStream(options?: object): unknown {
    return createWriteStream(undefined, { ...options, fd: this });
  }

  readLines(options?: object): unknown {
    return createInterface({ input: this.createReadStream(options), crlfDelay: Infinity });
  }

  close(): Promise<void> {
    const fd = this.#fd;
    if (fd < 0) return Promise.resolve();
    this.#fd = -1;
    this.emit("close");
    return promised(closeSync, [fd]);
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }
}
