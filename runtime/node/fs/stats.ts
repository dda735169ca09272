// What stat and readdir return.

import { ACCESSED, BLOCK_DEVICE, BORN, CHANGED, CHARACTER_DEVICE, DIRECTORY, FIFO, FILE, LINK, MODIFIED, SOCKET, TYPE } from "./modes.ts";

abstract class Typed {
  abstract _checkModeProperty(type: number): boolean;

  isDirectory(): boolean {
    return this._checkModeProperty(DIRECTORY);
  }
  isFile(): boolean {
    return this._checkModeProperty(FILE);
  }
  isBlockDevice(): boolean {
    return this._checkModeProperty(BLOCK_DEVICE);
  }
  isCharacterDevice(): boolean {
    return this._checkModeProperty(CHARACTER_DEVICE);
  }
  isSymbolicLink(): boolean {
    return this._checkModeProperty(LINK);
  }
  isFIFO(): boolean {
    return this._checkModeProperty(FIFO);
  }
  isSocket(): boolean {
    return this._checkModeProperty(SOCKET);
  }
}

/** Makes a Date when it is first asked for, and then keeps it as a plain property. */
function keepDate(stats: object, name: string, milliseconds: number | bigint): Date {
  const date = new Date(Math.round(Number(milliseconds)));
  $defineKey(stats, name, date);
  return date;
}

class StatsBase<N extends number | bigint> extends Typed {
  declare dev: N;
  declare mode: N;
  declare nlink: N;
  declare uid: N;
  declare gid: N;
  declare rdev: N;
  declare blksize: N;
  declare ino: N;
  declare size: N;
  declare blocks: N;
  declare atimeMs: N;
  declare mtimeMs: N;
  declare ctimeMs: N;
  declare birthtimeMs: N;

  constructor(field: (i: number) => N, milliseconds: (i: number) => N) {
    super();
    this.dev = field(0);
    this.mode = field(1);
    this.nlink = field(2);
    this.uid = field(3);
    this.gid = field(4);
    this.rdev = field(5);
    this.blksize = field(6);
    this.ino = field(7);
    this.size = field(8);
    this.blocks = field(9);
    this.atimeMs = milliseconds(ACCESSED);
    this.mtimeMs = milliseconds(MODIFIED);
    this.ctimeMs = milliseconds(CHANGED);
    this.birthtimeMs = milliseconds(BORN);
  }

  _checkModeProperty(type: number): boolean {
    return (Number(this.mode) & TYPE) === type;
  }

  get atime(): Date {
    return keepDate(this, "atime", this.atimeMs);
  }
  set atime(date: Date) {
    $defineKey(this, "atime", date);
  }
  get mtime(): Date {
    return keepDate(this, "mtime", this.mtimeMs);
  }
  set mtime(date: Date) {
    $defineKey(this, "mtime", date);
  }
  get ctime(): Date {
    return keepDate(this, "ctime", this.ctimeMs);
  }
  set ctime(date: Date) {
    $defineKey(this, "ctime", date);
  }
  get birthtime(): Date {
    return keepDate(this, "birthtime", this.birthtimeMs);
  }
  set birthtime(date: Date) {
    $defineKey(this, "birthtime", date);
  }
}

function numberField(i: number): number {
  return $statField(i);
}

function numberMilliseconds(i: number): number {
  return $statField(i) * 1e3 + $statField(i + 1) / 1e6;
}

function zero(): number {
  return 0;
}

/** The file of the last $statFile, or all zeros. */
//quince:export %modules%.fs.Stats attrs=wec
export class Stats extends StatsBase<number> {
  constructor(found?: boolean) {
    super(found === true ? numberField : zero, found === true ? numberMilliseconds : zero);
  }
}

function nanoseconds(i: number): bigint {
  return $bigStatField(i) * 1_000_000_000n + $bigStatField(i + 1);
}

export class BigIntStats extends StatsBase<bigint> {
  atimeNs = nanoseconds(ACCESSED);
  mtimeNs = nanoseconds(MODIFIED);
  ctimeNs = nanoseconds(CHANGED);
  birthtimeNs = nanoseconds(BORN);

  constructor() {
    super((i) => $bigStatField(i), (i) => nanoseconds(i) / 1_000_000n);
  }
}

export class StatFs {
  constructor(numbers: unknown[]) {
    "type bsize frsize blocks bfree bavail files ffree".split(" ").forEach((name, i) => $defineKey(this, name, numbers.at(i)));
  }
}

const entryType = Symbol("type");

/** The type bits of each of libuv's kinds of entry. */
const entryTypes = [0, FILE, DIRECTORY, LINK, FIFO, SOCKET, CHARACTER_DEVICE, BLOCK_DEVICE];

//quince:export %modules%.fs.Dirent attrs=wec
export class Dirent extends Typed {
  declare name: any;
  declare parentPath: any;

  constructor(name: unknown, kind: number, parentPath: unknown) {
    super();
    this.name = name;
    this.parentPath = parentPath;
    $setTableEntry(this, entryType, kind);
  }

  _checkModeProperty(type: number): boolean {
    return entryTypes.at($readKey(this, entryType)) === type;
  }
}

export function newDirent(name: unknown, mode: number, parentPath: unknown): Dirent {
  return new Dirent(name, Math.max(entryTypes.indexOf(mode & TYPE), 0), parentPath);
}
