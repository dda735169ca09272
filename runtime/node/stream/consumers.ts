// node:stream/consumers.

import { Buffer } from "../buffer/buffer.ts";

//quince:object %modules%.stream/consumers

//quince:method %modules%.stream/consumers.buffer 1 attrs=wec
export async function buffer(stream: AsyncIterable<any>): Promise<Buffer> {
  const chunks: Uint8Array[] = [];
  for await (const chunk of stream) chunks.push(chunk instanceof Uint8Array ? chunk : Buffer.from(chunk instanceof ArrayBuffer ? chunk : `${chunk}`));
  return Buffer.concat(chunks);
}

//quince:method %modules%.stream/consumers.bytes 1 attrs=wec
export async function bytes(stream: AsyncIterable<unknown>): Promise<Uint8Array<ArrayBuffer>> {
  return new Uint8Array(await buffer(stream));
}

//quince:method %modules%.stream/consumers.arrayBuffer 1 attrs=wec
export async function arrayBuffer(stream: AsyncIterable<unknown>): Promise<ArrayBuffer> {
  return (await bytes(stream)).buffer;
}

//quince:method %modules%.stream/consumers.text 1 attrs=wec
export async function text(stream: AsyncIterable<unknown>): Promise<string> {
  const whole = (await buffer(stream)).toString();
  return whole.startsWith("\ufeff") ? whole.slice(1) : whole;
}

//quince:method %modules%.stream/consumers.json 1 attrs=wec
export async function json(stream: AsyncIterable<unknown>): Promise<unknown> {
  return JSON.parse(await text(stream));
}
