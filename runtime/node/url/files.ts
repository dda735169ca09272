// From paths to file URLs and back.

import { coded, invalidArgType } from "../errors.ts";
import { resolve } from "../path/posix.ts";
import { validateString } from "../validate.ts";
import { filePathSet } from "./sets.ts";
import { URL } from "./url.ts";

function isURL(value: any): value is URL {
  return Boolean(value?.href && value.protocol && value.auth === undefined && value.path === undefined);
}

/** The path of a URL object. It spares whoever takes only those the parser. */
export function pathOfURL(url: Pick<URL, "protocol" | "hostname" | "pathname">): string {
  if (url.protocol !== "file:") throw coded(TypeError, "ERR_INVALID_URL_SCHEME", "The URL must be of scheme file");
  if (url.hostname !== "") throw coded(TypeError, "ERR_INVALID_FILE_URL_HOST", `File URL host must be "localhost" or empty on ${$builtin("process").platform}`);
  const path = url.pathname;
  if (path.includes("%2f") || path.includes("%2F")) throw coded(TypeError, "ERR_INVALID_FILE_URL_PATH", "File URL path must not include encoded / characters");
  return decodeURIComponent(path);
}

//quince:method %modules%.url.fileURLToPath 1 attrs=wec
export function fileURLToPath(url: unknown): string {
  if (typeof url === "string") return pathOfURL(new URL(url));
  if (!isURL(url)) throw invalidArgType("path", ["string", "URL"], url);
  return pathOfURL(url);
}

//quince:method %modules%.url.pathToFileURL 1 attrs=wec
export function pathToFileURL(path: string): URL {
  validateString(path, "path");
  const absolute = resolve(path);
  return new URL(`file://${$percentEncode(absolute, filePathSet)}${path.endsWith("/") && absolute !== "/" ? "/" : ""}`);
}
