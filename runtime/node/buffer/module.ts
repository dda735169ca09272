// node:buffer.
//quince:module buffer

import { invalidArgType } from "../errors.ts";
import { validateNumber, validateString } from "../validate.ts";
import { validateBytes } from "./bounds.ts";
import { Buffer, maxLength } from "./buffer.ts";
import { ascii, base64, latin1 } from "./encodings.ts";
import { setShownBytes, shownBytes } from "./inspect.ts";

const maxStringLength = 2 ** 29 - 24;

function viewOf(input: any): ArrayBufferView {
  if ($typedName(input) !== undefined) return input;
  if ($sortOf(input) === "array buffer") return new Uint8Array(input);
  throw invalidArgType("input", ["ArrayBuffer", "Buffer", "TypedArray"], input);
}

function transcode(source: unknown, from: string, to: string): Buffer {
  validateBytes(source, "source");
  const [given, wanted] = [$encodingOf(`${from}`), $encodingOf(`${to}`)];
  if (given < 0 || wanted < 0 || given >= base64 || wanted >= base64) {
    throw Object.assign(new Error("Unable to transcode Buffer [U_ILLEGAL_ARGUMENT_ERROR]"), { code: "U_ILLEGAL_ARGUMENT_ERROR", errno: 1 });
  }
  const text = $decodeBytes(source, 0, source.length, given);
  const highest = wanted === ascii ? "\x7f" : "\xff";
  return $encodeText(wanted === ascii || wanted === latin1 ? Array.from(text, (c) => (c > highest ? "?" : c)).join("") : text, wanted);
}

export default {
  Buffer,
  transcode,
  isUtf8: (input: unknown): boolean => $areUTF8(viewOf(input)),
  isAscii: (input: unknown): boolean => $areASCII(viewOf(input)),
  isLatin1(input: unknown): boolean {
    validateString(input, "input");
    return $isLatin1Text(input);
  },
  kMaxLength: maxLength,
  kStringMaxLength: maxStringLength,
  btoa: $builtin("btoa"),
  atob: $builtin("atob"),
  constants: { MAX_LENGTH: maxLength, MAX_STRING_LENGTH: maxStringLength },
  get INSPECT_MAX_BYTES(): number {
    return shownBytes();
  },
  set INSPECT_MAX_BYTES(limit: number) {
    validateNumber(limit, "INSPECT_MAX_BYTES", 0);
    setShownBytes(limit);
  },
};
