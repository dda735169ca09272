declare function $newBuffer(size: number): import("./buffer.ts").Buffer;
declare function $copyToBuffer(view: ArrayBufferView, start: number, end: number): import("./buffer.ts").Buffer;
/** Turns a new Uint8Array into a Buffer. */
declare function $asBuffer(array: Uint8Array): import("./buffer.ts").Buffer;
declare function $byteCount(view: ArrayBufferView): number;
declare function $isUint8Array(value: unknown): value is Uint8Array;
declare function $copyBytes(target: ArrayBufferView, at: number, source: ArrayBufferView, start: number, end: number): number;
declare function $fillBytes(view: ArrayBufferView, start: number, end: number, pattern: ArrayBufferView): void;
declare function $compareBytes(a: ArrayBufferView, b: ArrayBufferView): number;
declare function $reverseUnits(view: ArrayBufferView, size: number): void;
declare function $spacedHex(view: ArrayBufferView, most: number): string;
declare function $findBytes(view: ArrayBufferView, needle: ArrayBufferView | number, start: number, end: number, step: number, forwards: boolean): number;
/** The number, as in encodings.ts, of an encoding's name, or -1. */
declare function $encodingOf(name: string): number;
declare function $decodeBytes(view: ArrayBufferView, start: number, end: number, encoding: number): string;
declare function $encodedSize(text: string, encoding: number): number;
declare function $encodeText(text: string, encoding: number): import("./buffer.ts").Buffer;
declare function $writeText(view: ArrayBufferView, text: string, offset: number, length: number, encoding: number): number;
declare function $encodeUTF8(text: string): Uint8Array;
declare function $encodeInto(text: string, array: Uint8Array): { read: number; written: number };
declare function $areASCII(view: ArrayBufferView): boolean;
declare function $areUTF8(view: ArrayBufferView): boolean;
declare function $isLatin1Text(text: string): boolean;
/** Gives 1 for a character out of place, and 2 for a digit left over. */
declare function $decodeForgivingly(text: string): string | number;
