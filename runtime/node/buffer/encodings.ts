// The numbers of the encodings.

import { unknownEncoding } from "../errors.ts";

export const utf8 = 0;
export const utf16 = 1;
export const latin1 = 2;
export const ascii = 3;
export const base64 = 4;
export const base64URL = 5;
export const hex = 6;

/** Undefined stands for UTF-8. */
export function requireEncoding(name: unknown): number {
  if (name === undefined) return utf8;
  const encoding = $encodingOf(`${name}`);
  if (encoding < 0) throw unknownEncoding(name);
  return encoding;
}

export function encodingName(encoding: number): string {
  return ["utf8", "utf16le", "latin1", "ascii", "base64", "base64url", "hex"][+encoding];
}

/** The size of the UTF-8 sequence that a byte starts. */
export function sequenceSize(lead: number): number {
  return lead >= 0xf8 || lead < 0xc0 ? 1 : lead >= 0xf0 ? 4 : lead >= 0xe0 ? 3 : 2;
}

/** How many of the last bytes start a character and do not finish it. */
export function unfinished(bytes: Uint8Array, encoding: number): number {
  const size = bytes.length;
  if (encoding === utf8) {
    for (let count = 1; count <= 3 && count <= size; count++) {
      const byte = bytes[(size - count) | 0];
      if ((byte & 0xc0) !== 0x80) return sequenceSize(byte) > count ? count : 0;
    }
  } else if (encoding === utf16) {
    const odd = size & 1;
    return size > 1 && (bytes[(size - odd - 1) | 0] & 0xfc) === 0xd8 ? odd + 2 : odd;
  } else if (encoding === base64 || encoding === base64URL) {
    return size % 3;
  }
  return 0;
}
