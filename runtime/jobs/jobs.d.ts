declare function $enqueueMicrotask(callback: () => void): void;
declare function $nextTick(callback: () => void): void;
/** Runs every tick and microtask, and reports unhandled rejections. */
declare function $drain(): void;
/** The hook emits an event of process, and returns whether that had a listener. */
declare function $setProcessHook(hook: (event: string, a: any, b: any) => boolean): void;
/** Emits an event of process, and returns whether that had a listener. */
declare function $emitEvent(event: string, value: unknown): boolean;
