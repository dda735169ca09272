import { StringDecoder } from "../string_decoder/string_decoder.ts";
import { highWaterMarkOf, type Life, type Stream, type StreamOptions } from "./stream.ts";

/** Packages read these fields, so they have Node's names. */
//quince:export %Readable%.ReadableState attrs=wec
export class ReadableState implements Life {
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
  readable: boolean | undefined = undefined;
  buffer: any[] = [];
  length = 0;
  encoding: string | null = null;
  decoder: StringDecoder | null = null;
  /** Null until something first consumes the stream. */
  flowing: boolean | null = null;
  paused: boolean | null = null;
  /** A call of _read has not been answered yet. */
  reading = false;
  /** A push now would be inside _read. */
  sync = true;
  /** Null has been pushed. */
  ended = false;
  endEmitted = false;
  dataEmitted = false;
  needReadable = false;
  emittedReadable = false;
  readableListening = false;
  resumeScheduled = false;
  readingMore = false;
  pipes: Stream[] = [];
  /** The pipes that are full. */
  awaitingDrain: Stream[] = [];

  constructor(options: StreamOptions | undefined, _stream: unknown, duplex: boolean) {
    this.objectMode = !!(options?.objectMode || (duplex && options?.readableObjectMode));
    this.highWaterMark = highWaterMarkOf(options, duplex ? options?.readableHighWaterMark : undefined, duplex ? "readableHighWaterMark" : "", this.objectMode);
    this.defaultEncoding = options?.defaultEncoding ?? "utf8";
    this.autoDestroy = options?.autoDestroy !== false;
    this.emitClose = options?.emitClose !== false;
    if (options?.encoding) {
      this.decoder = new (StringDecoder as any)(options.encoding);
      this.encoding = options.encoding;
    }
  }
}
