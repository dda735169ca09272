// The entries that come from an object's elements and internal slots.

import { type Context, plural } from "./context.ts";
import { arrange } from "./lines.ts";
import { showPrimitive } from "./primitives.ts";
import { asElement, showNested, showProperty, showTrait } from "./properties.ts";

function mostShown(context: Context, length: number): number {
  return Math.min(Math.max(0, context.maxArrayLength), length);
}

function withRemainder(entries: string[], remaining: number): string[] {
  if (remaining > 0) entries.push(`... ${plural(remaining, "more item")}`);
  return entries;
}

/** Goes on from an array's first hole. */
function showSparse(context: Context, array: unknown[], entries: string[], level: number): string[] {
  const most = mostShown(context, array.length);
  const indices = $presentIndices(array);
  let next = entries.length;
  for (let i = entries.length; next < array.length && entries.length < most; ) {
    const present = i < indices.length ? indices[i | 0] : array.length;
    if (present > next) {
      entries.push(context.stylize(`<${plural(present - next, "empty item")}>`, "undefined"));
      next = present;
    } else {
      entries.push(showProperty(context, array, next++, level, asElement));
      i++;
    }
  }
  return withRemainder(entries, array.length - next);
}

export function showArray(context: Context, array: unknown[], level: number): string[] {
  const { length } = array;
  const most = mostShown(context, length);
  const entries: string[] = [];
  for (let i = 0; i < most; i++) {
    if ($slotFlags(array, i) === 0) return showSparse(context, array, entries, level);
    entries.push(showProperty(context, array, i, level, asElement));
  }
  return withRemainder(entries, length - most);
}

export function showTyped(context: Context, array: any, level: number): string[] {
  const length = $typedCount(array);
  const most = mostShown(context, length);
  const entries: string[] = [];
  for (let i = 0; i < most; i++) entries.push(showPrimitive(context, array[i]));
  withRemainder(entries, length - most);
  if (context.showHidden) {
    entries.push(
      showTrait(context, "BYTES_PER_ELEMENT", array.BYTES_PER_ELEMENT, level),
      showTrait(context, "length", array.length, level),
      showTrait(context, "byteLength", array.byteLength, level),
      showTrait(context, "byteOffset", array.byteOffset, level),
    );
    context.bufferOfView = array.buffer;
    entries.push(showTrait(context, "buffer", array.buffer, level));
    context.bufferOfView = undefined;
  }
  return entries;
}

export function showBuffer(context: Context, buffer: ArrayBuffer, level: number): string[] {
  const size = showTrait(context, "byteLength", buffer.byteLength, level);
  if (context.bufferOfView === buffer) return [size];
  const bytes = $bufferPreview(buffer, mostShown(context, 2 ** 32));
  if (bytes === undefined) return [context.stylize("(detached)", "special"), size];
  const remaining = buffer.byteLength - context.maxArrayLength;
  return [`${context.stylize("[Uint8Contents]", "special")}: <${bytes}${remaining > 0 ? ` ... ${plural(remaining, "more byte")}` : ""}>`, size];
}

export function showView(context: Context, view: DataView, level: number): string[] {
  return [
    showTrait(context, "byteLength", view.byteLength, level),
    showTrait(context, "byteOffset", view.byteOffset, level),
    showTrait(context, "buffer", view.buffer, level),
  ];
}

export type Pairing = "single" | "arrow" | "bracket";

/** The entries of a Map, a Set, a weak one, or an iterator over one. */
export function showCollection(context: Context, collection: object, pairing: Pairing, level: number, sort = false): string[] {
  const size = $countEntries(collection);
  const items = $peekEntries(collection, mostShown(context, size));
  const entries: string[] = [];
  context.indentation += 2;
  for (let i = 0; i < items.length; i++) {
    const first = showNested(context, items[i], level, 0);
    if (pairing === "single") {
      entries.push(first);
      continue;
    }
    const second = showNested(context, items[++i], level, 0);
    entries.push(pairing === "arrow" ? `${first} => ${second}` : arrange(context, [first, second], "", "[", "]", level));
  }
  context.indentation -= 2;
  if (sort) entries.sort();
  return withRemainder(entries, size - entries.length);
}

export function showPromise(context: Context, promise: Promise<unknown>, level: number): string[] {
  const state = $promiseState(promise);
  if (state === 0) return [context.stylize("<pending>", "special")];
  const result = showNested(context, $promiseResult(promise), level);
  return [state === 2 ? `${context.stylize("<rejected>", "special")} ${result}` : result];
}
