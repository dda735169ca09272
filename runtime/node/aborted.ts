// The error with which Node's operations end when their signal is aborted.

export class AbortError extends Error {
  declare code: string;

  constructor(message = "The operation was aborted", options?: ErrorOptions) {
    super(message, options);
    this.code = "ABORT_ERR";
    this.name = "AbortError";
  }
}

/** The error for an operation whose signal has been aborted. */
export function abortedBy(signal: { reason: unknown }): AbortError {
  return new AbortError(undefined, { cause: signal.reason });
}
