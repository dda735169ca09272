// Copying files and trees.

import { invalidReturnValue, nativeCoded, coded } from "../errors.ts";
import { dirname, isAbsolute, join, resolve } from "../path/posix.ts";
import { validateBoolean, validateFunction, validateObject } from "../validate.ts";
import { bitsOf, checked, failedWith, type Path, pathOf, textOf } from "./arguments.ts";
import { COPY_EXCLUSIVE, COPY_ONLY_BY_CLONING } from "./constants.ts";
import { mkdirSync, readdirSync } from "./directories.ts";
import { ACCESSED, FIFO, identity, isDirectory, isFile, isLink, MODIFIED, SOCKET, TYPE } from "./modes.ts";
import { readlinkSync, symlinkSync, unlinkSync } from "./names.ts";

let block: Uint8Array | undefined;

function copyContents(source: number, target: number): number {
  block ??= new Uint8Array(1 << 17);
  for (;;) {
    const count = $readBytes(source, block, 0, block.length, -1);
    const written = count > 0 ? $writeBytes(target, block, 0, count, -1) : count;
    if (written <= 0) return written;
  }
}

function copyTo(source: number, to: Path, flags: number): number {
  const mode = $statFile(source, true);
  const original = identity();
  if (isDirectory(mode)) return $errorNumber("EISDIR");
  if (flags & COPY_ONLY_BY_CLONING) return $errorNumber("ENOTSUP");
  // Opening the target empties it, so it must not be the source.
  if (!(flags & COPY_EXCLUSIVE) && $statFile(to, true) >= 0 && identity() === original) return 0;
  const target = $openFile(to, $openFlags(flags & COPY_EXCLUSIVE ? "wx" : "w"), mode & 0o7777);
  if (target < 0) return target;
  const regular = isFile($statFile(target, true));
  if (regular) $changeMode(target, mode & 0o7777);
  const result = Math.min(copyContents(source, target), $closeFile(target));
  if (result < 0 && regular) $removeFile(to, false);
  return result;
}

//quince:method %modules%.fs.copyFileSync 3 attrs=wec
export function copyFileSync(src: unknown, dest: unknown, mode?: unknown): void {
  const from = pathOf(src, "src");
  const to = pathOf(dest, "dest");
  const flags = bitsOf(mode);
  const source = checked<number>($openFile(from, $openFlags("r"), 0), "copyfile", from, to);
  const result = copyTo(source, to, flags);
  $closeFile(source);
  checked(result, "copyfile", from, to);
}

interface CopyOptions {
  dereference?: boolean;
  errorOnExist?: boolean;
  filter?: (from: string, to: string) => unknown;
  force?: boolean;
  mode?: number;
  preserveTimestamps?: boolean;
  recursive?: boolean;
  verbatimSymlinks?: boolean;
}

/** A copy in progress. It yields what the filter returns, which may be a promise, and is sent the answer. */
type Copying = Generator<unknown, void, unknown>;

export function startCopy(src: unknown, dest: unknown, options: CopyOptions = {}): Copying {
  validateObject(options, "options");
  for (const name of ["dereference", "errorOnExist", "force", "preserveTimestamps", "recursive", "verbatimSymlinks"]) {
    const value = $readKey(options, name);
    if (value !== undefined) validateBoolean(value, `options.${name}`);
  }
  if (options.dereference && options.verbatimSymlinks) {
    throw coded(TypeError, "ERR_INCOMPATIBLE_OPTION_PAIR", 'Option "dereference" cannot be used in combination with option "verbatimSymlinks"');
  }
  if (options.filter !== undefined) validateFunction(options.filter, "options.filter");
  return copyEntry(textOf(pathOf(src, "src")), textOf(pathOf(dest, "dest")), options, true);
}

function refuse(code: string, message: string): never {
  throw nativeCoded(Error, `ERR_FS_${code}`, message);
}

/** Whether a path, which need not exist, lies in the directory with an identity. */
function liesWithin(path: string, directory: string): boolean {
  for (let at = resolve(path); at !== "/"; ) {
    at = dirname(at);
    if ($statFile(at, true) >= 0 && identity() === directory) return true;
  }
  return false;
}

function* copyEntry(from: string, to: string, options: CopyOptions, first: boolean): Copying {
  if (options.filter && !(yield options.filter(from, to))) return;
  const follows = !!options.dereference;
  const mode = checked<number>($statFile(from, follows), follows ? "stat" : "lstat", from);
  const original = identity();
  const accessed = $statField(ACCESSED) + $statField(ACCESSED + 1) / 1e9;
  const modified = $statField(MODIFIED) + $statField(MODIFIED + 1) / 1e9;
  const existing = $statFile(to, follows);
  if (existing >= 0) {
    if (identity() === original) refuse("CP_EINVAL", `src and dest cannot be the same ${to}`);
    if (isDirectory(mode) && !isDirectory(existing)) refuse("CP_DIR_TO_NON_DIR", `Cannot overwrite non-directory ${from} with directory ${to}`);
    if (!isDirectory(mode) && isDirectory(existing)) refuse("CP_NON_DIR_TO_DIR", `Cannot overwrite directory ${to} with non-directory ${from}`);
  } else if (!failedWith(existing, "ENOENT")) {
    checked(existing, "lstat", to);
  }
  if ((mode & TYPE) === SOCKET) refuse("CP_SOCKET", `Cannot copy a socket file: ${to}`);
  if ((mode & TYPE) === FIFO) refuse("CP_FIFO_PIPE", `Cannot copy a FIFO pipe: ${to}`);
  if (first && isDirectory(mode)) {
    if (liesWithin(to, original)) refuse("CP_EINVAL", `Cannot copy ${from}/ to a subdirectory of self ${to}`);
    if (!options.recursive) refuse("EISDIR", `Recursive option not enabled, cannot copy a directory: ${from}/`);
  }
  if (first) mkdirSync(dirname(to), { recursive: true });

  if (isDirectory(mode)) {
    if (existing < 0) mkdirSync(to);
    for (const name of readdirSync(from) as string[]) yield* copyEntry(join(from, name), join(to, name), options, false);
    if (existing < 0) checked($changeMode(to, mode & 0o7777), "chmod", to);
  } else if (isLink(mode)) {
    const target = readlinkSync(from) as string;
    if (isLink(existing)) unlinkSync(to);
    symlinkSync(options.verbatimSymlinks || isAbsolute(target) ? target : resolve(dirname(from), target), to);
  } else if (existing < 0 || options.force !== false) {
    if (existing >= 0) unlinkSync(to);
    copyFileSync(from, to, options.mode);
    if (options.preserveTimestamps) checked($changeTimes(to, true, accessed, modified), "utime", to);
  } else if (options.errorOnExist) {
    refuse("CP_EEXIST", `[cp]: EEXIST | ${to} already exists`);
  }
}

//quince:method %modules%.fs.cpSync 3 attrs=wec
export function cpSync(src: unknown, dest: unknown, options?: CopyOptions): void {
  const copying = startCopy(src, dest, options);
  for (let step = copying.next(); !step.done; step = copying.next(step.value)) {
    if (step.value instanceof Promise) throw invalidReturnValue("boolean", "filter", step.value);
  }
}

export async function finishCopy(copying: Copying): Promise<void> {
  for (let step = copying.next(); !step.done; ) step = copying.next(await step.value);
}
