// Making, listing and removing directories.

import { invalidArgValue } from "../errors.ts";
import { dirname, join, resolve } from "../path/posix.ts";
import { validateBoolean, validateObject } from "../validate.ts";
import { checked, decodedName, failedWith, modeOf, optionsOf, type Path, pathOf, textOf, wantsBytes, within } from "./arguments.ts";
import { isDirectory } from "./modes.ts";
import { rmSync } from "./names.ts";
import { type Dirent, newDirent } from "./stats.ts";

/** Makes a directory and its parents. It returns the first one made, "" if there was none to make, or an error's number. */
function makeWithParents(path: string, mode: number): string | number {
  let first: string | number = "";
  let result = $makeDirectory(path, mode);
  if (failedWith(result, "ENOENT") && path !== "" && dirname(path) !== path) {
    first = makeWithParents(dirname(path), mode);
    if (typeof first === "number") return failedWith(first, "EEXIST") ? $errorNumber("ENOTDIR") : first;
    result = $makeDirectory(path, mode);
  }
  return result === 0 ? first || path : isDirectory($statFile(path, true)) ? first : result;
}

//quince:method %modules%.fs.mkdirSync 2 attrs=wec
export function mkdirSync(directory: unknown, options?: any): string | undefined {
  const path = pathOf(directory);
  const plain = typeof options === "number" || typeof options === "string";
  const mode = plain ? modeOf(options, "mode") : modeOf(options?.mode, "options.mode", 0o777);
  const recursive = options?.recursive === undefined ? false : options.recursive;
  validateBoolean(recursive, "options.recursive");
  if (recursive) return checked<string>(makeWithParents(textOf(path), mode), "mkdir", path) || undefined;
  checked($makeDirectory(path, mode), "mkdir", path);
  return undefined;
}

//quince:method %modules%.fs.mkdtempSync 2 attrs=wec
export function mkdtempSync(prefix: unknown, options?: unknown): Path {
  const { encoding } = optionsOf(options);
  const start = textOf(pathOf(prefix, "prefix"));
  for (;;) {
    const path = start + $randomName();
    const result = $makeDirectory(path, 0o700);
    if (result === 0) return decodedName(path, encoding);
    if (!failedWith(result, "EEXIST")) checked(result, "mkdtemp", `${start}XXXXXX`);
  }
}

//quince:method %modules%.fs.mkdtempDisposableSync 2 attrs=wec
export function mkdtempDisposableSync(prefix: unknown, options?: unknown): { path: Path; remove(): void } & Disposable {
  const path = mkdtempSync(prefix, options);
  const whole = resolve(textOf(path));
  const remove = (): void => rmSync(whole, { recursive: true, force: true });
  return { path, remove, [Symbol.dispose]: remove };
}

//quince:method %modules%.fs.rmdirSync 2 attrs=wec
export function rmdirSync(directory: unknown, options?: { recursive?: unknown }): void {
  const path = pathOf(directory);
  if (options !== undefined) validateObject(options, "options");
  if (options?.recursive !== undefined) throw invalidArgValue("options.recursive", options.recursive, "is no longer supported");
  checked($removeFile(path, true), "rmdir", path);
}

/** The entries of one directory. */
export function entriesOf(path: Path, encoding: string | null | undefined, syscall: string): Dirent[] {
  const list = checked<any[]>($listDirectory(path, wantsBytes(encoding), true), syscall, path);
  const entries: Dirent[] = [];
  for (let i = 0; i < list.length; i += 2) {
    entries.push(newDirent(decodedName(list[i], encoding), list[i + 1] || $statFile(within(path, list[i]), false), path));
  }
  return entries;
}

//quince:method %modules%.fs.readdirSync 2 attrs=wec
export function readdirSync(directory: unknown, options?: unknown): (Path | Dirent)[] {
  const { encoding, recursive, withFileTypes } = optionsOf(options);
  const path = pathOf(directory);
  validateBoolean(recursive ?? false, "options.recursive");
  if (recursive) return listTree(textOf(path), withFileTypes, "scandir");
  if (withFileTypes) return entriesOf(path, encoding, "scandir");
  const names = checked<Path[]>($listDirectory(path, wantsBytes(encoding), false), "scandir", path);
  return wantsBytes(encoding) ? names.map((name) => decodedName(name, encoding)) : names;
}

/** Lists a tree level by level. Like Node it goes through links to directories. */
export function listTree(root: string, withTypes: boolean, syscall: string): (Path | Dirent)[] {
  const found: (Path | Dirent)[] = [];
  const prefixes = [""];
  for (let i = 0; i < prefixes.length; i++) {
    const directory = i === 0 ? root : join(root, prefixes[i].slice(0, -1));
    for (const entry of entriesOf(directory, undefined, syscall)) {
      found.push(withTypes ? entry : prefixes[i] + entry.name);
      if (entry.isDirectory() || (entry.isSymbolicLink() && isDirectory($statFile(within(directory, entry.name), true)))) prefixes.push(`${prefixes[i]}${entry.name}/`);
    }
  }
  return found;
}
