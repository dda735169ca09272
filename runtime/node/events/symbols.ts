// The symbols of node:events.

//quince:export %EventEmitter%.captureRejectionSymbol attrs=wec
export const rejectionHandler = Symbol.for("nodejs.rejection");

//quince:export %EventEmitter%.errorMonitor attrs=wec
export const errorMonitor = Symbol("events.errorMonitor");

export const keepsShape = Symbol("shapeMode");
export const captures = Symbol("kCapture");
