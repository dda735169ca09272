// Watching files: by the system's notices, and by polling.

import { EventEmitter, type Listener } from "../events/emitter.ts";
import { whenAborted } from "../events/waiting.ts";
import { basename, join, resolve } from "../path/posix.ts";
import { clearTimeout, setInterval } from "../timers/timers.ts";
import { validateFunction, validateUint32 } from "../validate.ts";
import { checked, decodedName, type Options, optionsOf, pathOf, textOf } from "./arguments.ts";
import { entriesOf } from "./directories.ts";
import { isDirectory } from "./modes.ts";
import { Stats } from "./stats.ts";

class FSWatcher extends EventEmitter {
  #notifier: number | undefined;
  #root: string;
  #options: Options;
  /** The path, from the root, of each directory that is watched. */
  #prefixes = new Map<number, string>();

  constructor(root: string, options: Options) {
    super();
    this.#root = root;
    this.#options = options;
    this.#notifier = checked<number>($newNotifier(), "watch", root);
    const result = this.#add("");
    if (result < 0) $closeFile(this.#notifier);
    checked(result, "watch", root);
    this.#listen(options.persistent !== false);
  }

  #add(prefix: string): number {
    const path = join(this.#root, prefix);
    const id = $notify(this.#notifier!, path);
    if (id < 0) return id;
    this.#prefixes.set(id, prefix);
    if (this.#options.recursive && isDirectory($statFile(path, true))) {
      for (const entry of entriesOf(path, undefined, "watch")) if (entry.isDirectory()) this.#add(join(prefix, entry.name));
    }
    return id;
  }

  #listen(keepsAlive: boolean): this {
    if (this.#notifier !== undefined) $watch(this.#notifier, false, () => this.#report(), keepsAlive);
    return this;
  }

  #report(): void {
    const changes = $readChanges(this.#notifier!);
    for (let i = 0; i < changes.length && this.#notifier !== undefined; i += 3) {
      const prefix = this.#prefixes.get(changes[i]);
      if (prefix === undefined || (prefix !== "" && changes[i + 1] === "")) continue;
      const name = changes[i + 1] === "" ? basename(this.#root) : join(prefix, changes[i + 1]);
      if (changes[i + 2] && this.#options.recursive && isDirectory($statFile(join(this.#root, name), false))) this.#add(name);
      this.emit("change", changes[i + 2] ? "rename" : "change", decodedName(name, this.#options.encoding));
    }
  }

  ref(): this {
    return this.#listen(true);
  }

  unref(): this {
    return this.#listen(false);
  }

  close(): void {
    if (this.#notifier === undefined) return;
    $unwatch(this.#notifier, false);
    $closeFile(this.#notifier);
    this.#notifier = undefined;
    $nextTick(() => this.emit("close"));
  }
}

//quince:export %modules%.fs.watch attrs=wec
export function watch(path: unknown, given?: unknown, listener?: Listener): FSWatcher {
  if (typeof given === "function") listener = given as Listener;
  const options = optionsOf(given);
  const watcher = new FSWatcher(textOf(pathOf(path, "filename")), options);
  if (listener) watcher.on("change", listener);
  if (options.signal) watcher.once("close", whenAborted(options.signal, () => watcher.close()));
  return watcher;
}

class StatWatcher extends EventEmitter {
  #timer: any;

  constructor(path: string, interval: number) {
    super();
    const look = (): Stats => new Stats($statFile(path, true) >= 0);
    const summary = (s: Stats): string => [s.ino, s.mode, s.size, s.mtimeMs, s.ctimeMs].join();
    let previous = look();
    if (previous.mode === 0) $later(() => this.emit("change", previous, previous));
    this.#timer = setInterval(() => {
      const before = previous;
      previous = look();
      if (summary(before) !== summary(previous)) this.emit("change", previous, before);
    }, interval);
  }

  ref(): this {
    this.#timer.ref();
    return this;
  }

  unref(): this {
    this.#timer.unref();
    return this;
  }

  stop(): void {
    clearTimeout(this.#timer);
    $nextTick(() => this.emit("stop"));
  }
}

const pollers = new Map<string, StatWatcher>();

//quince:export %modules%.fs.watchFile attrs=wec
export function watchFile(file: unknown, given: any, listener?: unknown): StatWatcher {
  const path = resolve(textOf(pathOf(file)));
  if (given === null || typeof given !== "object") listener = given;
  const { interval = 5007, persistent = true } = given ?? {};
  validateFunction(listener, "listener");
  validateUint32(interval, "interval");
  let watcher = pollers.get(path);
  if (watcher === undefined) {
    pollers.set(path, (watcher = new StatWatcher(path, interval)));
    if (!persistent) watcher.unref();
  }
  return watcher.on("change", listener);
}

//quince:export %modules%.fs.unwatchFile attrs=wec
export function unwatchFile(file: unknown, listener?: Listener): void {
  const path = resolve(textOf(pathOf(file)));
  const watcher = pollers.get(path);
  if (watcher === undefined) return;
  if (typeof listener === "function") watcher.removeListener("change", listener);
  else watcher.removeAllListeners("change");
  if (watcher.listenerCount("change") > 0) return;
  watcher.stop();
  pollers.delete(path);
}
