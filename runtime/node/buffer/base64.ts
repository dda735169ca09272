// The globals atob and btoa.

import { missingArgs } from "../errors.ts";
import { DOMException } from "../web/exception.ts";
import { base64, latin1 } from "./encodings.ts";

//quince:method atob 1 attrs=wec
export function atob(input?: unknown): string {
  if (arguments.length === 0) throw missingArgs("input");
  const result = $decodeForgivingly(`${input}`);
  if (typeof result === "string") return result;
  throw new DOMException(result === 1 ? "Invalid character" : "The string to be decoded is not correctly encoded.", "InvalidCharacterError");
}

//quince:method btoa 1 attrs=wec
export function btoa(input?: unknown): string {
  if (arguments.length === 0) throw missingArgs("input");
  const text = `${input}`;
  if (!$isLatin1Text(text)) throw new DOMException("Invalid character", "InvalidCharacterError");
  return $decodeBytes($encodeText(text, latin1), 0, text.length, base64);
}
