// Node's own URL objects, from before the standard: url.parse and url.format.

import { invalidArgValue, nativeCoded } from "../errors.ts";
import querystring from "../querystring/querystring.ts";
import { validateString } from "../validate.ts";
import { consistsOf, decimalDigits, domainInASCII } from "./hosts.ts";
import { resolveParts } from "./resolution.ts";
import { componentSet, forbiddenInDomain } from "./sets.ts";

type Text = string | null;

export interface Url {
  protocol: Text;
  slashes: boolean | null;
  auth: Text;
  host: Text;
  port: Text;
  hostname: Text;
  hash: Text;
  search: Text;
  query: Text | object;
  pathname: Text;
  path: Text;
  href: Text;
  parse(text: string, parseQuery?: boolean, slashesDenoteHost?: boolean): Url;
  format(): string;
  resolve(relative: string): string;
  resolveObject(relative: string | Url): Url;
}

//quince:export %modules%.url.Url attrs=wec
export const Url = function Url(this: Url): void {
  this.protocol = null;
  this.slashes = null;
  this.auth = null;
  this.host = null;
  this.port = null;
  this.hostname = null;
  this.hash = null;
  this.search = null;
  this.query = null;
  this.pathname = null;
  this.path = null;
  this.href = null;
} as unknown as { new (): Url; prototype: Url };

export function isSlashed(protocol: Text | undefined): boolean {
  return " http: https: ftp: gopher: file: ws: wss: ".includes(` ${protocol} `);
}

function escapeUnsafe(text: string): string {
  let escaped = "";
  for (let start = 0; ; ) {
    const at = $firstOf(text, "\t\n\r \"'<>\\^`{|}", start);
    escaped += text.slice(start, at);
    if (at === text.length) return escaped;
    escaped += `%${text.charCodeAt(at).toString(16).toUpperCase().padStart(2, "0")}`;
    start = at + 1;
  }
}

function isBlank(unit: number): boolean {
  return unit <= 0x20 || unit === 0xa0 || unit === 0xfeff;
}

/** Trims a text, and takes the backslashes before its query for slashes. */
function tidy(text: string): string {
  let start = 0;
  let end = text.length;
  while (start < end && isBlank(text.charCodeAt(start))) start++;
  while (start < end && isBlank(text.charCodeAt(end - 1))) end--;
  const split = Math.min($firstOf(text, "?#", start), end);
  return text.slice(start, split).replaceAll("\\", "/") + text.slice(split, end);
}

/** Takes the credentials, host and port from the start of a text, and returns the rest. */
function parseAuthority(url: Url, text: string, input: string): string {
  const end = $firstOf(text, "/?#", 0);
  let authority = text.slice(0, end).replaceAll("\t", "").replaceAll("\n", "").replaceAll("\r", "");
  const sign = authority.lastIndexOf("@");
  if (sign >= 0) url.auth = decodeURIComponent(authority.slice(0, sign));
  authority = authority.slice(sign + 1);
  const stop = $firstOf(authority, " \"%';<>\\^`{|}", 0);
  let name = authority.slice(0, stop);
  const colon = name.lastIndexOf(":");
  if (colon >= 0 && consistsOf(name.slice(colon + 1), decimalDigits)) {
    url.port = name.slice(colon + 1) || null;
    name = name.slice(0, colon);
  }
  const isIPv6 = name.startsWith("[") && name.endsWith("]");
  if (!isIPv6 && name.includes(":")) throw invalidArgValue("url", "Invalid port in url", input);
  name = name.length > 255 ? "" : isIPv6 ? name.toLowerCase() : domainInASCII(name);
  if (!isIPv6 && $firstInSet(name, forbiddenInDomain) >= 0) throw Object.assign(nativeCoded(TypeError, "ERR_INVALID_URL", "Invalid URL"), { input });
  url.host = url.port === null ? name : `${name}:${url.port}`;
  url.hostname = isIPv6 ? name.slice(1, -1) : name;
  const rest = authority.slice(stop) + text.slice(end);
  return isIPv6 && !rest.startsWith("/") ? `/${rest}` : rest;
}

function startsWithCredentials(text: string): boolean {
  const sign = $firstOf(text, "@/", 2);
  return sign > 2 && text.charAt(sign) === "@" && $firstOf(text, "@/", sign + 1) > sign + 1;
}

Url.prototype.parse = function parse(this: Url, input: string, parseQuery = false, slashesDenoteHost = false): Url {
  validateString(input, "url");
  let rest = tidy(input);
  const isPlainPath = !slashesDenoteHost && rest.startsWith("/") && !rest.startsWith("///") && $firstOf(rest, "#@ \t\n\r\f\v", 0) === rest.length;
  const colon = rest.indexOf(":");
  if (colon > 0 && consistsOf(rest.slice(0, colon).toLowerCase(), "abcdefghijklmnopqrstuvwxyz0123456789.+-")) {
    this.protocol = rest.slice(0, colon + 1).toLowerCase();
    rest = rest.slice(colon + 1);
  }
  if (this.protocol !== "javascript:") {
    if (rest.startsWith("//") && (slashesDenoteHost || this.protocol !== null || startsWithCredentials(rest))) {
      this.slashes = true;
      rest = rest.slice(2);
    }
    if (this.slashes || (this.protocol !== null && !isSlashed(this.protocol))) rest = parseAuthority(this, rest, input);
    if (!isPlainPath) rest = escapeUnsafe(rest);
  }
  const hash = $firstOf(rest, "#", 0);
  const mark = Math.min($firstOf(rest, "?", 0), hash);
  this.hash = rest.slice(hash) || null;
  this.search = rest.slice(mark, hash) || null;
  const query = this.search?.slice(1) ?? null;
  this.query = parseQuery ? querystring.parse(query) : query;
  this.pathname = rest.slice(0, mark) || (isSlashed(this.protocol) && this.hostname ? "/" : null);
  this.path = (this.pathname ?? "") + (this.search ?? "") || null;
  this.href = isPlainPath ? rest : this.format();
  return this;
};

function authorityOf({ auth, host, hostname, port }: Url): string {
  const credentials = auth ? `${$percentEncode(auth, componentSet).replaceAll("%3A", ":")}@` : "";
  if (host) return credentials + host;
  if (!hostname) return "";
  return `${credentials}${hostname.includes(":") && !hostname.startsWith("[") ? `[${hostname}]` : hostname}${port ? `:${port}` : ""}`;
}

function withSign(sign: string, text: string): string {
  return text === "" || text.startsWith(sign) ? text : sign + text;
}

Url.prototype.format = function format(this: Url): string {
  const protocol = !this.protocol || this.protocol.endsWith(":") ? this.protocol || "" : `${this.protocol}:`;
  let authority = authorityOf(this);
  let path = (this.pathname || "").replaceAll("#", "%23").replaceAll("?", "%3F");
  if (this.slashes || (authority !== "" && isSlashed(protocol))) {
    authority = `//${authority}`;
    path = withSign("/", path);
  } else if (protocol === "file:") {
    authority = "//";
  }
  const query = this.search || (typeof this.query === "object" ? querystring.stringify(this.query) : "");
  return protocol + authority + path + withSign("?", query.replaceAll("#", "%23")) + withSign("#", this.hash || "");
};

Url.prototype.resolve = function resolve(this: Url, relative: string): string {
  return this.resolveObject(relative).format();
};

Url.prototype.resolveObject = function resolveObject(this: Url, relative: string | Url): Url {
  const result = Object.assign(new Url(), this);
  resolveParts(result, parseLegacy(relative, false, true));
  result.path = (result.pathname ?? "") + (result.search ?? "") || null;
  result.href = result.format();
  return result;
};

//quince:export %modules%.url.parse attrs=wec
export function parseLegacy(url: string | Url, parseQuery?: boolean, slashesDenoteHost?: boolean): Url {
  return url instanceof Url ? url : new Url().parse(url, parseQuery, slashesDenoteHost);
}
