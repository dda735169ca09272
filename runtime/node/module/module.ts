// node:module. Modules are resolved and loaded at compile time, so little is left of it. The compiler
// turns createRequire(import.meta.url) into a module's own require; any other gives only built-in modules.

import { getBuiltinModule } from "../../process/control.ts";
import { coded, invalidArgValue, nativeCoded } from "../errors.ts";
import { validateString } from "../validate.ts";

//quince:alias %modules%.module %Module%
//quince:alias %Module%.Module %Module% attrs=wec

//quince:constructor %Module% 0 name="Module"
export function construct(id = ""): object {
  return Object.assign($newThis(new.target ?? $builtin("%Module%")), { id, exports: {}, filename: null, loaded: false, children: [] });
}

/** Node's list, since programs use it to tell built-in modules from packages. */
//quince:lazy %Module%.builtinModules attrs=wec
export function builtinModules(): string[] {
  return (
    "_http_agent _http_client _http_common _http_incoming _http_outgoing _http_server _tls_common _tls_wrap assert assert/strict async_hooks " +
    "buffer child_process cluster console constants crypto dgram diagnostics_channel dns dns/promises domain events fs fs/promises http http2 " +
    "https inspector inspector/promises module net os path path/posix path/win32 perf_hooks process punycode querystring readline " +
    "readline/promises repl stream stream/consumers stream/promises stream/web string_decoder sys timers timers/promises tls trace_events tty " +
    "url util util/types v8 vm wasi worker_threads zlib node:ffi node:sea node:sqlite node:test node:test/reporters"
  ).split(" ");
}

let known: string[] | undefined;

//quince:method %Module%.isBuiltin 1 attrs=wec
export function isBuiltin(name: unknown): boolean {
  return (known ??= builtinModules()).some((module) => name === module || (!module.includes(":") && name === `node:${module}`));
}

//quince:method %Module%.createRequire 1 attrs=wec
export function createRequire(origin: any): (id: string) => unknown {
  const location = origin?.href ?? origin;
  if (typeof location !== "string" || !(location.startsWith("/") || location.startsWith("file:"))) {
    throw invalidArgValue("filename", origin, "must be a file URL object, file URL string, or absolute path string");
  }
  const resolve = (id: string): string => {
    validateString(id, "id");
    if (isBuiltin(id)) return id;
    throw nativeCoded(Error, "MODULE_NOT_FOUND", `Cannot find module '${id}'\nA compiled program finds files only through require or createRequire(import.meta.url)`);
  };
  const require = (id: string): unknown => {
    const module = getBuiltinModule(resolve(id));
    if (module === undefined) throw coded(Error, "ERR_UNKNOWN_BUILTIN_MODULE", `The built-in module '${id}' is not supported`);
    return module;
  };
  return Object.assign(require, { resolve, cache: {}, extensions: {} });
}

/** The program is compiled already, so Node's cache of compiled code counts as switched off. */
//quince:method %Module%.enableCompileCache 1 attrs=wec
export function enableCompileCache(): object {
  return { status: 3 };
}

/** Traces already point into the sources, so there are no source maps, and no cache. */
//quince:method %Module%.findSourceMap 1 attrs=wec
//quince:method %Module%.getCompileCacheDir 0 attrs=wec
//quince:method %Module%.flushCompileCache 0 attrs=wec
//quince:method process.setSourceMapsEnabled 1 attrs=wec
export function findNothing(): undefined {
  return undefined;
}
