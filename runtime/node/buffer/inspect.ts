// How a Buffer shows itself.

import { newContext, plural } from "../inspect/context.ts";
import { asMember, showProperty } from "../inspect/properties.ts";
import type { Buffer } from "./buffer.ts";

let chosenLimit: number | undefined;

/** buffer.INSPECT_MAX_BYTES. */
export function shownBytes(): number {
  return chosenLimit ?? 50;
}

export function setShownBytes(limit: number): void {
  chosenLimit = limit;
}

//quince:method Buffer.prototype.inspect 2 attrs=wec
export function inspect(this: Buffer, depth?: number, options?: { showHidden?: boolean }): string {
  const size = $byteCount(this);
  const shown = Math.min(size, shownBytes());
  const parts = size === 0 ? [] : [$spacedHex(this, shown) + (shown < size ? ` ... ${plural(size - shown, "more byte")}` : "")];
  if (options && !(depth! < 0)) {
    const context = newContext(options, { breakLength: Infinity, compact: true });
    for (const key of $shownKeys(this, options.showHidden === true)) parts.push(showProperty(context, this, key, 1, asMember));
  }
  return `<${this.constructor?.name || "Buffer"} ${parts.join(", ")}>`;
}
