// node:fs/promises.

import { iterateEvents } from "../events/waiting.ts";
import { isIterable } from "../stream/status.ts";
import { checkAborted, optionsOf } from "./arguments.ts";
import { appendFileSync, openSync, readFileSync, truncateSync, writeFileSync } from "./contents.ts";
import { copyFileSync, finishCopy, startCopy } from "./copy.ts";
import { abortable, promised, WHOLE_FILE } from "./deferred.ts";
import { opendirSync } from "./dir.ts";
import { mkdirSync, mkdtempDisposableSync, mkdtempSync, readdirSync, rmdirSync } from "./directories.ts";
import { globSync } from "./glob.ts";
import { FileHandle } from "./handle.ts";
import { accessSync, chmodSync, chownSync, lchownSync, lstatSync, lutimesSync, statfsSync, statSync, utimesSync } from "./metadata.ts";
import { linkSync, nativeRealpathSync, readlinkSync, renameSync, rmSync, symlinkSync, unlinkSync } from "./names.ts";
import { watch as watchWithEvents } from "./watch.ts";

//quince:object %modules%.fs/promises
//quince:alias %modules%.fs.promises %modules%.fs/promises attrs=wec

//quince:method %modules%.fs/promises.access 1 attrs=wec
export function access(...args: unknown[]): Promise<unknown> {
  return promised(accessSync, args);
}

//quince:method %modules%.fs/promises.chmod 2 attrs=wec
export function chmod(...args: unknown[]): Promise<unknown> {
  return promised(chmodSync, args);
}

//quince:method %modules%.fs/promises.chown 3 attrs=wec
export function chown(...args: unknown[]): Promise<unknown> {
  return promised(chownSync, args);
}

//quince:method %modules%.fs/promises.lchown 3 attrs=wec
export function lchown(...args: unknown[]): Promise<unknown> {
  return promised(lchownSync, args);
}

//quince:method %modules%.fs/promises.utimes 3 attrs=wec
export function utimes(...args: unknown[]): Promise<unknown> {
  return promised(utimesSync, args);
}

//quince:method %modules%.fs/promises.lutimes 3 attrs=wec
export function lutimes(...args: unknown[]): Promise<unknown> {
  return promised(lutimesSync, args);
}

//quince:method %modules%.fs/promises.stat 1 attrs=wec
export function stat(...args: unknown[]): Promise<unknown> {
  return promised(statSync, args);
}

//quince:method %modules%.fs/promises.lstat 1 attrs=wec
export function lstat(...args: unknown[]): Promise<unknown> {
  return promised(lstatSync, args);
}

//quince:method %modules%.fs/promises.statfs 1 attrs=wec
export function statfs(...args: unknown[]): Promise<unknown> {
  return promised(statfsSync, args);
}

//quince:method %modules%.fs/promises.truncate 1 attrs=wec
export function truncate(...args: unknown[]): Promise<unknown> {
  return promised(truncateSync, args);
}

//quince:method %modules%.fs/promises.rename 2 attrs=wec
export function rename(...args: unknown[]): Promise<unknown> {
  return promised(renameSync, args);
}

//quince:method %modules%.fs/promises.link 2 attrs=wec
export function link(...args: unknown[]): Promise<unknown> {
  return promised(linkSync, args);
}

//quince:method %modules%.fs/promises.symlink 3 attrs=wec
export function symlink(...args: unknown[]): Promise<unknown> {
  return promised(symlinkSync, args);
}

//quince:method %modules%.fs/promises.readlink 2 attrs=wec
export function readlink(...args: unknown[]): Promise<unknown> {
  return promised(readlinkSync, args);
}

//quince:method %modules%.fs/promises.unlink 1 attrs=wec
export function unlink(...args: unknown[]): Promise<unknown> {
  return promised(unlinkSync, args);
}

//quince:method %modules%.fs/promises.rm 2 attrs=wec
export function rm(...args: unknown[]): Promise<unknown> {
  return promised(rmSync, args);
}

//quince:method %modules%.fs/promises.mkdir 2 attrs=wec
export function mkdir(...args: unknown[]): Promise<unknown> {
  return promised(mkdirSync, args);
}

//quince:method %modules%.fs/promises.mkdtemp 2 attrs=wec
export function mkdtemp(...args: unknown[]): Promise<unknown> {
  return promised(mkdtempSync, args);
}

//quince:method %modules%.fs/promises.readdir 2 attrs=wec
export function readdir(...args: unknown[]): Promise<unknown> {
  return promised(readdirSync, args);
}

//quince:method %modules%.fs/promises.rmdir 2 attrs=wec
export function rmdir(...args: unknown[]): Promise<unknown> {
  return promised(rmdirSync, args);
}

//quince:method %modules%.fs/promises.opendir 2 attrs=wec
export function opendir(...args: unknown[]): Promise<unknown> {
  return promised(opendirSync, args);
}

//quince:method %modules%.fs/promises.copyFile 3 attrs=wec
export function copyFile(...args: unknown[]): Promise<unknown> {
  return promised(copyFileSync, args);
}

//quince:method %modules%.fs/promises.realpath 2 attrs=wec
export function realpath(...args: unknown[]): Promise<unknown> {
  return promised(nativeRealpathSync, args);
}

//quince:method %modules%.fs/promises.open 3 attrs=wec
export function open(...args: unknown[]): Promise<FileHandle> {
  return promised(() => new FileHandle(openSync(args[0], args[1], args[2])), []);
}

/** A path, or the descriptor of a FileHandle. */
function fileOf(file: any): unknown {
  return typeof file === "object" && typeof file?.fd === "number" ? file.fd : file;
}

//quince:method %modules%.fs/promises.readFile 2 attrs=wec
export function readFile(file: unknown, options?: unknown): Promise<unknown> {
  return promised(abortable(readFileSync), [fileOf(file), options], WHOLE_FILE + 1);
}

/** Data may also be a stream, or any other iterable of chunks. */
async function writeChunks(file: unknown, chunks: AsyncIterable<unknown>, given: unknown, flag: string): Promise<void> {
  const options = optionsOf(given);
  checkAborted(options);
  const fd = typeof file === "number" ? file : openSync(file, options.flag || flag, options.mode);
  try {
    for await (const chunk of chunks) await promised(abortable(writeFileSync), [fd, chunk, options]);
  } finally {
    if (fd !== file) $closeFile(fd);
  }
}

function isChunked(data: any): data is AsyncIterable<unknown> {
  return typeof data === "object" && data !== null && !ArrayBuffer.isView(data) && isIterable(data);
}

//quince:method %modules%.fs/promises.writeFile 3 attrs=wec
export function writeFile(file: unknown, data: unknown, options?: unknown): Promise<void> {
  return isChunked(data) ? writeChunks(fileOf(file), data, options, "w") : promised(abortable(writeFileSync), [fileOf(file), data, options], WHOLE_FILE);
}

//quince:method %modules%.fs/promises.appendFile 3 attrs=wec
export function appendFile(file: unknown, data: unknown, options?: unknown): Promise<void> {
  return isChunked(data) ? writeChunks(fileOf(file), data, options, "a") : promised(abortable(appendFileSync), [fileOf(file), data, options], WHOLE_FILE);
}

//quince:method %modules%.fs/promises.cp 3 attrs=wec
export async function cp(src: unknown, dest: unknown, options?: object): Promise<void> {
  await finishCopy(await promised(startCopy, [src, dest, options]));
}

//quince:method %modules%.fs/promises.mkdtempDisposable 2 attrs=wec
export async function mkdtempDisposable(...args: unknown[]): Promise<object> {
  const made = await promised(mkdtempDisposableSync, args);
  const remove = (): Promise<void> => promised(made.remove, []);
  return { path: made.path, remove, [Symbol.asyncDispose]: remove };
}

//quince:method %modules%.fs/promises.glob 2 attrs=wec
export async function* glob(...args: unknown[]): AsyncGenerator<unknown> {
  yield* await promised(globSync, args);
}

//quince:method %modules%.fs/promises.watch 1 attrs=wec
export async function* watch(path: unknown, given?: unknown): AsyncGenerator<unknown> {
  const options = optionsOf(given);
  const watcher = watchWithEvents(path, options);
  try {
    yield* iterateEvents(watcher, "change", { signal: options.signal }, (args) => ({ __proto__: null, eventType: args[0], filename: args[1] }));
  } finally {
    watcher.close();
  }
}
