// process.env. Children get their environment from it, so nothing else needs to see its changes.

import { nativeCoded } from "../node/errors.ts";

function store(variables: object, name: string | symbol, value: unknown): boolean {
  const key = `${name as string}`;
  const text = `${value}`;
  const end = text.indexOf("\0");
  if (key !== "" && !key.includes("=")) $setTableEntry(variables, key, end < 0 ? text : text.slice(0, end));
  if (key === "TZ") $setTimeZone(text);
  return true;
}

function remove(variables: object, name: string | symbol): boolean {
  $deleteTableEntry(variables, name);
  if (name === "TZ") $setTimeZone(undefined);
  return true;
}

function define(variables: object, name: string | symbol, descriptor: PropertyDescriptor): boolean {
  if (descriptor.get || descriptor.set) {
    throw nativeCoded(TypeError, "ERR_INVALID_OBJECT_DEFINE_PROPERTY", "'process.env' does not accept an accessor(getter/setter) descriptor");
  }
  if (!(descriptor.writable && descriptor.enumerable && descriptor.configurable)) {
    throw nativeCoded(TypeError, "ERR_INVALID_OBJECT_DEFINE_PROPERTY", "'process.env' only accepts a configurable, writable, and enumerable data descriptor");
  }
  return store(variables, name, descriptor.value);
}

//quince:lazy process.env attrs=wec
export function environment(): object {
  const variables = {};
  for (let i = 0, entry; (entry = $environmentEntry(i)) !== undefined; i++) {
    const equals = entry.indexOf("=");
    if (equals > 0) $setTableEntry(variables, entry.slice(0, equals), entry.slice(equals + 1));
  }
  return $newEnvironment(variables, store, define, remove);
}
