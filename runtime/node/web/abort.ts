// AbortController and AbortSignal.

import { coded, illegalConstructor } from "../errors.ts";
import { custom } from "../inspect/symbol.ts";
import { validateUint32 } from "../validate.ts";
import { type Event, EventTarget, trustedEvent } from "./events.ts";
import { DOMException } from "./exception.ts";
import { publish, showAs } from "./interfaces.ts";

declare function setTimeout(callback: () => void, delay: number): { unref(): unknown };

const permit = Symbol("permit");

let abort: (signal: AbortSignal, reason: unknown) => void;

function usualReason(): DOMException {
  return new DOMException("This operation was aborted", "AbortError");
}

//quince:export AbortSignal
export class AbortSignal extends EventTarget {
  #aborted = false;
  #reason: unknown;
  #handler: unknown;
  /** The signals made by any() that follow this one. */
  #followers: AbortSignal[] = [];

  static {
    abort = (signal, reason) => {
      // All are marked before any listener runs.
      const affected = [signal];
      const marked: AbortSignal[] = [];
      for (const each of affected) {
        if (each.#aborted) continue;
        each.#aborted = true;
        each.#reason = reason;
        marked.push(each);
        for (const follower of each.#followers.splice(0)) affected.push(follower);
      }
      for (const each of marked) each.dispatchEvent(trustedEvent("abort"));
    };
  }

  constructor(key: unknown = undefined) {
    if (key !== permit) throw illegalConstructor();
    super();
  }

  get aborted(): boolean {
    return this.#aborted;
  }

  get reason(): unknown {
    return this.#reason;
  }

  throwIfAborted(): void {
    if (this.#aborted) throw this.#reason;
  }

  get onabort(): unknown {
    return this.#handler ?? null;
  }

  set onabort(handler: unknown) {
    if (this.#handler === undefined) {
      this.addEventListener("abort", (event: Event) => (typeof this.#handler === "function" ? $call(this.#handler, this, event) : undefined));
    }
    this.#handler = handler ?? null;
  }

  [custom](depth: number, options: object, inspect: Function): unknown {
    return showAs(this, { aborted: this.aborted }, depth, options, inspect);
  }

  static abort(reason: unknown = usualReason()): AbortSignal {
    const signal = new AbortSignal(permit);
    abort(signal, reason);
    return signal;
  }

  static timeout(delay: number): AbortSignal {
    validateUint32(delay, "delay");
    const signal = new AbortSignal(permit);
    setTimeout(() => abort(signal, new DOMException("The operation was aborted due to timeout", "TimeoutError")), delay).unref();
    return signal;
  }

  static any(signals: Iterable<AbortSignal>): AbortSignal {
    if (typeof signals !== "object" || signals === null || typeof $readKey(signals, Symbol.iterator) !== "function") {
      throw coded(TypeError, "ERR_INVALID_ARG_TYPE", "signals cannot be converted to sequence.");
    }
    const sources = [...signals];
    const wrong = sources.findIndex((source) => !(source instanceof AbortSignal));
    if (wrong >= 0) throw coded(TypeError, "ERR_INVALID_ARG_TYPE", `signals[${wrong}] is not of type AbortSignal.`);
    const signal = new AbortSignal(permit);
    const first = sources.find((source) => source.#aborted);
    if (first !== undefined) abort(signal, first.#reason);
    else for (const source of sources) source.#followers.push(signal);
    return signal;
  }
}

//quince:export AbortController
export class AbortController {
  /** Made when first asked for: until then nothing can listen to it. */
  #signal: AbortSignal | undefined;
  /** The reason of an abort that came before the signal. */
  #reason: unknown;

  get signal(): AbortSignal {
    if (this.#signal === undefined) {
      this.#signal = new AbortSignal(permit);
      if (this.#reason !== undefined) abort(this.#signal, this.#reason);
    }
    return this.#signal;
  }

  abort(reason: unknown = usualReason()): void {
    if (this.#signal !== undefined) abort(this.#signal, reason);
    else if (this.#reason === undefined) this.#reason = reason;
  }

  [custom](depth: number, options: object, inspect: Function): unknown {
    return showAs(this, { signal: this.signal }, depth, options, inspect);
  }
}

publish(AbortSignal, "AbortSignal");
publish(AbortController, "AbortController");
