// util.format: a text with % specifiers, followed by whatever arguments they leave over.

import { defaultOptions, newContext } from "./context.ts";
import { bigIntText, numberText } from "./primitives.ts";
import { inspectWith, show } from "./show.ts";

type Options = object | undefined;

/** Whether the program, rather than the language, says how an object becomes a string. */
function hasOwnText(value: any): boolean {
  while ($sortOf(value) === "proxy") value = $proxyTarget(value);
  if (value === null) return false;
  const hasToString = typeof value.toString === "function";
  const hasToPrimitive = typeof $readKey(value, Symbol.toPrimitive) === "function";
  for (let holder = value; holder !== null; holder = Object.getPrototypeOf(holder)) {
    if ((hasToString && $slotFlags(holder, "toString") !== 0) || (hasToPrimitive && $slotFlags(holder, Symbol.toPrimitive) !== 0)) {
      return holder === value || !$isLanguageClass($ownData(holder, "constructor")?.name);
    }
  }
  return false;
}

function asNumeric(value: number | bigint, options: Options): string {
  const separate = (options === undefined ? defaultOptions() : newContext(options)).numericSeparator;
  return typeof value === "bigint" ? bigIntText(value, separate) : numberText(value, separate);
}

function asString(value: unknown, options: Options): string {
  if (typeof value === "number" || typeof value === "bigint") return asNumeric(value, options);
  if (typeof value !== "object" || value === null || hasOwnText(value)) return String(value);
  return show(newContext(options, { depth: 0, colors: false, compact: 3 }), value, 0);
}

function asJSON(value: unknown): string {
  try {
    return `${$plainJSON(value)}`;
  } catch (error) {
    if (error instanceof TypeError && error.message.startsWith("Converting circular structure")) return "[Circular]";
    throw error;
  }
}

function convert(specifier: string, value: any, options: Options): string {
  switch (specifier) {
    case "s": return typeof value === "string" ? value : asString(value, options);
    case "j": return asJSON(value);
    case "O": return inspectWith(value, options);
    case "o": return show(newContext(options, { showHidden: true, showProxy: true, depth: 4 }), value, 0);
    case "c": return "";
  }
  if (typeof value === "symbol") return "NaN";
  if (specifier === "f") return asNumeric(Number.parseFloat(value), options);
  if (typeof value === "bigint") return asNumeric(value, options);
  return asNumeric(specifier === "d" ? Number(value) : Number.parseInt(value), options);
}

export function formatList(options: Options, args: unknown[]): string {
  const first = args[0];
  let text = "";
  let used = 0;
  if (typeof first === "string") {
    if (args.length === 1) return first;
    let copied = 0;
    used = 1;
    for (let at = first.indexOf("%"); at >= 0 && at + 1 < first.length; at = first.indexOf("%", at + 2)) {
      const specifier = first.charAt(at + 1);
      if (specifier === "%") text += first.slice(copied, at + 1);
      else if (used < args.length && "sdifjoOc".includes(specifier)) text += first.slice(copied, at) + convert(specifier, args[used++], options);
      else continue;
      copied = at + 2;
    }
    text += first.slice(copied);
  }
  for (; used < args.length; used++) {
    const value = args[used];
    if (used > 0) text += " ";
    text += typeof value === "string" ? value : inspectWith(value, options);
  }
  return text;
}

//quince:method %formatLine% 2
export function formatLine(args: unknown[], colors: boolean): string {
  return formatList(colors ? { colors } : undefined, args);
}
