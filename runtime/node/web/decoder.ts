// TextDecoder, for UTF-8, UTF-16 and windows-1252.

import { latin1, unfinished, utf16, utf8 } from "../buffer/encodings.ts";
import { coded, nativeCoded } from "../errors.ts";
import { custom } from "../inspect/symbol.ts";
import { validateObject } from "../validate.ts";
import { publish, showAs } from "./interfaces.ts";

function nameOf(label: string): string | undefined {
  const word = ` ${label.trim().toLowerCase()} `;
  if (" utf-8 utf8 unicode-1-1-utf-8 unicode11utf8 unicode20utf8 x-unicode20utf8 ".includes(word)) return "utf-8";
  if (" utf-16le utf-16 ucs-2 unicode unicodefeff csunicode iso-10646-ucs-2 ".includes(word)) return "utf-16le";
  if (" utf-16be unicodefffe ".includes(word)) return "utf-16be";
  const western = " windows-1252 latin1 l1 ascii us-ascii iso-8859-1 iso8859-1 iso88591 iso_8859-1 iso_8859-1:1987 iso-ir-100 " +
    "cp1252 x-cp1252 cp819 ibm819 csisolatin1 ansi_x3.4-1968 ";
  return western.includes(word) ? "windows-1252" : undefined;
}

/** What windows-1252 has for the bytes from 0x80 to 0x9F. */
const westernRow = "€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8dŽ\x8f\x90‘’“”•–—˜™š›œ\x9džŸ";

function decodeWestern(bytes: Uint8Array): string {
  let text = "";
  let start = 0;
  for (let i = $areASCII(bytes) ? bytes.length : 0; i < bytes.length; i++) {
    if ((bytes[i | 0] & 0xe0) !== 0x80) continue;
    text += $decodeBytes(bytes, start, i, latin1) + westernRow.charAt(bytes[i | 0] - 0x80);
    start = i + 1;
  }
  return text + $decodeBytes(bytes, start, bytes.length, latin1);
}

function viewOf(input: any): Uint8Array {
  if ($isUint8Array(input)) return input;
  if (input === undefined || $sortOf(input) === "array buffer") return new Uint8Array(input);
  if (ArrayBuffer.isView(input)) return new Uint8Array(input.buffer, input.byteOffset, input.byteLength);
  throw nativeCoded(TypeError, "ERR_INVALID_ARG_TYPE", 'The "list" argument must be an instance of SharedArrayBuffer, ArrayBuffer or ArrayBufferView.');
}

function joined(first: Uint8Array, second: Uint8Array): Uint8Array {
  const both = new Uint8Array(first.length + second.length);
  $copyBytes(both, $copyBytes(both, 0, first, 0, first.length), second, 0, second.length);
  return both;
}

/** Whether the start of a UTF-8 sequence can no longer become a character. */
function isHopeless(bytes: Uint8Array, start: number): boolean {
  const lead = bytes[start | 0];
  const next = bytes[(start + 1) | 0];
  return lead < 0xc2 || lead > 0xf4 || (lead === 0xe0 && next < 0xa0) || (lead === 0xed && next > 0x9f) || (lead === 0xf0 && next < 0x90) || (lead === 0xf4 && next > 0x8f);
}

//quince:export TextDecoder
//quince:export %modules%.util.TextDecoder attrs=wec
export class TextDecoder {
  #encoding: string;
  #fatal: boolean;
  #ignoreBOM: boolean;
  /** The end of the last piece of a stream, if it was part of a character. */
  #held: Uint8Array | undefined;
  #hasBegun = false;

  constructor(label: unknown = "utf-8", options?: { fatal?: boolean; ignoreBOM?: boolean } | null) {
    if (options !== undefined && options !== null) validateObject(options, "options");
    const name = nameOf(`${label}`);
    if (name === undefined) throw coded(RangeError, "ERR_ENCODING_NOT_SUPPORTED", `The "${label}" encoding is not supported`);
    this.#encoding = name;
    this.#fatal = Boolean(options?.fatal);
    this.#ignoreBOM = Boolean(options?.ignoreBOM);
  }

  decode(input?: unknown, options?: { stream?: boolean } | null): string {
    if (options !== undefined && options !== null) validateObject(options, "options");
    let bytes = viewOf(input);
    if (this.#encoding === "windows-1252") return decodeWestern(bytes);
    if (this.#held !== undefined) bytes = joined(this.#held, bytes);
    const isStream = Boolean(options?.stream);
    const hadBegun = this.#hasBegun;
    this.#held = undefined;
    this.#hasBegun = false;
    const text = this.#encoding === "utf-8" ? this.#fromUTF8(bytes, isStream) : this.#fromUTF16(bytes, isStream);
    this.#hasBegun = isStream && (hadBegun || text !== "");
    return !hadBegun && !this.#ignoreBOM && text.charCodeAt(0) === 0xfeff ? text.slice(1) : text;
  }

  #fromUTF8(bytes: Uint8Array, isStream: boolean): string {
    let end = bytes.length - (isStream ? unfinished(bytes, utf8) : 0);
    if (end < bytes.length && isHopeless(bytes, end)) end = bytes.length;
    if (this.#fatal && !$areUTF8(end < bytes.length ? bytes.subarray(0, end) : bytes)) this.#refuse();
    this.#hold(bytes, end);
    return $decodeBytes(bytes, 0, end, utf8);
  }

  #fromUTF16(bytes: Uint8Array, isStream: boolean): string {
    let units = bytes;
    if (this.#encoding === "utf-16be") $reverseUnits((units = new Uint8Array(bytes)), 2);
    const end = bytes.length - unfinished(units, utf16);
    const text = $decodeBytes(units, 0, end, utf16);
    const isCut = !isStream && end < bytes.length;
    if (this.#fatal && (isCut || !text.isWellFormed())) this.#refuse();
    if (isStream) this.#hold(bytes, end);
    return text.toWellFormed() + (isCut ? "\ufffd" : "");
  }

  #hold(bytes: Uint8Array, end: number): void {
    if (end < bytes.length) this.#held = new Uint8Array(bytes.subarray(end));
  }

  #refuse(): never {
    throw nativeCoded(TypeError, "ERR_ENCODING_INVALID_ENCODED_DATA", `The encoded data was not valid for encoding ${this.#encoding}`);
  }

  get encoding(): string {
    return this.#encoding;
  }

  get fatal(): boolean {
    return this.#fatal;
  }

  get ignoreBOM(): boolean {
    return this.#ignoreBOM;
  }

  [custom](depth: number, options: any, inspect: Function): unknown {
    if (depth < 0) return options.stylize("[TextDecoder]", "special");
    return showAs(this, { encoding: this.encoding, fatal: this.fatal, ignoreBOM: this.ignoreBOM }, depth, options, inspect);
  }
}

publish(TextDecoder, "TextDecoder");
