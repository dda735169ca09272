import { requireEncoding } from "../buffer/encodings.ts";
import { type Done, highWaterMarkOf, type Life, type StreamOptions } from "./stream.ts";

export interface Write {
  chunk: any;
  encoding: string;
  callback: Done;
}

/** Packages read these fields, so they have Node's names. */
//quince:export %Writable%.WritableState attrs=wec
export class WritableState implements Life {
  objectMode: boolean;
  highWaterMark: number;
  defaultEncoding: string;
  autoDestroy: boolean;
  emitClose: boolean;
  constructed = true;
  destroyed = false;
  errored: any = null;
  errorEmitted = false;
  closed = false;
  closeEmitted = false;

  /** False for the unused side of a Duplex. */
  writable: boolean | undefined = undefined;
  decodeStrings: boolean;
  buffered: Write[] = [];
  /** The size of what is buffered or being written. */
  length = 0;
  corked = 0;
  needDrain = false;
  writing = false;
  /** An answer now would come inside _write. */
  sync = true;
  bufferProcessing = false;
  /** The size and the callback of the write in progress, and the function that answers it. */
  writelen = 0;
  writecb: Done | undefined = undefined;
  onwrite: Done | undefined = undefined;
  /** Writes that were answered at once share a tick while they have the same callback. */
  batch: { callback: Done; count: number } | undefined = undefined;
  pendingcb = 0;
  ending = false;
  ended = false;
  finalCalled = false;
  prefinished = false;
  finished = false;
  endCallbacks: Done[] = [];

  constructor(options: StreamOptions | undefined, _stream: unknown, duplex: boolean) {
    this.objectMode = !!(options?.objectMode || (duplex && options?.writableObjectMode));
    this.highWaterMark = highWaterMarkOf(options, duplex ? options?.writableHighWaterMark : undefined, duplex ? "writableHighWaterMark" : "", this.objectMode);
    this.defaultEncoding = options?.defaultEncoding ?? "utf8";
    if (this.defaultEncoding !== "utf8") requireEncoding(this.defaultEncoding);
    this.autoDestroy = options?.autoDestroy !== false;
    this.emitClose = options?.emitClose !== false;
    this.decodeStrings = options?.decodeStrings !== false;
  }

  getBuffer(): Write[] {
    return this.buffered.slice();
  }

  get bufferedRequestCount(): number {
    return this.buffered.length;
  }
}
