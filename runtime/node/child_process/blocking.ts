// Running a child to its end.

import { Buffer } from "../buffer/buffer.ts";
import { invalidArgType } from "../errors.ts";
import { validateNumber } from "../validate.ts";
import { type Command, commandOf, DEFAULT_MAX_BUFFER, inShell, launch, type Options, spawnError } from "./command.ts";

interface Result {
  error?: Error;
  status: number | null;
  signal: string | null;
  output: unknown[] | null;
  pid: number;
  stdout: any;
  stderr: any;
}

let block: Uint8Array | undefined;

function isWaiting(count: number): boolean {
  return count < 0 && $errorName(count) === "EAGAIN";
}

/** Feeds a child and gathers what it writes. Returns the number of the error that cut that short, or 0. */
function exchange(ends: number[], input: ArrayBufferView, outputs: Buffer[][], room: number, deadline: number): number {
  let writer = ends[0];
  let readers = ends.filter((fd, i) => i > 0 && fd >= 0);
  block ??= new Uint8Array(1 << 16);
  for (let written = 0; ; ) {
    if (writer >= 0) {
      const count = written < input.byteLength ? $transferReady(writer, input, written, true) : 0;
      written += Math.max(count, 0);
      if (written === input.byteLength || (count < 0 && !isWaiting(count))) {
        $endWriting(writer);
        writer = -1;
      }
    }
    if (writer < 0 && readers.length === 0) return 0;
    const left = deadline - $sinceStart();
    if (left <= 0) return $errorNumber("ETIMEDOUT");
    $awaitReady(readers, writer, left === Infinity ? -1 : left);
    readers = readers.filter((fd) => {
      const count = $transferReady(fd, block!, 0, false);
      if (count <= 0) return isWaiting(count);
      room -= count;
      return outputs[+ends.indexOf(fd)].push($copyToBuffer(block!, 0, count));
    });
    if (room < 0) return $errorNumber("ENOBUFS");
  }
}

/** Waits for a child until a time, and gives its status if it has ended. */
function reapBy(pid: number, deadline: number): number | undefined {
  for (let pause = 0.05; ; pause = Math.min(2 * pause, 10)) {
    const status = $reap(pid, deadline === Infinity);
    if (status !== undefined || $sinceStart() >= deadline) return status;
    $awaitReady([], -1, pause);
  }
}

function run(command: Command): Result {
  const { input, encoding, timeout, maxBuffer = DEFAULT_MAX_BUFFER } = command.options;
  const decodes = encoding && encoding !== "buffer";
  validateNumber(maxBuffer ?? 0, "options.maxBuffer", 0);
  if (input && typeof input !== "string" && !ArrayBuffer.isView(input)) throw invalidArgType("options.stdio[0]", ["Buffer", "TypedArray", "DataView", "string"], input);
  const bytes = ArrayBuffer.isView(input) ? input : Buffer.from(input || "", decodes ? encoding : undefined);
  if (input) command.stdio[0] = "pipe";

  const deadline = timeout > 0 ? $sinceStart() + timeout : Infinity;
  const { pid, ends } = launch(command);
  const outputs = ends.map((): Buffer[] => []);
  let errno = pid < 0 ? pid : exchange(ends, bytes, outputs, maxBuffer || Infinity, deadline);
  let status = errno < 0 ? undefined : reapBy(pid, deadline);
  if (pid > 0 && status === undefined) $sendSignal(pid, command.killSignal);
  for (const fd of ends) if (fd >= 0) $closeFile(fd);
  if (pid < 0) return { error: spawnError(pid, "spawnSync", command), status: null, signal: null, output: null, pid: 0, stdout: undefined, stderr: undefined };
  if (status === undefined) errno ||= $errorNumber("ETIMEDOUT");
  status ??= $reap(pid, true)!;

  const output = outputs.map((chunks, i) => (i === 0 || ends[+i] < 0 ? null : decodes ? Buffer.concat(chunks).toString(encoding) : Buffer.concat(chunks)));
  const result = { status: status < 0 ? null : status, signal: $signalName(-status) ?? null, output, pid, stdout: output[1], stderr: output[2] };
  return errno < 0 ? { error: spawnError(errno, "spawnSync", command), ...result } : result;
}

//quince:method %modules%.child_process.spawnSync 3 attrs=wec
export function spawnSync(file: unknown, args?: unknown, options?: Options): Result {
  return run(commandOf(file, args, options));
}

function outputOf(command: Command, description: string): unknown {
  const result = run(command);
  if (!command.options.stdio && result.stderr?.length > 0) process.stderr.write(result.stderr);
  if (!result.error && result.status === 0) return result.stdout;
  throw Object.assign(result.error ?? new Error(`Command failed: ${description}${result.stderr?.length > 0 ? `\n${result.stderr}` : ""}`), result);
}

//quince:method %modules%.child_process.execFileSync 3 attrs=wec
export function execFileSync(file: unknown, args?: unknown, options?: Options): unknown {
  const command = commandOf(file, args, options ?? undefined);
  return outputOf(command, [command.options.argv0 || file, ...(Array.isArray(args) ? args : [])].join(" "));
}

//quince:method %modules%.child_process.execSync 2 attrs=wec
export function execSync(command: string, options?: Options): unknown {
  return outputOf(commandOf(command, [], inShell(command, options)), command);
}
