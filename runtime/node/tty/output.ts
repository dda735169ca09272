// node:tty, and the class of a standard output that is a terminal.

import { receiveSignal } from "../../process/signals.ts";
import { coded } from "../errors.ts";
import { addListenerTo, type EventName, type Listener } from "../events/emitter.ts";
import * as cursor from "../readline/cursor.ts";
import { instanceFor } from "../stream/stream.ts";
import type { Writable } from "../stream/writable.ts";
import { validateInteger } from "../validate.ts";

type Terminal = Writable & { fd: number };
type Environment = Record<string, string | undefined>;

//quince:object %modules%.tty
//quince:alias %modules%.tty.WriteStream %TerminalOutput% attrs=wec
//quince:constant %TerminalOutput%.prototype.isTTY true attrs=wec

//quince:method %modules%.tty.isatty 1 attrs=wec
export function isatty(fd: number): boolean {
  return (fd | 0) === fd && fd >= 0 && $isTerminal(fd);
}

export function validateTerminal(fd: number): void {
  if ((fd | 0) !== fd || fd < 0) throw coded(RangeError, "ERR_INVALID_FD", `"fd" must be a positive integer: ${fd}`);
}

//quince:constructor %TerminalOutput% 1 name="WriteStream" proto=%StandardOutput%.prototype
export function construct(this: unknown, fd: number): Terminal {
  validateTerminal(fd);
  return $newOutput(instanceFor($builtin("%TerminalOutput%"), new.target, this), fd);
}

//quince:getter %TerminalOutput%.prototype.columns
export function columns(this: Terminal): number {
  return $windowSize(this.fd, false);
}

//quince:setter %TerminalOutput%.prototype.columns
export function setColumns(this: Terminal, value: unknown): void {
  $defineKey(this, "columns", value);
}

//quince:getter %TerminalOutput%.prototype.rows
export function rows(this: Terminal): number {
  return $windowSize(this.fd, true);
}

//quince:setter %TerminalOutput%.prototype.rows
export function setRows(this: Terminal, value: unknown): void {
  $defineKey(this, "rows", value);
}

//quince:method %TerminalOutput%.prototype.getWindowSize 0 attrs=wec
export function getWindowSize(this: Terminal): number[] {
  return [this.columns, this.rows];
}

//quince:method %TerminalOutput%.prototype.on 2
//quince:alias %TerminalOutput%.prototype.addListener %TerminalOutput%.prototype.on
export function on(this: Terminal, name: EventName, listener: Listener): Terminal {
  if (name === "resize" && !this._resizes) {
    this._resizes = true;
    receiveSignal($signalNumber("SIGWINCH"), () => this.emit("resize"));
  }
  return addListenerTo(this, name, listener, false);
}

//quince:method %TerminalOutput%.prototype.cursorTo 3 attrs=wec
export function cursorTo(this: Terminal, x: number, y?: number, callback?: () => void): boolean {
  return cursor.cursorTo(this, x, y, callback);
}

//quince:method %TerminalOutput%.prototype.moveCursor 3 attrs=wec
export function moveCursor(this: Terminal, dx: number, dy: number, callback?: () => void): boolean {
  return cursor.moveCursor(this, dx, dy, callback);
}

//quince:method %TerminalOutput%.prototype.clearLine 2 attrs=wec
export function clearLine(this: Terminal, direction: number, callback?: () => void): boolean {
  return cursor.clearLine(this, direction, callback);
}

//quince:method %TerminalOutput%.prototype.clearScreenDown 1 attrs=wec
export function clearScreenDown(this: Terminal, callback?: () => void): boolean {
  return cursor.clearScreenDown(this, callback);
}

function startsWithAny(text: string, words: string): boolean {
  return words.split(" ").some((word) => text.startsWith(word));
}

/** The bits of colour that the environment promises. */
//quince:method %TerminalOutput%.prototype.getColorDepth 0 attrs=wec
export function getColorDepth(env: Environment = process.env): number {
  const { FORCE_COLOR: forced, COLORTERM: colorTerminal, TERM_PROGRAM: program } = env;
  const terminal = env.TERM?.toLowerCase() ?? "";
  if (forced !== undefined) return forced === "3" ? 24 : forced === "2" ? 8 : forced === "" || forced === "1" || forced === "true" ? 4 : 1;
  if (env.NODE_DISABLE_COLORS || env.NO_COLOR || terminal === "dumb") return 1;
  if (env.TMUX) return 24;
  if (env.TF_BUILD !== undefined && env.AGENT_NAME !== undefined) return 4;
  if (env.CI !== undefined) {
    if ((env.GITHUB_ACTIONS ?? env.GITEA_ACTIONS ?? env.CIRCLECI) !== undefined) return 24;
    return (env.APPVEYOR ?? env.BUILDKITE ?? env.DRONE ?? env.GITLAB_CI ?? env.TRAVIS) !== undefined || env.CI_NAME === "codeship" ? 8 : 1;
  }
  if (program === "iTerm.app") return parseInt(env.TERM_PROGRAM_VERSION ?? "0", 10) > 2 ? 24 : 8;
  if (program === "Apple_Terminal") return 8;
  if (program === "HyperTerm" || program === "MacTerm" || colorTerminal === "truecolor" || colorTerminal === "24bit") return 24;
  if (terminal.includes("truecolor") || startsWithAny(terminal, "mosh rxvt-unicode-24bit terminator xterm-kitty")) return 24;
  if (terminal.startsWith("xterm-256")) return 8;
  const known = startsWithAny(terminal, "con dtterm eterm gnome hurd jfbterm konsole kterm mlterm putty rxvt screen st vt100 vt220 xterm");
  return known || colorTerminal || ["ansi", "color", "linux", "direct"].some((word) => terminal.includes(word)) ? 4 : 1;
}

//quince:method %TerminalOutput%.prototype.hasColors 2 attrs=wec
export function hasColors(count?: number | Environment, env?: Environment): boolean {
  if (env === undefined && (count === undefined || (typeof count === "object" && count !== null))) return getColorDepth(count) >= 4;
  validateInteger(count, "count", 2);
  return count <= 2 ** getColorDepth(env);
}
