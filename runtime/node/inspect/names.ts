// What an object is called: its class and its tag.

import { type Context, isTooDeep, newContext, publicOptions } from "./context.ts";
import { showProperty, asMember } from "./properties.ts";
import { show } from "./show.ts";

export function isInstance(value: unknown, Class: any): boolean {
  try {
    return value instanceof Class;
  } catch {
    return false;
  }
}

/** The name of a class whose prototype is gone, as far as the object's slots tell. */
export function internalName(value: object): string {
  switch ($sortOf(value)) {
    case "array": return "Array";
    case "function": return "Function";
    case "fault": return "Error";
    case "a map": return "Map";
    case "a set": return "Set";
    case "date": return "Date";
    default: return $typedName(value) ?? "Object";
  }
}

/** The first object, from value up its prototypes, whose own constructor made value. */
export function classHolder(value: object): object | null {
  for (let holder = value; holder !== null; holder = Object.getPrototypeOf(holder)) {
    const Class = $ownData(holder, "constructor");
    if (typeof Class === "function" && Class.name !== "" && isInstance(value, Class)) return holder;
  }
  return null;
}

/** Returns null for an object without a prototype. */
export function className(context: Context, value: object, level: number): string | null {
  const prototype = Object.getPrototypeOf(value);
  if (prototype === null) return null;
  if (prototype === Object.prototype && $slotFlags(value, "constructor") === 0) return "Object";
  const holder = classHolder(value);
  if (holder !== null) return String($ownData(holder, "constructor").name);
  if (isTooDeep(context, level)) return `${internalName(value)} <Complex prototype>`;
  const inherited = className(context, prototype, level + 1) ??
    show(newContext(publicOptions(context), { customInspect: false, depth: -1 }), prototype, 0);
  return `${internalName(value)} <${inherited}>`;
}

/** The properties, other than methods, of up to three prototypes that the program made. */
export function showInherited(context: Context, value: object, level: number): string[] {
  const entries: string[] = [];
  let previous: (string | symbol)[] = [];
  let holder = value;
  context.ancestors.push(value);
  for (let count = 0; count < 3 && (holder = Object.getPrototypeOf(holder)) !== null; count++) {
    if ($isLanguageClass($ownData(holder, "constructor")?.name) || holder === $builtin("%TypedArray%.prototype")) break;
    const keys = $shownKeys(holder, true);
    for (let i = 0; i < keys.length; i++) {
      const key = keys[i];
      if (key === "constructor" || $slotFlags(value, key) !== 0 || previous.includes(key) || typeof $ownData(holder, key) === "function") continue;
      const entry = showProperty(context, holder, key, level, asMember, value);
      entries.push(context.colors ? `\x1b[2m${entry}\x1b[22m` : entry);
    }
    previous = previous.concat(keys);
  }
  context.ancestors.pop();
  return entries;
}

/** The Symbol.toStringTag, unless it is going to be listed among the properties. */
export function tagOf(context: Context, value: any): string {
  let tag: unknown;
  try {
    tag = $readKey(value, Symbol.toStringTag);
  } catch {
    return "";
  }
  if (typeof tag !== "string") return "";
  return $slotFlags(value, Symbol.toStringTag) & (context.showHidden ? 1 : 2) ? "" : tag;
}

function isWordOf(name: string, word: string): boolean {
  const at = name.indexOf(word);
  const next = name.charAt(at + word.length);
  return at >= 0 && (next === "" || next !== next.toLowerCase());
}

/** As `Cache(2) [Map]`. The fallback stands for a class that is null. */
export function title(name: string | null, tag: string, fallback: string, size = ""): string {
  if (name === null) return `[${fallback}${size}: null prototype]${tag === "" || tag === fallback ? "" : ` [${tag}]`}`;
  return tag === "" || isWordOf(name, tag) ? name + size : `${name}${size} [${tag}]`;
}

function tagSuffix(name: string | null, tag: string): string {
  return tag === "" || tag === name ? "" : ` [${tag}]`;
}

export function functionTitle(context: Context, f: Function, name: string | null, tag: string): string {
  const sort = $functionSort(f);
  if (sort === "class") {
    const own = ($slotFlags(f, "name") !== 0 && f.name) || "(anonymous)";
    const parent = name === null ? "[null prototype]" : Object.getPrototypeOf(f).name;
    const kind = name === "Function" || name === null ? "" : ` [${name}]`;
    return `[class ${own}${kind}${tagSuffix(name, tag)}${parent ? ` extends ${parent}` : ""}]`;
  }
  const own: unknown = f.name;
  const label = own === "" ? " (anonymous)" : `: ${typeof own === "string" ? own : show(context, own, NaN)}`;
  return `[${sort}${name === null ? " (null prototype)" : ""}${label}]${name === sort || name === null ? "" : ` ${name}`}${tagSuffix(name, tag)}`;
}

export function boxedTitle(primitive: unknown, text: string, name: string | null, tag: string): string {
  const type = typeof primitive;
  const sort = type === "bigint" ? "BigInt" : type.charAt(0).toUpperCase() + type.slice(1);
  return `[${sort}${name === sort ? "" : ` (${name ?? "null prototype"})`}: ${text}]${tagSuffix(name, tag)}`;
}
