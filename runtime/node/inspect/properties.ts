// The text of one property.

import type { Context } from "./context.ts";
import { showPrimitive } from "./primitives.ts";
import { show } from "./show.ts";

// The bits of $slotFlags.
const enumerable = 2;
const getter = 4;
const setter = 8;
const accessor = 16;

// Where a property stands.
export const asMember = 0;
export const asElement = 1;
export const afterElements = 2;

export function showNested(context: Context, value: unknown, level: number, step = 2): string {
  context.indentation += step;
  const text = show(context, value, level);
  context.indentation -= step;
  return text;
}

function showAccessor(context: Context, holder: object, key: PropertyKey, flags: number, level: number, receiver: object): string {
  const { stylize, getters, indentation } = context;
  if (!(flags & getter)) return flags & setter ? stylize("[Setter]", "special") : stylize("undefined", "undefined");
  const label = flags & setter ? "Getter/Setter" : "Getter";
  if (getters !== true && getters !== (flags & setter ? "set" : "get")) return stylize(`[${label}]`, "special");
  const opening = stylize(`[${label}:`, "special");
  const closing = stylize("]", "special");
  context.indentation += 2;
  try {
    const value = $readFor(holder, key, receiver);
    if (typeof value === "object" && value !== null) return `${stylize(`[${label}]`, "special")} ${show(context, value, level)}`;
    return `${opening} ${typeof value === "function" ? show(context, value, level) : showPrimitive(context, value)}${closing}`;
  } catch (error) {
    context.indentation = indentation + 2;
    return `${opening} <Inspection threw (${show(context, error, level)})>${closing}`;
  } finally {
    context.indentation = indentation;
  }
}

function showKey(context: Context, key: string | symbol): string {
  if (typeof key === "symbol") return context.stylize($escapeText(String(key)), "symbol");
  if (!$isBareKey(key)) return context.stylize($quoteText(key), "string");
  return key === "__proto__" ? "['__proto__']" : context.stylize(key, "name");
}

export function showProperty(context: Context, holder: object, key: PropertyKey, level: number, place: number, receiver = holder): string {
  const flags = $slotFlags(holder, key) || enumerable;
  let gap = " ";
  let text: string;
  if (flags & accessor) {
    text = showAccessor(context, holder, key, flags, level, receiver);
  } else if (context.compact === true && place === asMember) {
    text = showNested(context, $readKey(holder, key), level, 3);
    if (context.breakLength < $displayWidth(text, context.colors)) gap = `\n${" ".repeat(context.indentation + 3)}`;
  } else {
    text = showNested(context, $readKey(holder, key), level);
  }
  if (place === asElement) return text;
  const name = showKey(context, key as string | symbol);
  return flags & enumerable ? `${name}:${gap}${text}` : `[${name}]:${gap}${text}`;
}

/** An export of a module, which may be in its dead zone. */
export function showExport(context: Context, namespace: object, key: string | symbol, level: number): string {
  try {
    $readKey(namespace, key);
  } catch {
    return `${showKey(context, key)}: ${context.stylize("<uninitialized>", "special")}`;
  }
  return showProperty(context, namespace, key, level, asMember);
}

/** Something that a getter of the class gives, as `[byteLength]: 8`. */
export function showTrait(context: Context, name: string, value: unknown, level: number): string {
  return `${context.stylize(`[${name}]`, "string")}: ${showNested(context, value, level)}`;
}
