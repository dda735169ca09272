// Shows any value. An object is first outlined (what stands before its entries, and which keys it has)
// and then, unless it lies too deep, its entries are shown and arranged.

import { inspect } from "../util/inspect.ts";
import { showArray, showBuffer, showCollection, showPromise, showTyped, showView } from "./contents.ts";
import { type Context, isTooDeep, newContext, publicOptions, stylizeNoColor } from "./context.ts";
import { errorTitle, isError } from "./errors.ts";
import { arrange } from "./lines.ts";
import { boxedTitle, className, functionTitle, internalName, showInherited, tagOf, title } from "./names.ts";
import { showPrimitive } from "./primitives.ts";
import { afterElements, asMember, showExport, showNested, showProperty } from "./properties.ts";
import { custom } from "./symbol.ts";

interface Outline {
  /** The text of the object itself, as `[Function: f]`. Only such an object may go without brackets. */
  base: string;
  /** The style of a base that stands alone. */
  style: string;
  /** What stands before the opening bracket. */
  label: string;
  isList: boolean;
  /** Whether there are entries other than properties. */
  hasContents: boolean;
}

function outlineOf(context: Context, value: any, sort: Sort, name: string | null, tag: string, keys: PropertyKey[]): Outline {
  const outline = { base: "", style: "", label: "", isList: false, hasContents: false };
  const isIterable = sort !== "plain" && (name === null || $readKey(value, Symbol.iterator) !== undefined);
  if (isIterable && (sort === "array" || sort === "typed")) {
    const length = sort === "array" ? value.length : $typedCount(value);
    if (sort === "typed" || name !== "Array" || tag !== "") outline.label = title(name, tag, $typedName(value) ?? "Array", `(${length})`);
    outline.isList = true;
    outline.hasContents = length > 0 || (sort === "typed" && context.showHidden);
  } else if (isIterable && (sort === "a map" || sort === "a set")) {
    const size = $countEntries(value);
    outline.label = title(name, tag, sort === "a map" ? "Map" : "Set", `(${size})`);
    outline.hasContents = size > 0;
  } else if (isIterable && $iteratedClass(value) !== undefined) {
    const usual = `${$iteratedClass(value)} Iterator`;
    const own = $yieldsPairs(value) ? `${$iteratedClass(value)} Entries` : usual;
    outline.label = tag === usual || tag === "" ? `[${own}]` : `[${tag}] [${own}]`;
    outline.hasContents = true;
  } else if (sort === "function") {
    outline.base = functionTitle(context, value, name, tag);
    outline.style = "special";
  } else if (name === "Object") {
    outline.label = sort === "arguments" ? "[Arguments]" : tag === "" ? "" : title(name, tag, name);
  } else if (sort === "regexp") {
    outline.base = labelled(title(name, tag, "RegExp"), "RegExp", context.stylize($regExpText(value), "regexp"));
  } else if (sort === "date") {
    const isValid = !Number.isNaN(Date.prototype.getTime.call(value));
    outline.base = labelled(title(name, tag, "Date"), "Date", isValid ? Date.prototype.toISOString.call(value) : "Invalid Date");
    outline.style = "date";
  } else if (isError(value)) {
    outline.base = errorTitle(context, value, name, tag, keys);
  } else if (sort === "boxed") {
    const primitive = $unboxed(value);
    outline.base = boxedTitle(primitive, showPrimitive(uncolored(context), primitive), name, tag);
    outline.style = typeof primitive;
  } else {
    const fallback = slottedClass(sort);
    outline.label = title(name, tag, fallback ?? internalName(value));
    outline.hasContents = fallback !== undefined && sort !== "namespace";
  }
  return outline;
}

function uncolored(context: Context): Context {
  const copy = newContext(publicOptions(context), { colors: false, stylize: stylizeNoColor });
  copy.indentation = context.indentation;
  return copy;
}

function labelled(label: string, usual: string, text: string): string {
  return label === usual ? text : `${label} ${text}`;
}

function slottedClass(sort: Sort): string | undefined {
  switch (sort) {
    case "array buffer": return "ArrayBuffer";
    case "view": return "DataView";
    case "promise": return "Promise";
    case "weak map": return "WeakMap";
    case "weak set": return "WeakSet";
    case "namespace": return "Module";
    default: return undefined;
  }
}

function showContents(context: Context, value: any, sort: Sort, level: number): string[] {
  switch (sort) {
    case "array": return showArray(context, value, level);
    case "typed": return showTyped(context, value, level);
    case "a map": return showCollection(context, value, "arrow", level);
    case "a set": return showCollection(context, value, "single", level);
    case "array buffer": return showBuffer(context, value, level);
    case "view": return showView(context, value, level);
    case "promise": return showPromise(context, value, level);
    case "weak map":
    case "weak set":
      if (!context.showHidden) return [context.stylize("<items unknown>", "special")];
      return showCollection(context, value, sort === "weak map" ? "arrow" : "single", level, !context.sorted);
    default: return showCollection(context, value, $yieldsPairs(value) ? "bracket" : "single", level);
  }
}

/** As `[Object]`, for an object whose entries are left out. */
function abbreviate(value: object, name: string | null, tag: string): string {
  return name === null ? title(name, tag, internalName(value)) : `[${title(name, tag, "")}]`;
}

function sortEntries(context: Context, entries: string[], start: number): string[] {
  const sorted = entries.splice(start).sort(typeof context.sorted === "function" ? context.sorted : undefined);
  return entries.concat(sorted);
}

/** Once this much text has been made at one indentation, objects are no longer opened. */
const mostSpent = 2 ** 27;

function spend(context: Context, length: number): void {
  const { spent } = context;
  const at = context.indentation | 0;
  while (spent.length <= at) spent.push(0);
  spent[at] += length;
  if (spent[at] > mostSpent) context.depth = -1;
}

/** About where Node runs out of stack. Indentation makes the text grow with the square of the depth. */
const deepest = 2000;

function interrupted(context: Context, name: string | null, tag: string): string {
  return context.stylize(`[${title(name, tag, "Object")}: Inspection interrupted prematurely. Maximum call stack size exceeded.]`, "special");
}

function showObject(context: Context, value: any, level: number): string {
  const sort = $sortOf(value);
  const name = className(context, value, level);
  const inherited = context.showHidden && name !== null && !isTooDeep(context, level) ? showInherited(context, value, level) : undefined;
  const tag = tagOf(context, value);
  const keys = $shownKeys(value, context.showHidden);
  const outline = outlineOf(context, value, sort, name, tag, keys);
  const { label, isList } = outline;
  let { base } = outline;
  let open = isList ? "[" : "{";
  const close = isList ? "]" : "}";
  if (label !== "") open = `${label} ${open}`;
  if (keys.length === 0 && !outline.hasContents && !inherited?.length && sort !== "namespace") {
    return base === "" ? open + close : outline.style === "" ? base : context.stylize(base, outline.style);
  }
  if (isTooDeep(context, level)) return sort === "regexp" ? base : context.stylize(abbreviate(value, name, tag), "special");

  const { indentation, ancestors } = context;
  if (ancestors.length >= deepest) return interrupted(context, name, tag);
  const depth = ancestors.push(value) - 1;
  context.lastLevel = ++level;
  let entries: string[];
  try {
    entries = outline.hasContents ? showContents(context, value, sort, level) : [];
    for (let i = 0; i < keys.length; i++) {
      entries.push(sort === "namespace" ? showExport(context, value, keys[i], level) : showProperty(context, value, keys[i], level, isList ? afterElements : asMember));
    }
  } catch (error) {
    if (!(error instanceof RangeError) || error.message !== "Maximum call stack size exceeded") throw error;
    context.indentation = indentation;
    ancestors.length = depth;
    return interrupted(context, name, tag);
  }
  ancestors.pop();
  if (inherited !== undefined) entries = entries.concat(inherited);

  if (context.cyclic?.includes(value)) {
    const reference = context.stylize(`<ref *${context.cyclic.indexOf(value) + 1}>`, "special");
    if (context.compact === true) open = `${reference} ${open}`;
    else base = base === "" ? reference : `${reference} ${base}`;
  }
  if (context.sorted) entries = sortEntries(context, entries, isList ? entries.length - keys.length : 0);
  const text = arrange(context, entries, base, open, close, level, isList ? value : undefined);
  spend(context, text.length);
  return text;
}

function showProxyParts(context: Context, proxy: object, level: number): string {
  if (isTooDeep(context, level)) return context.stylize("Proxy [Array]", "special");
  const parts = [showNested(context, $proxyTarget(proxy), level + 1), showNested(context, $proxyHandler(proxy), level + 1)];
  return arrange(context, parts, "", "Proxy [", "]", level + 1);
}

/** What an object's own inspector makes of it, or undefined if it has none or declines. */
function showCustom(context: Context, value: any, receiver: object, level: number): string | undefined {
  const inspector = $readKey(value, custom);
  if (typeof inspector !== "function" || inspector === inspect || $ownData(value, "constructor")?.prototype === value) return undefined;
  const result = $call(inspector, receiver, context.depth === null ? null : context.depth - level, publicOptions(context), inspect);
  if (result === receiver) return undefined;
  return typeof result === "string" ? $indentLines(result, context.indentation) : show(context, result, level);
}

function showCycle(context: Context, value: object): string {
  const cyclic = (context.cyclic ??= []);
  if (!cyclic.includes(value)) cyclic.push(value);
  return context.stylize(`[Circular *${cyclic.indexOf(value) + 1}]`, "special");
}

export function show(context: Context, value: any, level: number): string {
  if ((typeof value !== "object" && typeof value !== "function") || value === null) return showPrimitive(context, value);
  let target = $isEnvironment(value) ? $proxyTarget(value) : value;
  let proxies = 0;
  for (; $sortOf(target) === "proxy" && $proxyTarget(target) !== null; proxies++) {
    if (context.showProxy) return showProxyParts(context, value, level);
    target = $proxyTarget(target);
  }
  let text: string | undefined;
  if ($sortOf(target) === "proxy") {
    text = context.stylize("<Revoked Proxy>", "special");
  } else {
    if (context.customInspect && (text = showCustom(context, target, value, level)) !== undefined) return text;
    if (context.ancestors.includes(target)) return showCycle(context, target);
    text = showObject(context, target, level);
  }
  for (; proxies > 0; proxies--) text = context.stylize("Proxy(", "special") + text + context.stylize(")", "special");
  return text;
}

/** util.inspect, for the runtime's own use. */
export function inspectWith(value: unknown, options?: object | null): string {
  return show(newContext(options), value, 0);
}

//quince:method %describeThrown% 1
export function describeThrown(value: unknown): string {
  return inspectWith(value, { colors: $hasColors(2), customInspect: false, depth: 5 });
}
