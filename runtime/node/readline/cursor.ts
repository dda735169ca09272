// Moving the cursor of a terminal, and clearing parts of it.

import { coded, invalidArgValue } from "../errors.ts";
import type { Stream } from "../stream/stream.ts";
import { validateFunction } from "../validate.ts";

type Output = Stream | null | undefined;
type Callback = (error: null) => void;

//quince:object %modules%.readline

export const CLEAR_DOWN = "\x1b[0J";

export function goingTo(x: number, y: number | undefined): string {
  return typeof y === "number" ? `\x1b[${y + 1};${x + 1}H` : `\x1b[${x + 1}G`;
}

export function movingBy(dx: number, dy: number): string {
  return (dx < 0 ? `\x1b[${-dx}D` : dx > 0 ? `\x1b[${dx}C` : "") + (dy < 0 ? `\x1b[${-dy}A` : dy > 0 ? `\x1b[${dy}B` : "");
}

export function clearingLine(direction: number): string {
  return `\x1b[${direction < 0 ? 1 : direction > 0 ? 0 : 2}K`;
}

function send(stream: Output, sequence: string, callback: Callback | undefined): boolean {
  if (callback !== undefined) validateFunction(callback, "callback");
  if (stream && sequence !== "") return stream.write(sequence, callback);
  if (callback) $nextTick(() => callback(null));
  return true;
}

//quince:method %modules%.readline.cursorTo 4 attrs=wec
export function cursorTo(stream: Output, x: number, y?: number | Callback, callback?: Callback): boolean {
  if (typeof y === "function") return cursorTo(stream, x, undefined, y);
  if (Number.isNaN(x)) throw invalidArgValue("x", x);
  if (Number.isNaN(y)) throw invalidArgValue("y", y);
  if (stream && typeof x !== "number" && typeof y === "number") throw coded(TypeError, "ERR_INVALID_CURSOR_POS", "Cannot set cursor row without setting its column");
  return send(stream, typeof x === "number" ? goingTo(x, y) : "", callback);
}

//quince:method %modules%.readline.moveCursor 4 attrs=wec
export function moveCursor(stream: Output, dx: number, dy: number, callback?: Callback): boolean {
  return send(stream, movingBy(dx, dy), callback);
}

//quince:method %modules%.readline.clearLine 3 attrs=wec
export function clearLine(stream: Output, direction: number, callback?: Callback): boolean {
  return send(stream, clearingLine(direction), callback);
}

//quince:method %modules%.readline.clearScreenDown 2 attrs=wec
export function clearScreenDown(stream: Output, callback?: Callback): boolean {
  return send(stream, CLEAR_DOWN, callback);
}
