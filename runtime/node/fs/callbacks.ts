// The functions of node:fs that take a callback.

import { Buffer } from "../buffer/buffer.ts";
import { promisifiedAs } from "../promisified.ts";
import { validateFunction } from "../validate.ts";
import { descriptorOf } from "./arguments.ts";
import { appendFileSync, closeSync, fdatasyncSync, fsyncSync, ftruncateSync, openSync, readFileSync, readRange, readSync, readvSync, truncateSync, writeFileSync, writeSync, writevSync } from "./contents.ts";
import { copyFileSync, finishCopy, startCopy } from "./copy.ts";
import { abortable, type Callback, callBack, takeCallback, whenReadable, WHOLE_FILE, withCallback } from "./deferred.ts";
import { opendirSync } from "./dir.ts";
import { mkdirSync, mkdtempSync, readdirSync, rmdirSync } from "./directories.ts";
import { globSync } from "./glob.ts";
import { accessSync, chmodSync, chownSync, existsSync, fchmodSync, fchownSync, fstatSync, futimesSync, lchownSync, lstatSync, lutimesSync, statfsSync, statSync, utimesSync } from "./metadata.ts";
import { linkSync, nativeRealpathSync, readlinkSync, realpathSync, renameSync, rmSync, symlinkSync, unlinkSync } from "./names.ts";

//quince:method %modules%.fs.access 3 attrs=wec
export function access(...args: unknown[]): void {
  withCallback(accessSync, args);
}

//quince:method %modules%.fs.chmod 3 attrs=wec
export function chmod(...args: unknown[]): void {
  withCallback(chmodSync, args);
}

//quince:method %modules%.fs.fchmod 3 attrs=wec
export function fchmod(...args: unknown[]): void {
  withCallback(fchmodSync, args);
}

//quince:method %modules%.fs.chown 4 attrs=wec
export function chown(...args: unknown[]): void {
  withCallback(chownSync, args);
}

//quince:method %modules%.fs.lchown 4 attrs=wec
export function lchown(...args: unknown[]): void {
  withCallback(lchownSync, args);
}

//quince:method %modules%.fs.fchown 4 attrs=wec
export function fchown(...args: unknown[]): void {
  withCallback(fchownSync, args);
}

//quince:method %modules%.fs.utimes 4 attrs=wec
export function utimes(...args: unknown[]): void {
  withCallback(utimesSync, args);
}

//quince:method %modules%.fs.lutimes 4 attrs=wec
export function lutimes(...args: unknown[]): void {
  withCallback(lutimesSync, args);
}

//quince:method %modules%.fs.futimes 4 attrs=wec
export function futimes(...args: unknown[]): void {
  withCallback(futimesSync, args);
}

//quince:method %modules%.fs.stat 1 attrs=wec
export function stat(...args: unknown[]): void {
  withCallback(statSync, args);
}

//quince:method %modules%.fs.lstat 1 attrs=wec
export function lstat(...args: unknown[]): void {
  withCallback(lstatSync, args);
}

//quince:method %modules%.fs.fstat 1 attrs=wec
export function fstat(...args: unknown[]): void {
  withCallback(fstatSync, args);
}

//quince:method %modules%.fs.statfs 1 attrs=wec
export function statfs(...args: unknown[]): void {
  withCallback(statfsSync, args);
}

//quince:method %modules%.fs.open 4 attrs=wec
export function open(...args: unknown[]): void {
  withCallback(openSync, args);
}

//quince:method %modules%.fs.truncate 3 attrs=wec
export function truncate(...args: unknown[]): void {
  withCallback(truncateSync, args);
}

//quince:method %modules%.fs.ftruncate 1 attrs=wec
export function ftruncate(...args: unknown[]): void {
  withCallback(ftruncateSync, args);
}

//quince:method %modules%.fs.fsync 2 attrs=wec
export function fsync(...args: unknown[]): void {
  withCallback(fsyncSync, args);
}

//quince:method %modules%.fs.fdatasync 2 attrs=wec
export function fdatasync(...args: unknown[]): void {
  withCallback(fdatasyncSync, args);
}

//quince:method %modules%.fs.rename 3 attrs=wec
export function rename(...args: unknown[]): void {
  withCallback(renameSync, args);
}

//quince:method %modules%.fs.link 3 attrs=wec
export function link(...args: unknown[]): void {
  withCallback(linkSync, args);
}

//quince:method %modules%.fs.symlink 4 attrs=wec
export function symlink(...args: unknown[]): void {
  withCallback(symlinkSync, args);
}

//quince:method %modules%.fs.readlink 3 attrs=wec
export function readlink(...args: unknown[]): void {
  withCallback(readlinkSync, args);
}

//quince:method %modules%.fs.realpath 3 attrs=wec
export function realpath(...args: unknown[]): void {
  withCallback(realpathSync, args);
}

//quince:method %modules%.fs.unlink 2 attrs=wec
export function unlink(...args: unknown[]): void {
  withCallback(unlinkSync, args);
}

//quince:method %modules%.fs.rm 3 attrs=wec
export function rm(...args: unknown[]): void {
  withCallback(rmSync, args);
}

//quince:method %modules%.fs.mkdir 3 attrs=wec
export function mkdir(...args: unknown[]): void {
  withCallback(mkdirSync, args);
}

//quince:method %modules%.fs.mkdtemp 3 attrs=wec
export function mkdtemp(...args: unknown[]): void {
  withCallback(mkdtempSync, args);
}

//quince:method %modules%.fs.readdir 3 attrs=wec
export function readdir(...args: unknown[]): void {
  withCallback(readdirSync, args);
}

//quince:method %modules%.fs.rmdir 3 attrs=wec
export function rmdir(...args: unknown[]): void {
  withCallback(rmdirSync, args);
}

//quince:method %modules%.fs.opendir 3 attrs=wec
export function opendir(...args: unknown[]): void {
  withCallback(opendirSync, args);
}

//quince:method %modules%.fs.copyFile 4 attrs=wec
export function copyFile(...args: unknown[]): void {
  withCallback(copyFileSync, args);
}

//quince:method %modules%.fs.glob 3 attrs=wec
export function glob(...args: unknown[]): void {
  withCallback(globSync, args);
}

//quince:method %modules%.fs.realpath.native 3 attrs=wec name=""
export function nativeRealpath(...args: unknown[]): void {
  withCallback(nativeRealpathSync, args);
}

function throwIfFailed(error: unknown): void {
  if (error) throw error;
}

//quince:method %modules%.fs.close 1 attrs=wec
export function close(fd: unknown, callback: unknown = throwIfFailed): void {
  withCallback(closeSync, [fd, callback]);
}

//quince:method %modules%.fs.readFile 3 attrs=wec
export function readFile(...args: unknown[]): void {
  const callback = takeCallback(args);
  whenReadable(args[0], () => callBack(() => abortable(readFileSync)(...args), callback, WHOLE_FILE + 1));
}

//quince:method %modules%.fs.writeFile 4 attrs=wec
export function writeFile(...args: unknown[]): void {
  withCallback(abortable(writeFileSync), args, WHOLE_FILE);
}

//quince:method %modules%.fs.appendFile 4 attrs=wec
export function appendFile(...args: unknown[]): void {
  withCallback(abortable(appendFileSync), args, WHOLE_FILE);
}

//quince:method %modules%.fs.cp 4 attrs=wec
export function cp(...args: any[]): void {
  const callback = takeCallback(args);
  finishCopy(startCopy(args[0], args[1], args[2])).then(
    () => $later(() => callback(null)),
    (error) => $later(() => callback(error)),
  );
}

function transfer(operation: () => number, data: unknown, callback: Callback): void {
  callBack(operation, (error, count = 0) => callback(error, count, data));
}

/** Gives a function the form that util.promisify makes of it: one whose result names the count and the data. */
function namingResults<F extends (...args: any[]) => void>(f: F, name: (count: number, data: unknown) => object): F {
  const promisified = (...args: unknown[]): Promise<object> =>
    new Promise((resolve, reject) => f(...args, (error: unknown, count: number, data: unknown) => (error ? reject(error) : resolve(name(count, data)))));
  return promisifiedAs(f, promisified);
}

export function read(fd: unknown, ...args: any[]): void {
  descriptorOf(fd);
  const callback = takeCallback(args);
  if (args.length <= 1 && !ArrayBuffer.isView(args[0])) args.unshift(args[0]?.buffer ?? Buffer.alloc(16384));
  const [offset, length, position] = readRange(args[0], args[1], args[2], args[3]);
  const start = (): void => transfer(() => readSync(fd, args[0], offset, length, position), args[0], callback);
  if (position >= 0 || length === 0) start();
  else whenReadable(fd, start);
}

//quince:lazy %modules%.fs.read attrs=wec
export function exposedRead(): unknown {
  return namingResults(read, (bytesRead, buffer) => ({ bytesRead, buffer }));
}

export function write(fd: unknown, data: unknown, ...args: unknown[]): void {
  const callback = takeCallback(args);
  transfer(() => writeSync(fd, data, args[0], args[1], args[2]), data, callback);
}

//quince:lazy %modules%.fs.write attrs=wec
export function exposedWrite(): unknown {
  return namingResults(write, (bytesWritten, buffer) => ({ bytesWritten, buffer }));
}

export function readv(fd: unknown, views: ArrayBufferView[], ...args: unknown[]): void {
  const callback = takeCallback(args);
  transfer(() => readvSync(fd, views, args[0]), views, callback);
}

//quince:lazy %modules%.fs.readv attrs=wec
export function exposedReadv(): unknown {
  return namingResults(readv, (bytesRead, buffers) => ({ bytesRead, buffers }));
}

export function writev(fd: unknown, views: ArrayBufferView[], ...args: unknown[]): void {
  const callback = takeCallback(args);
  transfer(() => writevSync(fd, views, args[0]), views, callback);
}

//quince:lazy %modules%.fs.writev attrs=wec
export function exposedWritev(): unknown {
  return namingResults(writev, (bytesWritten, buffers) => ({ bytesWritten, buffers }));
}

function exists(path: unknown, callback: (found: boolean) => void): void {
  validateFunction(callback, "cb");
  const found = existsSync(path);
  $later(() => callback(found));
}

//quince:lazy %modules%.fs.exists attrs=wec
export function exposedExists(): unknown {
  return promisifiedAs(exists, (path: unknown) => new Promise((resolve) => exists(path, resolve)));
}
