declare function $isPromise(value: unknown): value is Promise<unknown>;
/** 0 if it is pending, 1 if fulfilled, 2 if rejected. */
declare function $promiseState(promise: Promise<unknown>): number;
declare function $promiseResult(promise: Promise<unknown>): unknown;
declare function $markHandled(promise: Promise<unknown>): void;
declare function $promiseResolve(constructor: unknown, value: unknown): Promise<any>;
