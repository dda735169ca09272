// Hash and Hmac. They are Transforms, but few programs use them so, and each gets a stream's state only
// when something looks for that.

import type { Buffer } from "../buffer/buffer.ts";
import type { Done, Stream, StreamOptions } from "../stream/stream.ts";
import { validateString } from "../validate.ts";
import { algorithmOf, alreadyDigested, inputOf, invalidDigest, outputOf, secretOf } from "./digests.ts";

interface Hash extends Stream {
  _options: StreamOptions | undefined;
  _digested: boolean;
}

//quince:alias %modules%.crypto.Hash %Hash% attrs=wec
//quince:alias %modules%.crypto.Hmac %Hmac% attrs=wec

function make(Class: object, state: Uint8Array, options: StreamOptions | undefined): Hash {
  const hash = $newThis(Class);
  hash._options = options;
  $setHashState(hash, state);
  hash._digested = false;
  return hash;
}

//quince:constructor %Hash% 2 name="Hash" proto=%Transform%.prototype
//quince:method %modules%.crypto.createHash 2 attrs=wec
export function createHash(name: unknown, options?: StreamOptions): Hash {
  validateString(name, "algorithm");
  const algorithm = algorithmOf(name);
  if (algorithm < 0) throw new Error("Digest method not supported");
  return make($builtin("%Hash%"), $newHash(algorithm), options);
}

//quince:constructor %Hmac% 3 name="Hmac" proto=%Transform%.prototype
//quince:method %modules%.crypto.createHmac 3 attrs=wec
export function createHmac(name: unknown, key: unknown, options?: StreamOptions): Hash {
  validateString(name, "hmac");
  const secret = inputOf(secretOf(key, "key"), options?.encoding, "key");
  const algorithm = algorithmOf(name);
  if (algorithm < 0) throw invalidDigest(name);
  return make($builtin("%Hmac%"), $newHash(algorithm, secret), options);
}

function stateOf(hash: Hash): Uint8Array {
  const state = $hashState(hash);
  if (state === undefined) throw new TypeError("Illegal invocation");
  return state;
}

//quince:method %Hash%.prototype.update 2 attrs=wec
//quince:method %Hmac%.prototype.update 2 attrs=wec
export function update(this: Hash, data: unknown, encoding?: unknown): Hash {
  if (this._digested) throw alreadyDigested();
  $updateHash(stateOf(this), inputOf(data, encoding, "data"));
  return this;
}

//quince:method %Hash%.prototype.digest 1 attrs=wec
export function digest(this: Hash, encoding?: unknown): string | Buffer {
  if (this._digested) throw alreadyDigested();
  this._digested = true;
  return outputOf($hashSum(stateOf(this)), encoding);
}

//quince:method %Hmac%.prototype.digest 1 attrs=wec
export function digestKeyed(this: Hash, encoding?: unknown): string | Buffer {
  return this._digested ? outputOf($newBuffer(0), encoding) : $call(digest, this, encoding);
}

//quince:method %Hash%.prototype.copy 1 attrs=wec
export function copy(this: Hash, options?: StreamOptions): Hash {
  if (this._digested) throw alreadyDigested();
  return make($builtin("%Hash%"), new Uint8Array(stateOf(this)), options);
}

//quince:method %Hash%.prototype._transform 3 attrs=wec
//quince:method %Hmac%.prototype._transform 3 attrs=wec
export function transform(this: Hash, chunk: unknown, encoding: string, done: Done): void {
  this.update(chunk, encoding);
  done();
}

//quince:method %Hash%.prototype._flush 1 attrs=wec
//quince:method %Hmac%.prototype._flush 1 attrs=wec
export function flush(this: Hash, done: Done): void {
  this.push($hashSum(stateOf(this)));
  done();
}

function asStream(hash: Hash): Stream | undefined {
  if ($hashState(hash) === undefined) return undefined;
  $defineKey(hash, "_readableState", undefined);
  $defineKey(hash, "_writableState", undefined);
  return $call($builtin("%Transform%"), hash, hash._options) as Stream;
}

//quince:getter %Hash%.prototype._readableState
//quince:getter %Hmac%.prototype._readableState
export function readableState(this: Hash): unknown {
  return asStream(this)?._readableState;
}

//quince:getter %Hash%.prototype._writableState
//quince:getter %Hmac%.prototype._writableState
export function writableState(this: Hash): unknown {
  return asStream(this)?._writableState;
}
