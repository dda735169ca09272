// util.styleText.

import { invalidArgType, invalidArgValue } from "../errors.ts";
import { palette } from "../inspect/colors.ts";
import { validateBoolean, validateOneOf, validateString } from "../validate.ts";

function trueColor(format: string): [string, number] {
  const digits = format.length === 4 ? Array.from(format.slice(1), (digit) => digit + digit).join("") : format.slice(1);
  const rgb = digits.length === 6 ? Number(`0x${digits}`) : NaN;
  if (Number.isNaN(rgb)) throw invalidArgValue("format", format, "must be a valid hex color (#RGB or #RRGGBB)");
  return [`38;2;${rgb >> 16};${(rgb >> 8) & 255};${rgb & 255}`, 39];
}

function codesOf(format: unknown): [open: string | number, close: number] {
  if (typeof format === "string" && format.startsWith("#")) return trueColor(format);
  const codes = typeof format === "string" ? $readKey(palette.colors, format) : undefined;
  if (codes === undefined) validateOneOf(format, "format", $shownKeys(palette.colors, true));
  return codes;
}

function isColorful(stream: any): boolean {
  if (stream === undefined) return $hasColors(1);
  if (typeof stream?.write !== "function" && typeof stream?.pipe !== "function") {
    throw invalidArgType("stream", ["ReadableStream", "WritableStream", "Stream"], stream);
  }
  return $wantsColors(stream.isTTY === true);
}

//quince:method %modules%.util.styleText 2 attrs=wec
export function styleText(format: unknown, text: string, { validateStream = true, stream }: { validateStream?: boolean; stream?: unknown } = {}): string {
  validateString(text, "text");
  validateBoolean(validateStream, "options.validateStream");
  const isWanted = !validateStream || isColorful(stream);
  let before = "";
  let inner = text;
  let after = "";
  for (const name of Array.isArray(format) ? format : [format]) {
    if (name === "none") continue;
    const [on, off] = codesOf(name);
    const open = `\x1b[${on}m`;
    const close = `\x1b[${off}m`;
    // A nested style must not end this one. Bold and dim share their closing code, which therefore stays.
    const end = inner.endsWith(close) ? close : "";
    inner = inner.slice(0, inner.length - end.length).replaceAll(close, off === 22 ? close + open : open) + end;
    before += open;
    after = close + after;
  }
  return isWanted ? before + inner + after : text;
}
