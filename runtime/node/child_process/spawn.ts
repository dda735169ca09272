// Children that run beside the program.

import { signalOf } from "../../process/control.ts";
import { holdForSignals, receiveSignal } from "../../process/signals.ts";
import { abortedBy } from "../aborted.ts";
import { Buffer } from "../buffer/buffer.ts";
import { coded, unsupported } from "../errors.ts";
import { EventEmitter } from "../events/emitter.ts";
import { whenAborted } from "../events/waiting.ts";
import { promisifiedAs } from "../promisified.ts";
import { Socket } from "../stream/socket.ts";
import { clearTimeout, setTimeout } from "../timers/timers.ts";
import { validateAbortSignal, validateFunction, validateNumber } from "../validate.ts";
import { type Command, commandOf, DEFAULT_MAX_BUFFER, inShell, launch, type Options, spawnError } from "./command.ts";

/** What to tell of the end of each child. */
const running = new Map<number, (status: number) => void>();

receiveSignal($signalNumber("SIGCHLD"), () => {
  for (const [pid, ended] of running) {
    const status = $reap(pid, false);
    if (status === undefined) continue;
    running.delete(pid);
    // Output that is already on its way comes first.
    $later(() => ended(status));
  }
});

//quince:export %modules%.child_process.ChildProcess attrs=wec
export class ChildProcess extends EventEmitter {
  connected = false;
  signalCode: string | null = null;
  exitCode: number | null = null;
  killed = false;
  spawnfile: string;
  spawnargs: string[];
  pid: number | undefined;
  stdin: Socket | null;
  stdout: Socket | null;
  stderr: Socket | null;
  stdio: (Socket | null)[];
  /** The child itself and its outputs, until each has ended. */
  #open = 1;
  #holds = false;

  constructor(command: Command) {
    super();
    this.spawnfile = command.file;
    this.spawnargs = command.args;
    if (command.stdio.includes(1) || command.stdio.includes(2)) $shareOutput();
    const { pid, ends } = launch(command);
    this.stdio = ends.map((fd, i) => (fd < 0 ? null : new Socket(fd, { readable: i > 0, allowHalfOpen: false }, true)));
    [this.stdin, this.stdout, this.stderr] = this.stdio;
    for (const output of this.stdio.slice(1)) {
      if (output) this.#open++;
      output?.on("close", () => this.#closeOne()).read(0);
    }
    // A stream that the child now reads must not be read here too.
    for (const given of [command.options.stdio].flat()) if (given instanceof Socket && given.readable) given.pause().stopReading();
    if (pid < 0) {
      $nextTick(() => this.#end(pid, null, spawnError(pid, "spawn", command)));
      return;
    }
    this.pid = pid;
    running.set(pid, (status) => this.#end(status < 0 ? null : status, $signalName(-status) ?? null, undefined));
    this.ref();
    $nextTick(() => this.emit("spawn"));
  }

  #end(code: number | null, signal: string | null, error: Error | undefined): void {
    this.exitCode = code;
    this.signalCode = signal;
    this.unref();
    this.stdin?.destroy();
    if (error) this.emit("error", error);
    else this.emit("exit", code, signal);
    // Output that nobody reads would keep "close" from coming.
    $nextTick(() => this.stdio.forEach((stream) => stream?.readable && !stream._readableState.readableListening && stream.resume()));
    this.#closeOne();
  }

  #closeOne(): void {
    if (--this.#open === 0) this.emit("close", this.exitCode, this.signalCode);
  }

  kill(signal: unknown = "SIGTERM"): boolean {
    const number = signal === 0 ? 0 : signalOf(signal);
    if (!running.has(this.pid!)) return false;
    const result = $sendSignal(this.pid!, number);
    if (result < 0) this.emit("error", $briefSystemError(result, "kill"));
    else this.killed = true;
    return result === 0;
  }

  #hold(holds: boolean): void {
    if (holds !== this.#holds) holdForSignals(holds ? 1 : -1);
    this.#holds = holds;
  }

  ref(): void {
    this.#hold(this.pid !== undefined && this.exitCode === null && this.signalCode === null);
  }

  unref(): void {
    this.#hold(false);
  }

  [Symbol.dispose](): void {
    if (!this.killed) this.kill();
  }
}

//quince:export %modules%.child_process.spawn attrs=wec
export function spawn(file: unknown, args?: unknown, options?: Options): ChildProcess {
  const command = commandOf(file, args, options);
  const { timeout, signal } = command.options;
  validateAbortSignal(signal, "options.signal");
  const child = new ChildProcess(command);
  if (timeout > 0 && child.pid !== undefined) {
    const timer = setTimeout(() => child.kill(command.killSignal), timeout);
    child.once("exit", () => clearTimeout(timer));
  }
  if (signal) child.once("exit", whenAborted(signal, () => child.kill(command.killSignal) && child.emit("error", abortedBy(signal))));
  return child;
}

type Callback = (error: any, stdout: unknown, stderr: unknown) => void;

function collect(file: unknown, args: unknown[], options: Options, callback: Callback | undefined): ChildProcess {
  const { encoding = "utf8", maxBuffer = DEFAULT_MAX_BUFFER, killSignal = "SIGTERM", timeout } = options;
  validateNumber(maxBuffer ?? 0, "options.maxBuffer", 0);
  const child = spawn(file, args, { ...options, stdio: "pipe" });
  const cmd = [file, ...args].join(" ");
  let failure: any;
  const stop = (): void => void child.stdio.forEach((stream) => stream?.destroy());
  const gather = (stream: Socket, name: string): (() => string | Buffer) => {
    const chunks: Buffer[] = [];
    let room = maxBuffer ?? Infinity;
    stream.on("data", (chunk: Buffer | string) => {
      const bytes = typeof chunk === "string" ? Buffer.from(chunk, stream.readableEncoding) : chunk;
      chunks.push(bytes.subarray(0, Math.max(room, 0)));
      if ((room -= bytes.length) >= 0) return;
      failure ??= coded(RangeError, "ERR_CHILD_PROCESS_STDIO_MAXBUFFER", `${name} maxBuffer length exceeded`);
      stop();
      child.kill(killSignal);
    });
    if (Buffer.isEncoding(encoding)) stream.setEncoding(encoding);
    return () => (stream.readableEncoding ? Buffer.concat(chunks).toString(stream.readableEncoding) : Buffer.concat(chunks));
  };
  const stdout = gather(child.stdout!, "stdout");
  const stderr = gather(child.stderr!, "stderr");
  // The children of a shell that was killed may still hold its pipes.
  const timer = timeout > 0 ? setTimeout(stop, timeout) : undefined;
  const report = (code?: number | null, signal?: string | null): void => {
    const pending = callback;
    callback = undefined;
    clearTimeout(timer);
    if (!failure && code !== 0) failure = Object.assign(new Error(`Command failed: ${cmd}\n${stderr()}`), { code, killed: child.killed, signal });
    if (failure) failure.cmd = cmd;
    pending?.(failure ?? null, stdout(), stderr());
  };
  return child.on("close", report).on("error", (error) => {
    failure = error;
    stop();
    report();
  });
}

function promising(start: (...args: any[]) => ChildProcess): (...args: unknown[]) => Promise<unknown> {
  return (...args) => {
    const { promise, resolve, reject } = Promise.withResolvers();
    const done: Callback = (error, stdout, stderr) => (error ? reject(Object.assign(error, { stdout, stderr })) : resolve({ stdout, stderr }));
    return Object.assign(promise, { child: start(...args, done) });
  };
}

//quince:export %modules%.child_process.execFile attrs=wec
export function execFile(file: unknown, ...rest: any[]): ChildProcess {
  const args = Array.isArray(rest[0]) || rest[0] === undefined || rest[0] === null ? rest.shift() : undefined;
  const options = typeof rest[0] === "function" ? undefined : rest.shift();
  if (rest[0] !== undefined && rest[0] !== null) validateFunction(rest[0], "callback");
  return collect(file, args ?? [], options ?? {}, rest[0]);
}

//quince:export %modules%.child_process.exec attrs=wec
export function exec(command: unknown, options?: any, callback?: Callback): ChildProcess {
  return typeof options === "function" ? exec(command, undefined, options) : execFile(command, [], inShell(command, options), callback);
}

promisifiedAs(execFile, promising(execFile));
promisifiedAs(exec, promising(exec));

//quince:export %modules%.child_process.fork attrs=wec
export function fork(): never {
  throw unsupported("child_process.fork()");
}
