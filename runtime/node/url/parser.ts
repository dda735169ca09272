// The URL parser and serializer of the URL standard (section 4). Where the standard steps through
// characters, this cuts the input at its delimiters: fragment, query, scheme, authority, path.

import { parseHost } from "./hosts.ts";
import { controlSet, fragmentSet, pathSet, querySet, specialQuerySet, userSet } from "./sets.ts";

export interface Parts {
  scheme: string;
  username: string;
  password: string;
  host: string | null;
  port: string;
  /** Segments, each after a slash, unless the path is opaque. */
  path: string;
  isOpaque: boolean;
  query: string | null;
  fragment: string | null;
}

/** Undefined for a scheme that is not special. */
export function defaultPort(scheme: string): string | undefined {
  switch (scheme) {
    case "https": case "wss": return "443";
    case "http": case "ws": return "80";
    case "file": return "";
    case "ftp": return "21";
    default: return undefined;
  }
}

export function isSpecial(scheme: string): boolean {
  return defaultPort(scheme) !== undefined;
}

export function withoutBreaks(text: string): string {
  return $firstOf(text, "\t\n\r", 0) === text.length ? text : text.replaceAll("\t", "").replaceAll("\n", "").replaceAll("\r", "");
}

function trimControls(text: string): string {
  let start = 0;
  let end = text.length;
  while (start < end && text.charCodeAt(start) <= 0x20) start++;
  while (start < end && text.charCodeAt(end - 1) <= 0x20) end--;
  return text.slice(start, end);
}

function isLetter(unit: number): boolean {
  return (unit | 0x20) >= 0x61 && (unit | 0x20) <= 0x7a;
}

/** The scheme, in lower case, with which a text starts, or "". */
export function schemeOf(text: string): string {
  if (!isLetter(text.charCodeAt(0))) return "";
  for (let i = 1; ; i++) {
    const unit = text.charCodeAt(i);
    if (unit === 0x3a) return text.slice(0, i).toLowerCase();
    if (!isLetter(unit) && !(unit >= 0x30 && unit <= 0x39) && unit !== 0x2b && unit !== 0x2d && unit !== 0x2e) return "";
  }
}

/** Whether a text has a Windows drive, as a whole segment, at some position. */
function hasDrive(text: string, at: number): boolean {
  const sign = text.charAt(at + 1);
  return isLetter(text.charCodeAt(at)) && (sign === ":" || sign === "|") && (text.length === at + 2 || text.charAt(at + 2) === "/");
}

function shorten(url: Parts): void {
  if (url.scheme !== "file" || url.path.length !== 3 || !hasDrive(url.path, 1)) url.path = url.path.slice(0, Math.max(url.path.lastIndexOf("/"), 0));
}

/** Adds segments, between which there are slashes, to a path. */
function appendPath(url: Parts, segments: string): void {
  const text = $percentEncode(segments, pathSet);
  if (url.scheme !== "file" && !text.startsWith(".") && !text.includes("/.") && !text.includes("%2")) {
    url.path += `/${text}`;
    return;
  }
  for (let start = 0, end = 0; start <= text.length; start = end + 1) {
    end = $firstOf(text, "/", start);
    let segment = text.slice(start, end);
    const dots = segment.length <= 6 && $firstOf(segment, "%", 0) < segment.length ? segment.toLowerCase().replaceAll("%2e", ".") : segment;
    if (dots === "..") shorten(url);
    if (dots === "." || dots === "..") {
      if (end < text.length) continue;
      segment = "";
    }
    url.path += url.scheme === "file" && url.path === "" && hasDrive(segment, 0) ? `/${segment.charAt(0)}:` : `/${segment}`;
  }
}

/** Replaces a path that is not opaque. */
export function setPath(url: Parts, text: string): void {
  url.path = "";
  if (text !== "" || isSpecial(url.scheme)) appendPath(url, text.startsWith("/") ? text.slice(1) : text);
}

export function withSlashes(url: Parts, text: string): string {
  return isSpecial(url.scheme) && text.includes("\\") ? text.replaceAll("\\", "/") : text;
}

/** Takes digits, and reports whether they were a port. */
export function setPort(url: Parts, digits: string): boolean {
  let number = 0;
  for (let i = 0; i < digits.length; i++) {
    const digit = digits.charCodeAt(i) - 0x30;
    number = 10 * number + digit;
    if (digit < 0 || digit > 9 || number > 65535) return false;
  }
  const port = digits.charCodeAt(0) === 0x30 ? `${number}` : digits;
  url.port = port === defaultPort(url.scheme) ? "" : port;
  return true;
}

/** The position of the colon before a port, or else the length. */
export function hostEnd(text: string): number {
  return $firstOf(text, ":", text.startsWith("[") ? $firstOf(text, "]", 0) : 0);
}

/** Reports whether the text was a host. */
export function setHost(url: Parts, text: string): boolean {
  const host = text === "" && (url.scheme === "file" || !isSpecial(url.scheme)) ? "" : parseHost(text, isSpecial(url.scheme));
  if (host !== undefined) url.host = url.scheme === "file" && host === "localhost" ? "" : host;
  return host !== undefined;
}

export function setQuery(url: Parts, text: string): void {
  url.query = $percentEncode(text, isSpecial(url.scheme) ? specialQuerySet : querySet);
}

/** Parses what follows "//". */
function parseAuthorityAndPath(url: Parts, text: string): boolean {
  let start = 0;
  while (isSpecial(url.scheme) && text.charCodeAt(start) === 0x2f) start++;
  const end = $firstOf(text, "/", start);
  let authority = text.slice(start, end);
  const sign = $firstOf(authority, "@", 0) < authority.length ? authority.lastIndexOf("@") : -1;
  if (sign >= 0) {
    const colon = Math.min($firstOf(authority, ":", 0), sign);
    url.username = $percentEncode(authority.slice(0, colon), userSet);
    url.password = $percentEncode(authority.slice(colon + 1, sign), userSet);
    authority = authority.slice(sign + 1);
  }
  const colon = hostEnd(authority);
  if (colon === 0 && (sign >= 0 || authority !== "")) return false;
  setPath(url, text.slice(end));
  return setHost(url, authority.slice(0, colon)) && (colon === authority.length || setPort(url, authority.slice(colon + 1)));
}

function parseFile(url: Parts, text: string, base: Parts | undefined): boolean {
  url.host = "";
  if (text.startsWith("//")) {
    const end = hasDrive(text, 2) ? 1 : $firstOf(text, "/", 2);
    setPath(url, text.slice(end));
    return setHost(url, text.slice(2, end));
  }
  if (base?.scheme !== "file") {
    setPath(url, text);
    return true;
  }
  url.host = base.host;
  if (text.startsWith("/")) {
    if (!hasDrive(text, 1) && hasDrive(base.path, 1)) url.path = base.path.slice(0, 3);
    appendPath(url, text.slice(1));
  } else if (hasDrive(text, 0)) {
    setPath(url, text);
  } else {
    resolvePath(url, text, base);
  }
  return true;
}

function resolvePath(url: Parts, text: string, base: Parts): void {
  url.path = base.path;
  if (text === "") {
    url.query = base.query;
  } else {
    shorten(url);
    appendPath(url, text);
  }
}

function parseRelative(url: Parts, text: string, base: Parts): boolean {
  if (text.startsWith("//")) return parseAuthorityAndPath(url, text.slice(2));
  url.username = base.username;
  url.password = base.password;
  url.host = base.host;
  url.port = base.port;
  if (text.startsWith("/")) setPath(url, text);
  else resolvePath(url, text, base);
  return true;
}

/** Returns undefined for a text that is no URL. */
export function parseURL(input: string, base?: Parts): Parts | undefined {
  const text = withoutBreaks(trimControls(input));
  const hash = $firstOf(text, "#", 0);
  const end = Math.min($firstOf(text, "?", 0), hash);
  const scheme = schemeOf(text);
  if (scheme === "" && (base === undefined || (base.isOpaque && !text.startsWith("#")))) return undefined;
  const url: Parts = { scheme: scheme || base!.scheme, username: "", password: "", host: null, port: "", path: "", isOpaque: false, query: null, fragment: null };
  const rest = withSlashes(url, text.slice(scheme === "" ? 0 : scheme.length + 1, end));
  let isValid = true;
  if (url.scheme === "file") {
    isValid = parseFile(url, rest, base);
  } else if (scheme === "" || (scheme === base?.scheme && isSpecial(scheme))) {
    url.isOpaque = base!.isOpaque;
    isValid = parseRelative(url, rest, base!);
  } else if (isSpecial(scheme) || rest.startsWith("//")) {
    isValid = parseAuthorityAndPath(url, rest.startsWith("//") ? rest.slice(2) : rest);
  } else if (rest.startsWith("/")) {
    setPath(url, rest);
  } else {
    url.isOpaque = true;
    url.path = $percentEncode(rest.endsWith(" ") ? `${rest.slice(0, -1)}%20` : rest, controlSet);
  }
  if (end < hash) setQuery(url, text.slice(end + 1, hash));
  if (hash < text.length) url.fragment = $percentEncode(text.slice(hash + 1), fragmentSet);
  return isValid ? url : undefined;
}

export function hostAndPort(url: Parts): string {
  return url.port === "" ? (url.host ?? "") : `${url.host}:${url.port}`;
}

export function serialize(url: Parts): string {
  let text = `${url.scheme}:`;
  if (url.host === null) text += !url.isOpaque && url.path.startsWith("//") ? "/." : "";
  else if (url.password !== "") text += `//${url.username}:${url.password}@${hostAndPort(url)}`;
  else text += url.username === "" ? `//${hostAndPort(url)}` : `//${url.username}@${hostAndPort(url)}`;
  text += url.path;
  if (url.query !== null) text += `?${url.query}`;
  return url.fragment === null ? text : `${text}#${url.fragment}`;
}
