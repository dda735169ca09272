// A signal that is first read after the abort has the first reason, and fires no event.
for (const reason of ["first", null, 0, undefined]) {
  const controller = new AbortController();
  controller.abort(reason);
  controller.abort("second");
  const { signal } = controller;
  signal.onabort = () => console.log("late");
  controller.abort("third");
  console.log(signal.aborted, String(signal.reason), signal === controller.signal, AbortSignal.any([signal]).aborted);
}
const controller = new AbortController();
controller.signal.addEventListener("abort", (event) => console.log(event.type, event.target.reason));
controller.abort("heard");
