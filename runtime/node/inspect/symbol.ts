/** The key of the method with which an object shows itself. */
export const custom: unique symbol = Symbol.for("nodejs.util.inspect.custom") as never;
