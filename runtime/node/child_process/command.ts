// From the arguments of spawn and its kin to a running child.

import { signalOf } from "../../process/control.ts";
import { invalidArgType, invalidArgValue } from "../errors.ts";
import { pathOf } from "../fs/arguments.ts";
import { validateBoolean, validateInt32, validateInteger, validateObject, validateString } from "../validate.ts";

export type Options = Record<string, any>;

export interface Command {
  file: string;
  /** The first is the program's own name. */
  args: string[];
  options: Options;
  killSignal: number;
  /** For each of the child's descriptors: "pipe", or one of ours, or -1 for none. */
  stdio: ("pipe" | number)[];
}

//quince:object %modules%.child_process

export function withoutZeros(text: string, name: string): string {
  if (text.includes("\0")) throw invalidArgValue(name, text, "must be a string without null bytes");
  return text;
}

function stdioOf(given: any): Command["stdio"] {
  if (!Array.isArray(given) && !["pipe", "overlapped", "ignore", "inherit"].includes(given)) throw invalidArgValue("stdio", given);
  const list: any[] = Array.isArray(given) ? given : [given, given, given];
  return Array.from({ length: Math.max(list.length, 3) }, (_, i) => {
    const item = list[+i] ?? (i < 3 ? "pipe" : "ignore");
    if (item === "pipe" || item === "overlapped") return "pipe";
    if (item === "ignore" || item === "inherit") return item === "ignore" ? -1 : i;
    if (item === "ipc") throw invalidArgValue("stdio", item, "is not supported in a program compiled by quince");
    if (typeof (item.fd ?? item) !== "number") throw invalidArgValue("stdio", item);
    return item.fd ?? item;
  });
}

export function commandOf(file: unknown, given: any, options?: Options): Command {
  validateString(file, "file");
  if (withoutZeros(file, "file") === "") throw invalidArgValue("file", file, "cannot be empty");
  if (given !== undefined && given !== null && !Array.isArray(given)) {
    if (typeof given !== "object") throw invalidArgType("args", "object", given);
    options = given;
  }
  const args = Array.isArray(given) ? Array.from(given, (arg, i) => withoutZeros(`${arg}`, `args[${i}]`)) : [];
  if (options !== undefined) validateObject(options, "options");
  options = { ...options };
  const { shell, argv0, timeout } = options;
  if (options.cwd) options.cwd = pathOf(options.cwd, "options.cwd");
  validateBoolean(options.detached ?? false, "options.detached");
  validateInt32(options.uid ?? 0, "options.uid");
  validateInt32(options.gid ?? 0, "options.gid");
  validateString(argv0 ?? "", "options.argv0");
  validateInteger(timeout ?? 0, "timeout", 0);
  if (typeof (shell ?? false) !== "boolean" && typeof shell !== "string") throw invalidArgType("options.shell", ["boolean", "string"], shell);
  const program = shell === true ? "/bin/sh" : shell || file;
  return {
    file: program,
    args: [argv0 ?? program, ...(shell ? ["-c", [file, ...args].join(" ")] : args)],
    options,
    killSignal: signalOf(options.killSignal ?? "SIGTERM"),
    stdio: stdioOf(options.stdio ?? "pipe"),
  };
}

/** Starts a child. The id is an error's number if that failed. There is an end of ours for each pipe, and -1 for the rest. */
export function launch({ file, args, options, stdio }: Command): { pid: number; ends: number[] } {
  const variables = options.env || process.env;
  const environment: string[] = [];
  for (const name in variables) {
    if (variables[name] !== undefined) environment.push(withoutZeros(`${name}=${variables[name]}`, `options.env['${name}']`));
  }
  const files = file.includes("/") ? [file] : `${variables.PATH ?? "/usr/local/bin:/bin:/usr/bin"}`.split(":").map((folder) => `${folder || "."}/${file}`);
  const pairs = stdio.map((item) => (item === "pipe" ? $socketPair() : [-1, item]));
  const theirs = pairs.map((pair) => (typeof pair === "number" ? -1 : pair[1]));
  const failure = pairs.find((pair) => typeof pair === "number");
  const pid = failure ?? $spawn(files, args, environment, options.cwd, theirs, options.uid ?? -1, options.gid ?? -1, !!options.detached);
  theirs.forEach((fd, i) => stdio[+i] === "pipe" && fd >= 0 && $closeFile(fd));
  return { pid, ends: pairs.map((pair) => (typeof pair === "number" ? -1 : pair[0])) };
}

export function spawnError(errno: number, call: string, command: Command): Error {
  return Object.assign($briefSystemError(errno, `${call} ${command.file}`), { path: command.file, spawnargs: command.args.slice(1) });
}

/** The options of exec, which runs its command in a shell. */
export function inShell(command: unknown, options: Options | null | undefined): Options {
  validateString(command, "command");
  withoutZeros(command, "command");
  return { ...options, shell: typeof options?.shell === "string" ? options.shell : true };
}

export const DEFAULT_MAX_BUFFER = 1024 * 1024;
