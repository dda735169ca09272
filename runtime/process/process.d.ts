/** What the runtime's own code uses of the global. */
declare const process: import("../node/events/emitter.ts").EventEmitter & {
  [other: string]: any;
  env: Record<string, string | undefined>;
  platform: string;
  pid: number;
  exitCode: number | undefined;
  cwd(): string;
};
declare function $setExitHook(hook: (called: boolean) => void): void;
declare function $adoptStandard(stream: object, write: unknown, corked: boolean): void;
declare function $printChunk(fd: number, chunk: string | ArrayBufferView): number;
declare function $sinceStart(): number;
declare function $startTime(): number;
declare function $usageCounter(i: number): number;
declare function $environmentEntry(i: number): string | undefined;
declare function $swapMask(mask: number): number;
declare function $sendSignal(pid: number, signal: number): number;
declare function $catchSignal(signal: number): number;
declare function $uncatchSignal(signal: number): void;
declare function $nextSignal(fd: number): number;
declare function $newEnvironment(variables: object, set: unknown, define: unknown, remove: unknown): object;
declare function $isEnvironment(value: unknown): boolean;
declare function $newOutput<T>(stream: T, fd: number): T;
