// process.emitWarning, and the listener that prints warnings.

import { invalidArgType } from "../node/errors.ts";
import { validateString } from "../node/validate.ts";
import { prepareListeners } from "./listeners.ts";

type Warning = Error & { code?: string; detail?: string };

//quince:method process.emitWarning 4 attrs=wec
export function emitWarning(given: string | Warning, type?: any, code?: any, origin?: any): void {
  let detail: unknown;
  if (type !== null && typeof type === "object" && !Array.isArray(type)) {
    ({ code, detail, ctor: origin } = type);
    type = type.type || "Warning";
  } else if (typeof type === "function") {
    origin = type;
    type = code = undefined;
  }
  if (type !== undefined) validateString(type, "type");
  if (typeof code === "function") {
    origin = code;
    code = undefined;
  } else if (code !== undefined) {
    validateString(code, "code");
  }
  if (typeof given !== "string" && !(given instanceof Error)) throw invalidArgType("warning", ["Error", "string"], given);
  const warning: Warning = typeof given === "string" ? new Error(given) : given;
  if (typeof given === "string") {
    warning.name = type || "Warning";
    if (code !== undefined) warning.code = code;
    if (typeof detail === "string") warning.detail = detail;
    if (origin) (Error as any).captureStackTrace(warning, origin);
  }
  if (warning.name === "DeprecationWarning" && process.noDeprecation) return;
  prepareListeners();
  $nextTick(() => {
    if (warning.name === "DeprecationWarning" && process.throwDeprecation) throw warning;
    process.emit("warning", warning);
  });
}

let hinted: boolean | undefined;

export function printWarning(warning: Warning): void {
  if (!(warning instanceof Error) || process.env.NODE_NO_WARNINGS === "1") return;
  const deprecation = warning.name === "DeprecationWarning";
  const traced = process.traceProcessWarnings || (deprecation && process.traceDeprecation);
  let text = `(node:${process.pid}) ${warning.code ? `[${warning.code}] ` : ""}${traced ? warning.stack : warning.toString()}\n`;
  if (typeof warning.detail === "string") text += `${warning.detail}\n`;
  if (!traced && !hinted) text += `(Use \`node --trace-${deprecation ? "deprecation" : "warnings"} ...\` to show where the warning was created)\n`;
  hinted = true;
  process.stderr.write(text);
}
