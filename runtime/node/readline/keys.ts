// Turning what a terminal sends into "keypress" events.

import type { Stream } from "../stream/stream.ts";
import { StringDecoder } from "../string_decoder/string_decoder.ts";
import { clearTimeout, setTimeout } from "../timers/timers.ts";

export interface Key {
  sequence?: string;
  name?: string;
  ctrl?: boolean;
  meta?: boolean;
  shift?: boolean;
  code?: string;
}

const ESCAPE = "\x1b";

const namedCodes = new Map(
  ("A up,B down,C right,D left,E clear,F end,H home,P f1,Q f2,R f3,S f4,Z tab,[A f1,[B f2,[C f3,[D f4,[E f5," +
    "1~ home,2~ insert,3~ delete,4~ end,5~ pageup,6~ pagedown,7~ home,8~ end,11~ f1,12~ f2,13~ f3,14~ f4,15~ f5," +
    "17~ f6,18~ f7,19~ f8,20~ f9,21~ f10,23~ f11,24~ f12,200~ paste-start,201~ paste-end")
    .split(",")
    .map((pair) => pair.split(" ") as [string, string]),
);

const namedCharacters = new Map([["\r", "return"], ["\n", "enter"], ["\t", "tab"], ["\b", "backspace"], ["\x7f", "backspace"], [ESCAPE, "escape"], [" ", "space"]]);

/** The first key in some text, or undefined if that stops in the middle of one and more may come. */
function firstKey(text: string, complete: boolean): Key | undefined {
  const escapes = text.startsWith(ESCAPE + ESCAPE) ? 2 : text.startsWith(ESCAPE) ? 1 : 0;
  const rest = text.slice(escapes, escapes + 24);
  if (escapes > 0 && !complete && /^(?:O\d?|\[\[?[\d;]*)?$/.test(rest)) return undefined;
  const control = escapes > 0 ? /^([O[])(\[?)(\d*)(?:;(\d+))?([^\d;])/.exec(rest) : null;
  if (control) {
    const [whole, introducer, bracket, number, modifier, last] = control;
    const code = last === "~" ? bracket + number + last : bracket + last;
    const bits = Number(modifier ?? (last === "~" ? 1 : number || 1)) - 1;
    const sequence = text.slice(0, escapes + whole.length);
    return { sequence, name: namedCodes.get(code) ?? "undefined", ctrl: !!(bits & 4), meta: !!(bits & 10), shift: !!(bits & 1) || last === "Z", code: introducer + code };
  }
  const character = rest === "" ? ESCAPE : String.fromCodePoint(rest.codePointAt(0)!);
  const ctrl = character <= "\x1a" && !namedCharacters.has(character);
  const name = ctrl ? String.fromCharCode(character.charCodeAt(0) + 96) : /^[a-z\d]$/i.test(character) ? character.toLowerCase() : namedCharacters.get(character);
  return { sequence: rest === "" ? text : text.slice(0, escapes + character.length), name, ctrl, meta: escapes > 0, shift: character >= "A" && character <= "Z" };
}

const decoding = new WeakSet<Stream>();

//quince:export %modules%.readline.emitKeypressEvents attrs=wec
export function emitKeypressEvents(input: Stream, settings?: { escapeCodeTimeout?: number }): void {
  if (decoding.has(input)) return;
  decoding.add(input);
  const decoder: StringDecoder = new (StringDecoder as any)("utf8");
  let pending = "";
  let timer: unknown;
  const emitKeys = (complete: boolean): void => {
    for (let key; pending !== "" && (key = firstKey(pending, complete)); ) {
      pending = pending.slice(key.sequence!.length);
      input.emit("keypress", key.sequence!.startsWith(ESCAPE) ? undefined : key.sequence, key);
    }
    if (pending !== "") timer = setTimeout(() => emitKeys(true), settings?.escapeCodeTimeout ?? 500);
  };
  // The input is read only while someone listens for keys.
  const receive = (chunk: Uint8Array | string): void => {
    if (input.listenerCount("keypress") === 0) return void input.removeListener("data", receive).on("newListener", awaitListener);
    clearTimeout(timer);
    pending += decoder.write(chunk);
    emitKeys(false);
  };
  const awaitListener = (name: unknown): unknown => name === "keypress" && input.removeListener("newListener", awaitListener).on("data", receive);
  if (input.listenerCount("keypress") > 0) input.on("data", receive);
  else input.on("newListener", awaitListener);
}
