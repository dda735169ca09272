// fs.Dir, which hands out a directory's entries one by one.

import { coded } from "../errors.ts";
import { optionsOf, type Path, pathOf, textOf } from "./arguments.ts";
import { promised, withCallback } from "./deferred.ts";
import { entriesOf, listTree } from "./directories.ts";
import type { Dirent } from "./stats.ts";

//quince:export %modules%.fs.Dir attrs=wec
export class Dir {
  #path: Path;
  #entries: Dirent[] | undefined;

  constructor(entries: Dirent[], path: Path) {
    this.#path = path;
    this.#entries = entries;
  }

  get path(): Path {
    return this.#path;
  }

  #remaining(): Dirent[] {
    if (this.#entries === undefined) throw coded(Error, "ERR_DIR_CLOSED", "Directory handle was closed");
    return this.#entries;
  }

  readSync(): Dirent | null {
    return this.#remaining().shift() ?? null;
  }

  read(callback?: unknown): Promise<Dirent | null> | void {
    return callback === undefined ? promised(() => this.readSync(), []) : withCallback(() => this.readSync(), [callback]);
  }

  closeSync(): void {
    this.#remaining();
    this.#entries = undefined;
  }

  close(callback?: unknown): Promise<void> | void {
    return callback === undefined ? promised(() => this.closeSync(), []) : withCallback(() => this.closeSync(), [callback]);
  }

  async *entries(): AsyncGenerator<Dirent> {
    try {
      for (let entry; (entry = await this.read()); ) yield entry;
    } finally {
      await this.close();
    }
  }

  [Symbol.asyncIterator](): AsyncGenerator<Dirent> {
    return this.entries();
  }

  [Symbol.dispose](): void {
    this.#entries = undefined;
  }

  async [Symbol.asyncDispose](): Promise<void> {
    this.#entries = undefined;
  }
}

//quince:export %modules%.fs.opendirSync attrs=wec
export function opendirSync(directory: unknown, options?: unknown): Dir {
  const path = pathOf(directory);
  const { encoding, recursive } = optionsOf(options);
  return new Dir(recursive ? (listTree(textOf(path), true, "opendir") as Dirent[]) : entriesOf(path, encoding, "opendir"), path);
}
