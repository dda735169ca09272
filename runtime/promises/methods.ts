//quince:method Promise.prototype.catch 1
export function promiseCatch(this: PromiseLike<unknown>, onRejected: (reason: unknown) => unknown): unknown {
  return this.then(undefined, onRejected);
}

//quince:method Promise.prototype.finally 1
export function promiseFinally(this: PromiseLike<unknown>, onFinally: any): unknown {
  if (Object(this) !== this) throw new TypeError("Promise.prototype.finally called on non-object");
  const constructor = $speciesConstructor(this, Promise);
  if (!$isCallable(onFinally)) return this.then(onFinally, onFinally);
  return this.then(
    (value) => $promiseResolve(constructor, onFinally()).then(() => value),
    (reason) =>
      $promiseResolve(constructor, onFinally()).then(() => {
        throw reason;
      }),
  );
}
