// node:url. Its classes and the functions for files add themselves from their own files.

import { invalidArgType } from "../errors.ts";
import { validateObject } from "../validate.ts";
import { requireArguments } from "../web/interfaces.ts";
import { domainInUnicode } from "./hosts.ts";
import { parseLegacy, Url } from "./legacy.ts";
import { parseURL, serialize } from "./parser.ts";
import { URL } from "./url.ts";

//quince:object %modules%.url

function formatStandard(url: URL, options: any): string {
  if (options) validateObject(options, "options");
  const parts = parseURL(url.href)!;
  if (!(options?.fragment ?? true)) parts.fragment = null;
  if (!(options?.search ?? true)) parts.query = null;
  if (!(options?.auth ?? true)) parts.username = parts.password = "";
  if (options?.unicode && parts.host) parts.host = domainInUnicode(parts.host);
  return serialize(parts);
}

//quince:method %modules%.url.format 2 attrs=wec
export function format(url: unknown, options?: object): string {
  if (typeof url === "string") return parseLegacy(url).format();
  if (typeof url !== "object" || url === null) throw invalidArgType("urlObject", ["Object", "string"], url);
  return url instanceof URL ? formatStandard(url, options) : Url.prototype.format.call(url);
}

//quince:method %modules%.url.domainToASCII 1 attrs=wec
export function domainToASCII(domain: unknown): string {
  requireArguments(arguments.length, "domain");
  const url = new URL("ws://placeholder.invalid");
  url.hostname = domain;
  return url.hostname === "placeholder.invalid" && domain !== url.hostname ? "" : url.hostname;
}

//quince:method %modules%.url.domainToUnicode 1 attrs=wec
export function domainToUnicode(domain: unknown): string {
  requireArguments(arguments.length, "domain");
  return domainInUnicode(domainToASCII(domain));
}

//quince:method %modules%.url.urlToHttpOptions 1 attrs=wec
export function urlToHttpOptions(url: URL): object {
  validateObject(url, "url");
  const { protocol, hostname, hash, search, pathname, href, port, username, password } = url;
  return Object.assign(
    Object.create(null),
    url,
    { protocol, hostname: hostname.startsWith("[") ? hostname.slice(1, -1) : hostname, hash, search, pathname, path: pathname + search, href },
    port !== "" && { port: Number(port) },
    (username !== "" || password !== "") && { auth: `${decodeURIComponent(username)}:${decodeURIComponent(password)}` },
  );
}

//quince:method %modules%.url.resolve 2 attrs=wec
export function resolve(base: string, relative: string): string {
  return parseLegacy(base, false, true).resolve(relative);
}

//quince:method %modules%.url.resolveObject 2 attrs=wec
export function resolveObject(base: string, relative: string): unknown {
  return base ? parseLegacy(base, false, true).resolveObject(relative) : relative;
}
