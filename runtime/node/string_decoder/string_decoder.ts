// node:string_decoder: text from bytes that come in pieces, without splitting a character.
//quince:module string_decoder

import { encodingName, requireEncoding, sequenceSize, unfinished } from "../buffer/encodings.ts";
import { invalidArgType } from "../errors.ts";
import { concat, type Buffer } from "../buffer/buffer.ts";

export interface StringDecoder {
  encoding: string;
  write(bytes: ArrayBufferView | string): string;
  end(bytes?: ArrayBufferView | string): string;
}

const held = Symbol("held");

interface Decoder extends StringDecoder {
  /** The bytes of a character that is not complete yet. */
  [held]: Buffer;
}

// Packages inherit from it with StringDecoder.call(this), which a class would refuse.
export const StringDecoder = function StringDecoder(this: Decoder, encoding?: unknown): void {
  this.encoding = encodingName(requireEncoding(encoding || undefined));
  $setTableEntry(this, held, $newBuffer(0));
} as unknown as { new (encoding?: unknown): StringDecoder; prototype: Decoder };

StringDecoder.prototype.write = function write(this: Decoder, view: ArrayBufferView | string): string {
  if (typeof view === "string") return view;
  if (!ArrayBuffer.isView(view)) throw invalidArgType("buf", ["Buffer", "TypedArray", "DataView"], view);
  const encoding = $encodingOf(this.encoding);
  const before = heldBy(this);
  let bytes = $isUint8Array(view) ? view : new Uint8Array(view.buffer, view.byteOffset, view.byteLength);
  if (before.length > 0) bytes = concat([before, bytes]);
  const end = bytes.length - unfinished(bytes, encoding);
  if (before.length > 0 || end < bytes.length) $setTableEntry(this, held, $copyToBuffer(bytes, end, bytes.length));
  return $decodeBytes(bytes, 0, end, encoding);
};

StringDecoder.prototype.end = function end(this: Decoder, view?: ArrayBufferView | string): string {
  const text = view === undefined ? "" : this.write(view);
  const rest = heldBy(this);
  if (rest.length === 0) return text;
  $setTableEntry(this, held, $newBuffer(0));
  return text + $decodeBytes(rest, 0, rest.length, $encodingOf(this.encoding));
};

function wholeSize(decoder: Decoder): number {
  const rest = heldBy(decoder);
  if (rest.length === 0) return 0;
  return decoder.encoding === "utf8" ? sequenceSize(rest[0]) : decoder.encoding !== "utf16le" ? 3 : rest.length === 1 ? 2 : 4;
}

Object.defineProperties(StringDecoder.prototype, {
  lastChar: { configurable: true, enumerable: true, get(this: Decoder) { return concat([heldBy(this)], 4); } },
  lastNeed: { configurable: true, enumerable: true, get(this: Decoder) { return wholeSize(this) - heldBy(this).length; } },
  lastTotal: { configurable: true, enumerable: true, get(this: Decoder) { return wholeSize(this); } },
});

/** Unlike decoder[held] it does not reflect. */
function heldBy(decoder: Decoder): Buffer {
  return $readKey(decoder, held);
}
