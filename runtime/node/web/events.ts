// Event, CustomEvent and EventTarget. A target has no parent, so an event has only the phase at its target.

import { coded, invalidArgType } from "../errors.ts";
import { custom } from "../inspect/symbol.ts";
import { type Signal, validateAbortSignal, validateObject } from "../validate.ts";
import { defineConstants, publish, requireArguments, showAs } from "./interfaces.ts";

interface EventInit {
  bubbles?: boolean;
  cancelable?: boolean;
  composed?: boolean;
  detail?: unknown;
}

/** What dispatching an event reads and writes. */
interface Progress {
  target: EventTarget | null;
  isDispatching: boolean;
  isStopped: boolean;
  isPassive: boolean;
  isTrusted: boolean;
}

let progressOf: (event: unknown) => Progress | undefined;

//quince:export Event
export class Event {
  #type: string;
  #bubbles: boolean;
  #cancelable: boolean;
  #composed: boolean;
  #defaultPrevented = false;
  #cancelBubble = false;
  #timeStamp: number = $sinceStart();
  #progress: Progress = { target: null, isDispatching: false, isStopped: false, isPassive: false, isTrusted: false };

  static {
    progressOf = (event) => (typeof event === "object" && event !== null && #progress in event ? event.#progress : undefined);
  }

  constructor(type: unknown, options: EventInit | null = null) {
    requireArguments(arguments.length, "type");
    if (options !== null) validateObject(options, "options");
    this.#type = `${type}`;
    this.#bubbles = Boolean(options?.bubbles);
    this.#cancelable = Boolean(options?.cancelable);
    this.#composed = Boolean(options?.composed);
  }

  initEvent(type: unknown, bubbles = false, cancelable = false): void {
    requireArguments(arguments.length, "type");
    if (this.#progress.isDispatching) return;
    this.#type = `${type}`;
    this.#bubbles = Boolean(bubbles);
    this.#cancelable = Boolean(cancelable);
  }

  stopImmediatePropagation(): void {
    this.#cancelBubble = this.#progress.isStopped = true;
  }

  preventDefault(): void {
    if (this.#cancelable && !this.#progress.isPassive) this.#defaultPrevented = true;
  }

  get target(): EventTarget | null {
    return this.#progress.target;
  }

  get currentTarget(): EventTarget | null {
    return this.#progress.isDispatching ? this.#progress.target : null;
  }

  get srcElement(): EventTarget | null {
    return this.#progress.target;
  }

  get type(): string {
    return this.#type;
  }

  get cancelable(): boolean {
    return this.#cancelable;
  }

  get defaultPrevented(): boolean {
    return this.#defaultPrevented;
  }

  get timeStamp(): number {
    return this.#timeStamp;
  }

  composedPath(): unknown[] {
    return this.#progress.isDispatching ? [this.#progress.target] : [];
  }

  get returnValue(): boolean {
    return !this.#defaultPrevented;
  }

  get bubbles(): boolean {
    return this.#bubbles;
  }

  get composed(): boolean {
    return this.#composed;
  }

  get eventPhase(): number {
    return this.#progress.isDispatching ? 2 : 0;
  }

  get cancelBubble(): boolean {
    return this.#cancelBubble;
  }

  set cancelBubble(value: boolean) {
    if (value) this.#cancelBubble = true;
  }

  stopPropagation(): void {
    this.#cancelBubble = true;
  }

  get isTrusted(): boolean {
    return this.#progress.isTrusted;
  }

  [custom](depth: number, options: object, inspect: Function): unknown {
    const { type, defaultPrevented, cancelable, timeStamp } = this;
    return depth < 0 ? this.constructor.name : showAs(this, { type, defaultPrevented, cancelable, timeStamp }, depth, options, inspect);
  }
}

//quince:export CustomEvent
export class CustomEvent extends Event {
  #detail: unknown;

  constructor(type: unknown, options: EventInit | null = null) {
    requireArguments(arguments.length, "type");
    super(type, options);
    this.#detail = options?.detail ?? null;
  }

  get detail(): unknown {
    return this.#detail;
  }
}

type Callback = ((event: Event) => unknown) | { handleEvent?(event: Event): unknown };

interface Listener {
  callback: Callback;
  capture: boolean;
  once: boolean;
  passive: boolean;
  isRemoved: boolean;
  next: Listener | undefined;
}

/** The listeners of one type, in order. One that is removed keeps its link, for a dispatch that stands on it. */
interface Chain {
  first: Listener | undefined;
}

function isUsable(callback: unknown): callback is Callback {
  if (callback === undefined || callback === null) return false;
  if (typeof callback !== "function" && typeof callback !== "object") throw invalidArgType("listener", "EventListener", callback);
  return true;
}

function throwLater(error: unknown): void {
  $nextTick(() => {
    throw error;
  });
}

function notify(target: EventTarget, { callback }: Listener, event: Event): void {
  try {
    const result: any = typeof callback === "function" ? $call(callback, target, event) : callback.handleEvent?.(event);
    if (typeof result?.then === "function") result.then(undefined, throwLater);
  } catch (error) {
    throwLater(error);
  }
}

function unlink(chain: Chain | undefined, callback: Callback, capture: boolean): void {
  for (let before: Listener | undefined, listener = chain?.first; listener !== undefined; before = listener, listener = listener.next) {
    if (listener.callback !== callback || listener.capture !== capture) continue;
    if (before === undefined) chain!.first = listener.next;
    else before.next = listener.next;
    listener.isRemoved = true;
    return;
  }
}

let chainOf: (target: EventTarget, type: string) => Chain | undefined;

//quince:export EventTarget
export class EventTarget {
  #chains: Map<string, Chain> | undefined;

  static {
    chainOf = (target, type) => target.#chains?.get(type);
  }

  addEventListener(type: unknown, callback: unknown, options: any = null): void {
    requireArguments(arguments.length, "type", "listener");
    if (typeof options === "boolean") options = { capture: options };
    if (options !== null && typeof options !== "function" && !Array.isArray(options)) validateObject(options, "options");
    const capture = Boolean(options?.capture);
    const signal: Signal | undefined = options?.signal;
    validateAbortSignal(signal, "options.signal");
    if (!isUsable(callback) || signal?.aborted) return;
    const chains = (this.#chains ??= new Map());
    const name = `${type}`;
    if (!chains.has(name)) chains.set(name, { first: undefined });
    const chain: Chain = chains.get(name);
    let last: Listener | undefined;
    for (let listener = chain.first; listener !== undefined; listener = (last = listener).next) {
      if (listener.callback === callback && listener.capture === capture) return;
    }
    const added = { callback, capture, once: Boolean(options?.once), passive: Boolean(options?.passive), isRemoved: false, next: undefined };
    if (last === undefined) chain.first = added;
    else last.next = added;
    signal?.addEventListener("abort", () => unlink(chain, callback, capture), { once: true });
  }

  removeEventListener(type: unknown, callback: unknown, options: any = null): void {
    requireArguments(arguments.length, "type", "listener");
    if (isUsable(callback)) unlink(chainOf(this, `${type}`), callback, options === true || options?.capture === true);
  }

  dispatchEvent(event: Event): boolean {
    requireArguments(arguments.length, "event");
    const progress = progressOf(event);
    if (progress === undefined) throw invalidArgType("event", "Event", event);
    if (progress.isDispatching) throw coded(Error, "ERR_EVENT_RECURSION", `The event "${event.type}" is already being dispatched`);
    const chain = chainOf(this, event.type);
    progress.target = this;
    progress.isDispatching = true;
    for (let next = chain?.first; next !== undefined && !progress.isStopped; ) {
      const listener: Listener = next;
      next = listener.next;
      if (listener.isRemoved) continue;
      if (listener.once) unlink(chain, listener.callback, listener.capture);
      progress.isPassive = listener.passive;
      notify(this, listener, event);
    }
    progress.isDispatching = progress.isPassive = false;
    return !event.defaultPrevented;
  }

  [custom](depth: number, options: object, inspect: Function): unknown {
    return depth < 0 ? this.constructor.name : showAs(this, {}, depth, options, inspect);
  }
}

publish(Event, "Event");
defineConstants(Event, ["NONE", "CAPTURING_PHASE", "AT_TARGET", "BUBBLING_PHASE"], 0);
publish(CustomEvent, "CustomEvent");
publish(EventTarget, "EventTarget");

/** For events.getEventListeners. */
export function listenersOf(target: EventTarget, type: string): Callback[] {
  const callbacks: Callback[] = [];
  for (let listener = chainOf(target, type)?.first; listener !== undefined; listener = listener.next) callbacks.push(listener.callback);
  return callbacks;
}

/** An event that the runtime, rather than the program, has made. */
export function trustedEvent(type: string): Event {
  const event = new Event(type);
  progressOf(event)!.isTrusted = true;
  return event;
}
