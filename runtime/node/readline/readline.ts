// The Interface of node:readline and of node:readline/promises.

import { AbortError, abortedBy } from "../aborted.ts";
import { coded, invalidArgValue } from "../errors.ts";
import { EventEmitter } from "../events/emitter.ts";
import { iterateEvents, whenAborted } from "../events/waiting.ts";
import { promisifiedAs } from "../promisified.ts";
import type { Stream } from "../stream/stream.ts";
import { StringDecoder } from "../string_decoder/string_decoder.ts";
import { type Signal, validateAbortSignal, validateArray, validateNumber, validateString } from "../validate.ts";
import { moveTo, type Position, positionAfter, pressKey, refresh } from "./editor.ts";
import { emitKeypressEvents, type Key } from "./keys.ts";

type Completer = (line: string, done: (error: unknown, result: [string[], string]) => void) => void;

/** A completer may take a callback, or return its result or a promise of it. */
function completerOf(given: any): Completer | undefined {
  if (given !== undefined && typeof given !== "function") throw invalidArgValue("completer", given);
  if (given === undefined || given.length === 2) return given;
  return (line, done) => {
    const result = given(line);
    if (typeof result?.then === "function") result.then((value: any) => done(null, value), done);
    else done(null, result);
  };
}

function endsLine(c: number): boolean {
  return c === 10 || c === 13 || c === 0x2028 || c === 0x2029;
}

//quince:export %modules%.readline.Interface attrs=wec
export class Interface extends EventEmitter {
  input: Stream;
  output: Stream | undefined;
  terminal: boolean;
  completer: Completer | undefined;
  crlfDelay: number;
  escapeCodeTimeout: number;
  tabSize: number;
  history: string[];
  historySize: number;
  removeHistoryDuplicates: boolean;
  historyIndex = -1;
  historyPrefix: string | undefined;
  line = "";
  cursor = 0;
  prevRows = 0;
  killed = "";
  previousKey: Key | undefined;
  sawReturnAt: number | undefined;
  paused = false;
  closed: boolean | undefined;
  #prompt: string;
  #question: { prompt: string; answer: (line: string) => void } | undefined;
  #decoder: StringDecoder = new (StringDecoder as any)("utf8");
  /** The start of a line that has not ended, when there is no terminal. */
  #partial = "";
  #lines: AsyncIterableIterator<unknown> | undefined;

  constructor(first: any, output?: Stream, completer?: unknown, terminal?: boolean) {
    super();
    const options = first?.input ? first : { input: first, output, completer, terminal };
    const { input, history = [], historySize = 30, signal } = options;
    validateAbortSignal(signal, "options.signal");
    validateArray(history, "history");
    validateNumber(historySize, "historySize", 0);
    this.input = input;
    this.output = options.output;
    this.terminal = !!(options.terminal ?? options.output?.isTTY);
    this.completer = completerOf(options.completer);
    this.crlfDelay = Math.max(options.crlfDelay || 0, 100);
    this.escapeCodeTimeout = options.escapeCodeTimeout ?? 500;
    this.tabSize = options.tabSize ?? 8;
    this.history = history;
    this.historySize = historySize;
    this.removeHistoryDuplicates = !!options.removeHistoryDuplicates;
    this.#prompt = options.prompt ?? "> ";
    this.#listen(input, "error", (error) => this.emit("error", error));
    this.#listen(input, "end", () => this.#endInput());
    if (this.terminal) {
      emitKeypressEvents(input, this);
      this.#listen(input, "keypress", (text, key) => this._ttyWrite(text, key));
      if (this.output) this.#listen(this.output, "resize", () => this._refreshLine());
      input.setRawMode?.(true);
    } else {
      this.#listen(input, "data", (chunk) => this._normalWrite(chunk));
    }
    if (signal) this.once("close", whenAborted(signal, () => this.close()));
    input.resume();
  }

  #listen(stream: Stream, name: string, listener: (...args: any[]) => void): void {
    stream.on(name, listener);
    this.once("close", () => stream.removeListener(name, listener));
  }

  #endInput(): void {
    const last = this.terminal ? this.line : this.#partial;
    if (last !== "") this.emit("line", last);
    this.close();
  }

  #requireOpen(): void {
    if (this.closed) throw coded(Error, "ERR_USE_AFTER_CLOSE", "readline was closed");
  }

  /** Whether a newline now belongs to a carriage return that came at some time. */
  endsReturn(time: number | undefined): boolean {
    return time !== undefined && $sinceStart() - time <= this.crlfDelay;
  }

  _normalWrite(chunk: Uint8Array | string | undefined): void {
    if (chunk === undefined) return;
    const text = this.#decoder.write(chunk);
    let start = text.charCodeAt(0) === 10 && this.endsReturn(this.sawReturnAt) ? 1 : 0;
    this.sawReturnAt = text.endsWith("\r") ? $sinceStart() : undefined;
    for (let i = start; i < text.length; i++) {
      const c = text.charCodeAt(i);
      if ((c > 13 && c < 0x2028) || !endsLine(c)) continue;
      const line = this.#partial + text.slice(start, i);
      if (c === 13 && text.charCodeAt(i + 1) === 10) i++;
      start = i + 1;
      this.#partial = "";
      this._onLine(line);
    }
    this.#partial += text.slice(start);
  }

  _onLine(line: string): void {
    const question = this.#dropQuestion();
    if (question) question(line);
    else this.emit("line", line);
  }

  #dropQuestion(): ((line: string) => void) | undefined {
    const question = this.#question;
    this.#question = undefined;
    if (question) this.#prompt = question.prompt;
    return question?.answer;
  }

  _ttyWrite(text: string | undefined, key?: Key): void {
    pressKey(this, text, key ?? {});
  }

  _writeToOutput(text: string): void {
    validateString(text, "stringToWrite");
    this.output?.write(text);
  }

  _refreshLine(): void {
    refresh(this);
  }

  get columns(): number {
    return this.output?.columns || Infinity;
  }

  getCursorPos(): Position {
    return positionAfter(this, this.#prompt + this.line.slice(0, this.cursor));
  }

  clearLine(): void {
    moveTo(this, this.line.length);
    this._writeToOutput("\r\n");
    this.line = "";
    this.cursor = this.prevRows = 0;
  }

  setPrompt(prompt: string): void {
    this.#prompt = prompt;
  }

  getPrompt(): string {
    return this.#prompt;
  }

  prompt(keepsCursor?: boolean): void {
    if (this.paused) this.resume();
    if (!this.terminal || process.env.TERM === "dumb") return this._writeToOutput(this.#prompt);
    if (!keepsCursor) this.cursor = 0;
    this._refreshLine();
  }

  question(query: string, options: any, callback?: (line: string) => void): unknown {
    const answer = typeof options === "function" ? options : callback;
    const signal: Signal | undefined = options?.signal;
    validateAbortSignal(signal, "options.signal");
    if (signal?.aborted || typeof answer !== "function") return undefined;
    this.#requireOpen();
    if (!this.#question) {
      const ignoreSignal = signal && whenAborted(signal, () => this.#dropQuestion() && this.clearLine());
      this.#question = { prompt: this.#prompt, answer: (line) => (ignoreSignal?.(), answer(line)) };
      this.#prompt = query;
    }
    return this.prompt();
  }

  write(text: string, key?: Key): void {
    this.#requireOpen();
    if (this.paused) this.resume();
    if (this.terminal) this._ttyWrite(text, key);
    else this._normalWrite(text);
  }

  pause(): this {
    this.#requireOpen();
    if (this.paused) return this;
    this.input.pause();
    this.paused = true;
    this.emit("pause");
    return this;
  }

  resume(): this {
    this.#requireOpen();
    if (!this.paused) return this;
    this.input.resume();
    this.paused = false;
    this.emit("resume");
    return this;
  }

  close(): void {
    if (this.closed) return;
    this.pause();
    if (this.terminal) this.input.setRawMode?.(false);
    this.closed = true;
    this.emit("close");
  }

  [Symbol.asyncIterator](): AsyncIterableIterator<unknown> {
    return (this.#lines ??= iterateEvents(this, "line", { close: ["close"], highWaterMark: 1024 }, (args) => args[0]));
  }

  [Symbol.dispose](): void {
    this.close();
  }
}

function ask(this: Interface, query: string, options?: { signal?: Signal }): Promise<string> {
  return new Promise((resolve, reject) => {
    const signal = options?.signal;
    const interrupted = (): unknown => this.previousKey?.ctrl && reject(new AbortError(`Aborted with Ctrl+${this.previousKey.name!.toUpperCase()}`));
    $call(Interface.prototype.question, this, query, options, (line: string) => {
      ignoreSignal?.();
      this.removeListener("close", interrupted);
      resolve(line);
    });
    const ignoreSignal = signal && whenAborted(signal, () => reject(abortedBy(signal)));
    if (this.terminal) this.once("close", interrupted);
  });
}

promisifiedAs(Interface.prototype.question, ask);

//quince:export %modules%.readline.createInterface attrs=wec
export function createInterface(input: unknown, output?: Stream, completer?: unknown, terminal?: boolean): Interface {
  return new Interface(input, output, completer, terminal);
}

//quince:object %modules%.readline/promises
//quince:alias %modules%.readline.promises %modules%.readline/promises attrs=wec

const Base = Interface;

//quince:export %modules%.readline/promises.Interface attrs=wec
export const PromisingInterface = class Interface extends Base {
  question(query: string, options?: { signal?: Signal }): Promise<string> {
    return $call(ask, this, query, options);
  }
};

//quince:export %modules%.readline/promises.createInterface attrs=wec
export function createPromisingInterface(input: unknown, output?: Stream, completer?: unknown, terminal?: boolean): Interface {
  return new PromisingInterface(input, output, completer, terminal);
}
