// The view's length is first followed while the view has not escaped, but a built-in may have been patched.
let view = new Uint8ClampedArray(0);
let settings = { x: 1 };
const show = (x) => console.log(x);
function measure() {
  Object.freeze(settings);
  if ((view.length ?? 1) === 1) show("one");
  else show("more");
  return new Uint16Array(missing & 3)[missing];
}
for (let i = 0; i < 2; i++) {
  try {
    show(measure());
  } catch (e) {
    show(e instanceof Error ? e.name : e);
  }
}
