// The URL class.

import { nativeCoded } from "../errors.ts";
import { custom } from "../inspect/symbol.ts";
import { publish, requireArguments, showAs } from "../web/interfaces.ts";
import { attach, URLSearchParams } from "./parameters.ts";
import * as parser from "./parser.ts";
import { fragmentSet, userSet } from "./sets.ts";

/** Programs resolve many references against one base. */
let lastBase: { text: string; parts: parser.Parts | undefined } = { text: "", parts: undefined };

function tryParse(input: unknown, base: unknown): parser.Parts | undefined {
  const text = `${input}`;
  if (base === undefined) return parser.parseURL(text);
  const baseText = `${base}`;
  if (baseText !== lastBase.text) lastBase = { text: baseText, parts: parser.parseURL(baseText) };
  return lastBase.parts && parser.parseURL(text, lastBase.parts);
}

function parse(input: unknown, base?: unknown): parser.Parts {
  const parts = tryParse(input, base);
  if (parts !== undefined) return parts;
  const error = nativeCoded(TypeError, "ERR_INVALID_URL", "Invalid URL");
  error.input = `${input}`;
  if (base !== undefined) error.base = `${base}`;
  throw error;
}

function originOf(url: parser.Parts): string {
  const inner = url.scheme === "blob" ? parser.parseURL(url.path) : undefined;
  if (inner?.scheme === "http" || inner?.scheme === "https") return originOf(inner);
  return parser.defaultPort(url.scheme) ? `${url.scheme}://${parser.hostAndPort(url)}` : "null";
}

function hasCredentialsOrPort(url: parser.Parts): boolean {
  return url.username !== "" || url.password !== "" || url.port !== "";
}

function takesCredentialsAndPort(url: parser.Parts): boolean {
  return Boolean(url.host) && url.scheme !== "file";
}

function leadingDigits(text: string): string {
  let end = 0;
  while (text.charAt(end) >= "0" && text.charAt(end) <= "9") end++;
  return text.slice(0, end);
}

function changeHost(url: parser.Parts, value: unknown, allowPort: boolean): void {
  const whole = parser.withSlashes(url, parser.withoutBreaks(`${value}`));
  const text = whole.slice(0, $firstOf(whole, "/?#", 0));
  const end = url.scheme === "file" ? text.length : parser.hostEnd(text);
  const hasPort = end < text.length;
  if (url.isOpaque || (hasPort && !allowPort) || (end === 0 && (hasPort || hasCredentialsOrPort(url)))) return;
  const port = leadingDigits(text.slice(end + 1));
  if (parser.setHost(url, text.slice(0, end)) && port !== "") parser.setPort(url, port);
}

/** What follows an optional sign, or null for no text at all. */
function afterSign(value: unknown, sign: string): string | null {
  const text = `${value}`;
  return text === "" ? null : parser.withoutBreaks(text.startsWith(sign) ? text.slice(1) : text);
}

//quince:export URL
//quince:export %modules%.url.URL attrs=wec
export class URL {
  #stored: parser.Parts;
  #parameters: URLSearchParams | undefined;
  /** The parameters have changed since the query was made, so that many changes cost one serialization. */
  #isStale = false;

  constructor(input: unknown, base: unknown = undefined) {
    requireArguments(arguments.length, "url");
    this.#stored = parse(input, base);
  }

  static parse(input: unknown, base: unknown = undefined): URL | null {
    requireArguments(arguments.length, "url");
    return tryParse(input, base) === undefined ? null : new URL(input, base);
  }

  static canParse(input: unknown, base: unknown = undefined): boolean {
    requireArguments(arguments.length, "url");
    return tryParse(input, base) !== undefined;
  }

  #current(): parser.Parts {
    if (this.#isStale) this.#stored.query = URLSearchParams.prototype.toString.call(this.#parameters) || null;
    this.#isStale = false;
    return this.#stored;
  }

  #refreshParameters(): void {
    this.#isStale = false;
    if (this.#parameters !== undefined) attach(this.#parameters, this.#stored.query ?? "", () => (this.#isStale = true));
  }

  toString(): string {
    return parser.serialize(this.#current());
  }

  get href(): string {
    return parser.serialize(this.#current());
  }

  set href(value: unknown) {
    this.#stored = parse(value);
    this.#refreshParameters();
  }

  get origin(): string {
    return originOf(this.#stored);
  }

  get protocol(): string {
    return `${this.#stored.scheme}:`;
  }

  set protocol(value: unknown) {
    const url = this.#stored;
    const scheme = parser.schemeOf(parser.withoutBreaks(`${value}:`));
    if (scheme === "" || parser.isSpecial(scheme) !== parser.isSpecial(url.scheme)) return;
    if ((scheme === "file" && hasCredentialsOrPort(url)) || (url.scheme === "file" && url.host === "")) return;
    url.scheme = scheme;
    parser.setPort(url, url.port);
  }

  get username(): string {
    return this.#stored.username;
  }

  set username(value: unknown) {
    if (takesCredentialsAndPort(this.#stored)) this.#stored.username = $percentEncode(`${value}`, userSet);
  }

  get password(): string {
    return this.#stored.password;
  }

  set password(value: unknown) {
    if (takesCredentialsAndPort(this.#stored)) this.#stored.password = $percentEncode(`${value}`, userSet);
  }

  get host(): string {
    return parser.hostAndPort(this.#stored);
  }

  set host(value: unknown) {
    changeHost(this.#stored, value, true);
  }

  get hostname(): string {
    return this.#stored.host ?? "";
  }

  set hostname(value: unknown) {
    changeHost(this.#stored, value, false);
  }

  get port(): string {
    return this.#stored.port;
  }

  set port(value: unknown) {
    const text = `${value}`;
    const digits = leadingDigits(parser.withoutBreaks(text));
    if (takesCredentialsAndPort(this.#stored) && (text === "" || digits !== "")) parser.setPort(this.#stored, digits);
  }

  get pathname(): string {
    return this.#stored.path;
  }

  set pathname(value: unknown) {
    const url = this.#stored;
    if (!url.isOpaque) parser.setPath(url, parser.withSlashes(url, parser.withoutBreaks(`${value}`)) || (url.host === null ? "/" : ""));
  }

  get search(): string {
    const { query } = this.#current();
    return query ? `?${query}` : "";
  }

  set search(value: unknown) {
    const query = afterSign(value, "?");
    if (query === null) this.#stored.query = null;
    else parser.setQuery(this.#stored, query);
    this.#refreshParameters();
  }

  get searchParams(): URLSearchParams {
    if (this.#parameters === undefined) {
      this.#parameters = new URLSearchParams();
      this.#refreshParameters();
    }
    return this.#parameters;
  }

  get hash(): string {
    return this.#stored.fragment ? `#${this.#stored.fragment}` : "";
  }

  set hash(value: unknown) {
    const fragment = afterSign(value, "#");
    this.#stored.fragment = fragment && $percentEncode(fragment, fragmentSet);
  }

  toJSON(): string {
    return parser.serialize(this.#current());
  }

  [custom](depth: number, options: object, inspect: Function): unknown {
    const { href, origin, protocol, username, password, host, hostname, port, pathname, search, searchParams, hash } = this;
    const fields = { href, origin, protocol, username, password, host, hostname, port, pathname, search, searchParams, hash };
    return showAs(this, fields, depth, options, inspect);
  }
}

publish(URL, "URL");
