// Links, and moving and removing files.

import { validateBoolean, validateObject, validateOneOf } from "../validate.ts";
import { checked, decodedName, failedWith, optionsOf, type Path, pathOf, refusal, textOf, wantsBytes, within } from "./arguments.ts";
import { isDirectory } from "./modes.ts";

//quince:method %modules%.fs.renameSync 2 attrs=wec
export function renameSync(oldPath: unknown, newPath: unknown): void {
  const from = pathOf(oldPath, "oldPath");
  const to = pathOf(newPath, "newPath");
  checked($renameFile(from, to), "rename", from, to);
}

//quince:method %modules%.fs.linkSync 2 attrs=wec
export function linkSync(existingPath: unknown, newPath: unknown): void {
  const from = pathOf(existingPath, "existingPath");
  const to = pathOf(newPath, "newPath");
  checked($linkFile(from, to, false), "link", from, to);
}

//quince:method %modules%.fs.symlinkSync 3 attrs=wec
export function symlinkSync(target: unknown, path: unknown, type?: unknown): void {
  validateOneOf(type, "type", ["dir", "file", "junction", null, undefined]);
  const from = pathOf(target, "target");
  const to = pathOf(path);
  checked($linkFile(from, to, true), "symlink", from, to);
}

//quince:method %modules%.fs.readlinkSync 2 attrs=wec
export function readlinkSync(link: unknown, options?: unknown): Path {
  const { encoding } = optionsOf(options);
  const path = pathOf(link);
  return decodedName(checked($readLink(path, wantsBytes(encoding)), "readlink", path), encoding);
}

function absolute(path: Path): Path {
  return textOf(path).startsWith("/") ? path : within(process.cwd(), path);
}

/** Its errors name the first part of the path that is missing, where the native one's name all of it. */
//quince:method %modules%.fs.realpathSync 2 attrs=wec
export function realpathSync(file: unknown, options?: unknown): Path {
  const { encoding } = optionsOf(options);
  const real = $realPath(absolute(pathOf(typeof file === "object" && file !== null ? file : `${file}`)), wantsBytes(encoding));
  if (typeof real === "number") checked(real, failedWith(real, "ELOOP") ? "stat" : "lstat", $unresolvedPath());
  return decodedName(real as Path, encoding);
}

//quince:method %modules%.fs.realpathSync.native 2 attrs=wec name=""
export function nativeRealpathSync(file: unknown, options?: unknown): Path {
  const { encoding } = optionsOf(options);
  const path = pathOf(file);
  return decodedName(checked(path.length === 0 ? $errorNumber("ENOENT") : $realPath(absolute(path), wantsBytes(encoding)), "realpath", path), encoding);
}

//quince:method %modules%.fs.unlinkSync 1 attrs=wec
export function unlinkSync(file: unknown): void {
  const path = pathOf(file);
  checked($removeFile(path, false), "unlink", path);
}

/** Removes a file, or a directory with all that is in it. What has gone meanwhile is no error. */
function removeTree(path: Path, mode: number): void {
  if (isDirectory(mode)) {
    const entries = $listDirectory(path, false, true);
    if (failedWith(entries, "ENOENT")) return;
    let list = checked<any[]>(entries, "scandir", path);
    // A name that is not UTF-8 can be reached only by its bytes.
    if (list.some((name) => typeof name === "string" && name.includes("\ufffd"))) list = checked($listDirectory(path, true, true), "scandir", path);
    for (let i = 0; i < list.length; i += 2) {
      const child = within(path, list[i]);
      removeTree(child, list[i + 1] || $statFile(child, false));
    }
  }
  const result = $removeFile(path, isDirectory(mode));
  if (!failedWith(result, "ENOENT")) checked(result, isDirectory(mode) ? "rmdir" : "unlink", path);
}

//quince:method %modules%.fs.rmSync 2 attrs=wec
export function rmSync(file: unknown, options: { force?: unknown; recursive?: unknown } = {}): void {
  const path = pathOf(file);
  validateObject(options, "options");
  const { force = false, recursive = false } = options;
  validateBoolean(recursive, "options.recursive");
  validateBoolean(force, "options.force");
  const mode = $statFile(path, false);
  if (force && (failedWith(mode, "ENOENT") || failedWith(mode, "ENOTDIR"))) return;
  if (isDirectory(checked(mode, "lstat", path)) && !recursive) {
    throw refusal("ERR_FS_EISDIR", "Path is a directory", "EISDIR", "rm", "is a directory", textOf(path));
  }
  removeTree(path, mode);
}
