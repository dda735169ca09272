// Reading and changing what the system knows about a file.

import { validateInteger } from "../validate.ts";
import { bitsOf, checked, descriptorOf, failedWith, modeOf, type Path, pathOf, secondsOf } from "./arguments.ts";
import { BigIntStats, StatFs, Stats } from "./stats.ts";

interface StatOptions {
  bigint?: boolean;
  throwIfNoEntry?: boolean;
}

function named(file: Path | number): Path | undefined {
  return typeof file === "number" ? undefined : file;
}

function status(syscall: string, file: Path | number, options?: StatOptions): Stats | BigIntStats | undefined {
  const result = $statFile(file, syscall !== "lstat");
  if (result < 0 && options?.throwIfNoEntry === false && (failedWith(result, "ENOENT") || failedWith(result, "ENOTDIR"))) return undefined;
  checked(result, syscall, named(file));
  return options?.bigint ? new BigIntStats() : new Stats(true);
}

//quince:method %modules%.fs.statSync 1 attrs=wec
export function statSync(path: unknown, options?: StatOptions): Stats | BigIntStats | undefined {
  return status("stat", pathOf(path), options);
}

//quince:method %modules%.fs.lstatSync 1 attrs=wec
export function lstatSync(path: unknown, options?: StatOptions): Stats | BigIntStats | undefined {
  return status("lstat", pathOf(path), options);
}

//quince:method %modules%.fs.fstatSync 1 attrs=wec
export function fstatSync(fd: unknown, options?: StatOptions): Stats | BigIntStats | undefined {
  return status("fstat", descriptorOf(fd), options);
}

//quince:method %modules%.fs.statfsSync 1 attrs=wec
export function statfsSync(file: unknown, options?: StatOptions): StatFs {
  const path = pathOf(file);
  const numbers = checked<number[]>($statVolume(path), "statfs", path);
  return new StatFs(options?.bigint ? numbers.map((n) => BigInt(n)) : numbers);
}

//quince:method %modules%.fs.accessSync 2 attrs=wec
export function accessSync(file: unknown, mode?: unknown): void {
  const path = pathOf(file);
  checked($accessFile(path, bitsOf(mode)), "access", path);
}

//quince:method %modules%.fs.existsSync 1 attrs=wec
export function existsSync(path: unknown): boolean {
  try {
    return $accessFile(pathOf(path), 0) === 0;
  } catch {
    return false;
  }
}

//quince:method %modules%.fs.chmodSync 2 attrs=wec
export function chmodSync(file: unknown, mode: unknown): void {
  const path = pathOf(file);
  checked($changeMode(path, modeOf(mode, "mode")), "chmod", path);
}

//quince:method %modules%.fs.fchmodSync 2 attrs=wec
export function fchmodSync(fd: unknown, mode: unknown): void {
  checked($changeMode(descriptorOf(fd), modeOf(mode, "mode")), "fchmod");
}

function changeOwner(syscall: string, file: Path | number, uid: unknown, gid: unknown): void {
  validateInteger(uid, "uid", -1, 2 ** 32 - 1);
  validateInteger(gid, "gid", -1, 2 ** 32 - 1);
  checked($changeOwner(file, syscall !== "lchown", uid, gid), syscall, named(file));
}

//quince:method %modules%.fs.chownSync 3 attrs=wec
export function chownSync(path: unknown, uid: unknown, gid: unknown): void {
  changeOwner("chown", pathOf(path), uid, gid);
}

//quince:method %modules%.fs.lchownSync 3 attrs=wec
export function lchownSync(path: unknown, uid: unknown, gid: unknown): void {
  changeOwner("lchown", pathOf(path), uid, gid);
}

//quince:method %modules%.fs.fchownSync 3 attrs=wec
export function fchownSync(fd: unknown, uid: unknown, gid: unknown): void {
  changeOwner("fchown", descriptorOf(fd), uid, gid);
}

function changeTimes(syscall: string, file: Path | number, accessed: number, modified: number): void {
  const result = Number.isFinite(accessed + modified) ? $changeTimes(file, syscall !== "lutime", accessed, modified) : $errorNumber("EINVAL");
  checked(result, syscall, named(file));
}

//quince:method %modules%.fs.utimesSync 3 attrs=wec
export function utimesSync(path: unknown, atime: unknown, mtime: unknown): void {
  changeTimes("utime", pathOf(path), secondsOf(atime), secondsOf(mtime));
}

//quince:method %modules%.fs.lutimesSync 3 attrs=wec
export function lutimesSync(path: unknown, atime: unknown, mtime: unknown): void {
  changeTimes("lutime", pathOf(path), secondsOf(atime), secondsOf(mtime));
}

//quince:method %modules%.fs.futimesSync 3 attrs=wec
export function futimesSync(fd: unknown, atime: unknown, mtime: unknown): void {
  changeTimes("futime", descriptorOf(fd), secondsOf(atime, "atime"), secondsOf(mtime, "mtime"));
}
