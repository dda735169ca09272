// node:querystring.
//quince:module querystring unescapeBuffer unescape escape stringify encode parse decode

import { coded } from "../errors.ts";
import { componentSet } from "../url/sets.ts";

type Convert = (text: string) => string;

function escape(value: unknown): string {
  const text = String(value);
  if (!text.isWellFormed()) throw coded(URIError, "ERR_INVALID_URI", "URI malformed");
  return $percentEncode(text, componentSet);
}

function unescape(text: string, plusIsSpace?: boolean): string {
  return $percentDecode(`${text}`, Boolean(plusIsSpace));
}

function unescapeBuffer(text: string, plusIsSpace?: boolean): Uint8Array {
  const bytes = $newBuffer(text.length);
  let size = 0;
  for (let i = 0; i < text.length; i++, size++) {
    const byte = text.charAt(i) === "%" && i + 2 < text.length ? Number(`0x${text.slice(i + 1, i + 3)}`) : NaN;
    if (byte >= 0 && text.charAt(i + 2) > " ") {
      bytes[size] = byte;
      i += 2;
    } else {
      bytes[size] = plusIsSpace && text.charAt(i) === "+" ? 0x20 : text.charCodeAt(i);
    }
  }
  return bytes.subarray(0, size);
}

function textOf(value: unknown): string {
  return typeof value === "string" || typeof value === "bigint" || typeof value === "boolean" || Number.isFinite(value) ? `${value}` : "";
}

function stringify(object: any, separator?: string | null, sign?: string | null, options?: { encodeURIComponent?: Convert }): string {
  if (typeof object !== "object" || object === null) return "";
  const encode = typeof options?.encodeURIComponent === "function" ? options.encodeURIComponent : querystring.escape;
  const fields: string[] = [];
  for (const key of Object.keys(object)) {
    const name = encode(key) + (sign || "=");
    const value = object[key];
    if (!Array.isArray(value)) fields.push(name + encode(textOf(value)));
    else for (const item of value) fields.push(name + encode(textOf(item)));
  }
  return fields.join(separator || "&");
}

function decoderFor(own: Convert): Convert {
  if (own === unescape) return (text) => $percentDecode(text, true);
  return (text) => {
    try {
      return text && own(text.replaceAll("+", "%20"));
    } catch {
      return $percentDecode(text, true);
    }
  };
}

function parse(text: unknown, separator?: string | null, sign?: string | null, options?: { maxKeys?: number; decodeURIComponent?: Convert }): object {
  const result: Record<string, string | string[]> = Object.create(null);
  if (typeof text !== "string") return result;
  const decode = decoderFor(typeof options?.decodeURIComponent === "function" ? options.decodeURIComponent : querystring.unescape);
  const most = typeof options?.maxKeys === "number" ? options.maxKeys : 1000;
  const equals = `${sign || "="}`;
  for (const field of text.split(`${separator || "&"}`, most > 0 && most < 2 ** 32 ? most : undefined)) {
    if (field === "") continue;
    const at = field.indexOf(equals);
    const key = decode(at < 0 ? field : field.slice(0, at));
    const value = at < 0 ? "" : decode(field.slice(at + equals.length));
    const earlier = result[key];
    if (earlier === undefined) result[key] = value;
    else if (Array.isArray(earlier)) earlier.push(value);
    else result[key] = [earlier, value];
  }
  return result;
}

const querystring = { unescapeBuffer, unescape, escape, stringify, encode: stringify, parse, decode: parse };

export default querystring;
