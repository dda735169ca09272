// Editing a line on a terminal.

import { CLEAR_DOWN, goingTo, movingBy } from "./cursor.ts";
import type { Key } from "./keys.ts";
import type { Interface } from "./readline.ts";

export interface Position {
  cols: number;
  rows: number;
}

/** Where the cursor is after some text that starts a row. */
export function positionAfter(editor: Interface, text: string): Position {
  const { columns, tabSize } = editor;
  let rows = 0;
  let offset = 0;
  for (const character of $stripControls(text)) {
    if (character === "\n") {
      rows += Math.ceil(offset / columns) || 1;
      offset = 0;
    } else {
      const width = character === "\t" ? tabSize - (offset % tabSize) : $displayWidth(character, false);
      offset += width + (width === 2 && (offset + 1) % columns === 0 ? 1 : 0);
    }
  }
  return { cols: offset % columns, rows: rows + Math.floor(offset / columns) };
}

export function refresh(editor: Interface): void {
  const { output } = editor;
  const text = editor.getPrompt() + editor.line;
  const end = positionAfter(editor, text);
  const at = editor.getCursorPos();
  output?.write(movingBy(0, -editor.prevRows) + goingTo(0, undefined) + CLEAR_DOWN);
  editor._writeToOutput(text);
  if (end.cols === 0) editor._writeToOutput(" ");
  output?.write(goingTo(at.cols, undefined) + movingBy(0, at.rows - end.rows));
  editor.prevRows = at.rows;
}

export function moveTo(editor: Interface, cursor: number): void {
  const from = editor.getCursorPos();
  editor.cursor = Math.max(0, Math.min(cursor, editor.line.length));
  const to = editor.getCursorPos();
  if (from.rows !== to.rows) editor._refreshLine();
  else if (from.cols !== to.cols) editor.output?.write(movingBy(to.cols - from.cols, 0));
}

/** Replaces a part of the line, and leaves the cursor after the new text. */
function replace(editor: Interface, start: number, end: number, text: string): void {
  const appends = start === editor.line.length && text !== "";
  const { rows } = editor.getCursorPos();
  editor.line = editor.line.slice(0, start) + text + editor.line.slice(end);
  editor.cursor = start + text.length;
  if (appends && editor.getCursorPos().rows === rows) editor._writeToOutput(text);
  else if (start < end || text !== "") editor._refreshLine();
}

function cut(editor: Interface, start: number, end: number): void {
  editor.killed = editor.line.slice(start, end);
  replace(editor, start, end, "");
}

function characterBefore({ line, cursor }: Interface): number {
  return Math.max(cursor - (line.codePointAt(cursor - 2)! > 0xffff ? 2 : 1), 0);
}

function characterAfter({ line, cursor }: Interface): number {
  return Math.min(cursor + (line.codePointAt(cursor)! > 0xffff ? 2 : 1), line.length);
}

function wordBefore({ line, cursor }: Interface): number {
  return line.slice(0, cursor).search(/(?:[^\w\s]+|\w+)?\s*$/);
}

function wordAfter({ line, cursor }: Interface): number {
  return cursor + /^(?:[^\w\s]+|\w+)?\s*/.exec(line.slice(cursor))![0].length;
}

/** Steps through the lines of the history that start with what was typed. */
function recall(editor: Interface, step: number): void {
  const { history } = editor;
  const prefix = (editor.historyPrefix ??= editor.line.slice(0, editor.cursor));
  if (step > 0 ? editor.historyIndex >= history.length || history.length === 0 : editor.historyIndex < 0) return;
  let index = editor.historyIndex + step;
  while (index >= 0 && index < history.length && (!history[+index].startsWith(prefix) || history[+index] === editor.line)) index += step;
  editor.historyIndex = index;
  editor.line = history[+index] ?? prefix;
  editor.cursor = editor.line.length;
  editor._refreshLine();
}

function submit(editor: Interface): void {
  const { line, history, historySize } = editor;
  if (line.trim() !== "" && historySize > 0) {
    if (editor.removeHistoryDuplicates && history.includes(line)) history.splice(history.indexOf(line), 1);
    if (history[0] !== line && history.unshift(line) > historySize) history.pop();
    editor.emit("history", history);
  }
  editor.historyIndex = -1;
  editor.clearLine();
  editor._onLine(line);
}

/** Inserts what all completions share, or lists them at a second tab. */
function complete(editor: Interface, lists: boolean): void {
  editor.pause().completer!(editor.line.slice(0, editor.cursor), (error, result) => {
    editor.resume();
    if (error) return editor._writeToOutput(`Tab completion error: ${error}`);
    const choices = (result[0] ?? []).filter(Boolean);
    const shared = choices.reduce((prefix, choice) => {
      while (!choice.startsWith(prefix)) prefix = prefix.slice(0, -1);
      return prefix;
    }, choices[0] ?? "");
    if (shared.startsWith(result[1]) && shared.length > result[1].length) return replace(editor, editor.cursor, editor.cursor, shared.slice(result[1].length));
    if (!lists || choices.length === 0) return;
    const width = Math.max(...choices.map((choice) => choice.length)) + 2;
    const perRow = editor.columns === Infinity ? 1 : Math.floor(editor.columns / width) || 1;
    const cells = choices.map((choice, i) => ((i + 1) % perRow === 0 || i === choices.length - 1 ? `${choice}\r\n` : choice.padEnd(width)));
    editor._writeToOutput(`\r\n${cells.join("")}\r\n`);
    editor._refreshLine();
  });
}

export function pressKey(editor: Interface, text: string | undefined, key: Key): void {
  const { cursor, line, previousKey, sawReturnAt } = editor;
  const chord = (key.ctrl ? "C-" : key.meta ? "M-" : "") + key.name;
  editor.previousKey = key;
  editor.sawReturnAt = chord === "return" ? $sinceStart() : undefined;
  if (chord !== "up" && chord !== "down") editor.historyPrefix = undefined;
  switch (chord) {
    case "C-c": return editor.listenerCount("SIGINT") > 0 ? void editor.emit("SIGINT") : editor.close();
    case "C-d": return line === "" ? editor.close() : replace(editor, cursor, characterAfter(editor), "");
    case "C-z": return suspend(editor);
    case "C-l":
      editor.output?.write(goingTo(0, 0) + CLEAR_DOWN);
      return editor._refreshLine();
    case "return": return submit(editor);
    case "enter": return editor.endsReturn(sawReturnAt) ? undefined : submit(editor);
    case "backspace": case "C-h": return replace(editor, characterBefore(editor), cursor, "");
    case "delete": return replace(editor, cursor, characterAfter(editor), "");
    case "C-u": return cut(editor, 0, cursor);
    case "C-k": return cut(editor, cursor, line.length);
    case "C-w": case "C-backspace": case "M-backspace": return replace(editor, wordBefore(editor), cursor, "");
    case "C-delete": case "M-d": case "M-delete": return replace(editor, cursor, wordAfter(editor), "");
    case "C-y": return replace(editor, cursor, cursor, editor.killed);
    case "home": case "C-a": return moveTo(editor, 0);
    case "end": case "C-e": return moveTo(editor, line.length);
    case "left": case "C-b": return moveTo(editor, characterBefore(editor));
    case "right": case "C-f": return moveTo(editor, characterAfter(editor));
    case "C-left": case "M-b": return moveTo(editor, wordBefore(editor));
    case "C-right": case "M-f": return moveTo(editor, wordAfter(editor));
    case "up": case "C-p": return recall(editor, 1);
    case "down": case "C-n": return recall(editor, -1);
  }
  if (chord === "tab" && editor.completer) return complete(editor, previousKey?.name === "tab");
  if (key.ctrl || key.meta || !text) return;
  text.split(/\r\n?|\n/).forEach((part, i) => {
    if (i > 0) submit(editor);
    replace(editor, editor.cursor, editor.cursor, part);
  });
}

function suspend(editor: Interface): void {
  if (editor.listenerCount("SIGTSTP") > 0) return void editor.emit("SIGTSTP");
  editor.input.setRawMode?.(false);
  process.kill(process.pid, "SIGTSTP");
  editor.input.setRawMode?.(true);
  editor.emit("SIGCONT");
  editor._refreshLine();
}
