/** Says what util.promisify is to make of a function, and returns the function. */
export function promisifiedAs<F extends object>(f: F, promisified: unknown): F {
  $defineWith(f, Symbol.for("nodejs.util.promisify.custom"), promisified, 0);
  return f;
}
