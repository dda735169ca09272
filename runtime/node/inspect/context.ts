// The options and the state of one inspection.

import { palette } from "./colors.ts";

export interface Options {
  showHidden: boolean;
  depth: number | null;
  colors: boolean;
  customInspect: boolean;
  showProxy: boolean;
  maxArrayLength: number;
  maxStringLength: number;
  breakLength: number;
  compact: number | boolean;
  sorted: boolean | ((a: string, b: string) => number);
  getters: boolean | "get" | "set";
  numericSeparator: boolean;
}

export type Stylize = (text: string, style: string) => string;

export interface Context extends Options {
  stylize: Stylize;
  /** The caller's options, if they have keys that only a custom inspector knows. */
  foreign: object | undefined;
  indentation: number;
  /** The level of the object that was opened last. */
  lastLevel: number;
  /** The objects being shown, outermost first. */
  ancestors: object[];
  /** The objects that contain themselves. One's label is its index plus 1. */
  cyclic: object[] | undefined;
  /** The buffer of the typed array being shown, whose bytes need not be shown again. */
  bufferOfView: unknown;
  /** The length of the text made at each level of indentation. */
  spent: number[];
}

let defaults: Options | undefined;

/** The object that programs know as inspect.defaultOptions. */
export function defaultOptions(): Options {
  return (defaults ??= {
    showHidden: false,
    depth: 2,
    colors: false,
    customInspect: true,
    showProxy: false,
    maxArrayLength: 100,
    maxStringLength: 10000,
    breakLength: 80,
    compact: 3,
    sorted: false,
    getters: false,
    numericSeparator: false,
  });
}

export function stylizeNoColor(text: string): string {
  return text;
}

export function stylizeWithColor(text: string, style: string): string {
  const name = $readKey(palette.styles, style);
  if (typeof name === "function") return name(text);
  const codes = name === undefined ? undefined : $readKey(palette.colors, name);
  return codes === undefined ? text : `\x1b[${codes[0]}m${text}\x1b[${codes[1]}m`;
}

function adopt(context: Context, key: string | symbol, value: any): boolean {
  switch (key) {
    case "showHidden": context.showHidden = value; break;
    case "depth": context.depth = value; break;
    case "colors": context.colors = value; break;
    case "customInspect": context.customInspect = value; break;
    case "showProxy": context.showProxy = value; break;
    case "maxArrayLength": context.maxArrayLength = value; break;
    case "maxStringLength": context.maxStringLength = value; break;
    case "breakLength": context.breakLength = value; break;
    case "compact": context.compact = value; break;
    case "sorted": context.sorted = value; break;
    case "getters": context.getters = value; break;
    case "numericSeparator": context.numericSeparator = value; break;
    case "stylize": context.stylize = value; break;
    default: return typeof key === "symbol";
  }
  return true;
}

function override(context: Context, options: object | null | undefined): void {
  if (!options) return;
  const keys = $shownKeys(Object(options), false);
  for (let i = 0; i < keys.length; i++) {
    if (!adopt(context, keys[i], $readKey(options, keys[i]))) context.foreign = options;
  }
}

/** The defaults, overridden by options and then by more. */
export function newContext(options?: object | null, more?: object | null): Context {
  const base = defaultOptions();
  const context: Context = {
    showHidden: base.showHidden,
    depth: base.depth,
    colors: base.colors,
    customInspect: base.customInspect,
    showProxy: base.showProxy,
    maxArrayLength: base.maxArrayLength,
    maxStringLength: base.maxStringLength,
    breakLength: base.breakLength,
    compact: base.compact,
    sorted: base.sorted,
    getters: base.getters,
    numericSeparator: base.numericSeparator,
    stylize: stylizeNoColor,
    foreign: undefined,
    indentation: 0,
    lastLevel: 0,
    ancestors: [],
    cyclic: undefined,
    bufferOfView: undefined,
    spent: [],
  };
  override(context, options);
  override(context, more);
  if (context.colors) context.stylize = stylizeWithColor;
  context.maxArrayLength ??= Infinity;
  context.maxStringLength ??= Infinity;
  return context;
}

/** The options that a custom inspector is given. */
export function publicOptions(context: Context): object {
  const { stylize, showHidden, depth, colors, customInspect, showProxy, maxArrayLength, maxStringLength } = context;
  const { breakLength, compact, sorted, getters, numericSeparator, foreign } = context;
  const options = {
    stylize, showHidden, depth, colors, customInspect, showProxy, maxArrayLength, maxStringLength,
    breakLength, compact, sorted, getters, numericSeparator,
  };
  for (const key of foreign === undefined ? [] : $shownKeys(foreign, false)) {
    if ($slotFlags(options, key) === 0) $defineKey(options, key, $readKey(foreign, key));
  }
  return options;
}

export function isTooDeep(context: Context, level: number): boolean {
  return context.depth !== null && level > context.depth;
}

export function plural(count: number, noun: string): string {
  return `${count} ${noun}${count > 1 ? "s" : ""}`;
}
