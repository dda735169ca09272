// URLSearchParams.

import { coded } from "../errors.ts";
import { custom } from "../inspect/symbol.ts";
import { validateFunction } from "../validate.ts";
import { configurable, publish, requireArguments, withDepth, writable } from "../web/interfaces.ts";
import { formSet } from "./sets.ts";

type Pair = [name: string, value: string];

function wellFormed(value: unknown): string {
  return `${value}`.toWellFormed();
}

function parseForm(text: string): Pair[] {
  const pairs: Pair[] = [];
  for (let start = 0, end = 0; start < text.length; start = end + 1) {
    end = $firstOf(text, "&", start);
    const sign = $firstOf(text, "=&", start);
    if (end > start) pairs.push([$percentDecode(text.slice(start, sign), true), $percentDecode(text.slice(sign + 1, end), true)]);
  }
  return pairs;
}

function pairOf(item: any): Pair {
  const isList = (typeof item === "object" || typeof item === "function") && typeof (item && $readKey(item, Symbol.iterator)) === "function";
  const pair = isList ? Array.from(item, wellFormed) : [];
  if (pair.length !== 2) throw coded(TypeError, "ERR_INVALID_TUPLE", "Each query pair must be an iterable [name, value] tuple");
  return pair as Pair;
}

function pairsOf(init: any): Pair[] {
  if (init === undefined) return [];
  if ((typeof init !== "object" && typeof init !== "function") || init === null) {
    const text = wellFormed(init);
    return parseForm(text.startsWith("?") ? text.slice(1) : text);
  }
  const iterate = $readKey(init, Symbol.iterator);
  if (iterate === undefined || iterate === null) return $shownKeys(init, false).map((key) => [wellFormed(key), wellFormed($readKey(init, key))]);
  if (typeof iterate !== "function") throw coded(TypeError, "ERR_ARG_NOT_ITERABLE", "Query pairs must be iterable");
  return Array.from(init, pairOf);
}

function nestedOptions(depth: number | null, options: object): object {
  return withDepth(options, depth === null ? null : depth - 1);
}

let listOf: (parameters: URLSearchParams) => Pair[];

/** Gives parameters the pairs of a URL's query, and a function to call whenever they change. */
export let attach: (parameters: URLSearchParams, query: string, onChange: () => void) => void;

class Cursor {
  #parameters: URLSearchParams;
  #pick: (pair: Pair) => unknown;
  #next = 0;

  constructor(parameters: URLSearchParams, pick: (pair: Pair) => unknown) {
    this.#parameters = parameters;
    this.#pick = pick;
  }

  next(): IteratorResult<unknown> {
    const pairs = listOf(this.#parameters);
    return this.#next < pairs.length ? { value: this.#pick(pairs[this.#next++ | 0]), done: false } : { value: undefined, done: true };
  }

  [custom](depth: number, options: any, inspect: Function): string {
    if (depth < 0) return options.stylize("[Object]", "special");
    const items = listOf(this.#parameters).slice(this.#next).map(this.#pick);
    const shown = items.map((item) => inspect(item, nestedOptions(depth, options)));
    const isLong = inspect(items, nestedOptions(depth, options)).includes("\n");
    return `URLSearchParams Iterator {${isLong ? `\n  ${shown.join(",\n  ")}` : ` ${shown.join(", ")}`} }`;
  }
}

//quince:export URLSearchParams
//quince:export %modules%.url.URLSearchParams attrs=wec
export class URLSearchParams {
  #pairs: Pair[];
  #onChange: (() => void) | undefined;

  static {
    listOf = (parameters) => parameters.#pairs;
    attach = (parameters, query, onChange) => {
      parameters.#pairs = parseForm(query);
      parameters.#onChange = onChange;
    };
  }

  constructor(init: unknown = undefined) {
    this.#pairs = pairsOf(init);
  }

  get size(): number {
    return this.#pairs.length;
  }

  append(name: unknown, value: unknown): void {
    requireArguments(arguments.length, "name", "value");
    this.#pairs.push([wellFormed(name), wellFormed(value)]);
    this.#onChange?.();
  }

  delete(name: unknown, value: unknown = undefined): void {
    requireArguments(arguments.length, "name");
    const key = wellFormed(name);
    const text = value === undefined ? undefined : wellFormed(value);
    this.#pairs = this.#pairs.filter((pair) => pair[0] !== key || (text !== undefined && pair[1] !== text));
    this.#onChange?.();
  }

  get(name: unknown): string | null {
    requireArguments(arguments.length, "name");
    const key = wellFormed(name);
    return this.#pairs.find((pair) => pair[0] === key)?.[1] ?? null;
  }

  getAll(name: unknown): string[] {
    requireArguments(arguments.length, "name");
    const key = wellFormed(name);
    return this.#pairs.filter((pair) => pair[0] === key).map((pair) => pair[1]);
  }

  has(name: unknown, value: unknown = undefined): boolean {
    requireArguments(arguments.length, "name");
    const key = wellFormed(name);
    const text = value === undefined ? undefined : wellFormed(value);
    return this.#pairs.some((pair) => pair[0] === key && (text === undefined || pair[1] === text));
  }

  set(name: unknown, value: unknown): void {
    requireArguments(arguments.length, "name", "value");
    const added: Pair = [wellFormed(name), wellFormed(value)];
    const first = this.#pairs.findIndex((pair) => pair[0] === added[0]);
    if (first < 0) {
      this.#pairs.push(added);
    } else {
      this.#pairs[first | 0] = added;
      this.#pairs = this.#pairs.filter((pair) => pair === added || pair[0] !== added[0]);
    }
    this.#onChange?.();
  }

  sort(): void {
    this.#pairs.sort((a, b) => (a[0] < b[0] ? -1 : a[0] > b[0] ? 1 : 0));
    this.#onChange?.();
  }

  entries(): Cursor {
    return new Cursor(this, (pair) => [pair[0], pair[1]]);
  }

  forEach(visit: Function, receiver: unknown = undefined): void {
    validateFunction(visit, "callback");
    for (let i = 0; i < this.#pairs.length; i++) $call(visit, receiver, this.#pairs[i][1], this.#pairs[i][0], this);
  }

  keys(): Cursor {
    return new Cursor(this, (pair) => pair[0]);
  }

  values(): Cursor {
    return new Cursor(this, (pair) => pair[1]);
  }

  toString(): string {
    return this.#pairs.map((pair) => `${$percentEncode(pair[0], formSet)}=${$percentEncode(pair[1], formSet)}`).join("&");
  }

  [custom](depth: number, options: any, inspect: Function): string {
    if (depth < 0) return options.stylize("[Object]", "special");
    const inner = nestedOptions(depth, options);
    const entries = this.#pairs.map((pair) => `${inspect(pair[0], inner)} => ${inspect(pair[1], inner)}`);
    const line = entries.join(", ");
    const body = $stripControls(line).length > options.breakLength ? `\n  ${entries.join(",\n  ")} ` : line === "" ? "" : ` ${line} `;
    return `${this.constructor.name} {${body}}`;
  }
}

publish(URLSearchParams, "URLSearchParams");
$defineWith(URLSearchParams.prototype, Symbol.iterator, URLSearchParams.prototype.entries, writable | configurable);
publish(Cursor, "URLSearchParams Iterator");
delete Object.setPrototypeOf(Cursor.prototype, $builtin("%IteratorPrototype%")).constructor;
