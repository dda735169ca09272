// DOMException.

import { defineConstants, publish } from "./interfaces.ts";

// The names that have a legacy code, from 1 on, and the constants for them.
const names = (
  "IndexSize DOMStringSize HierarchyRequest WrongDocument InvalidCharacter NoDataAllowed NoModificationAllowed NotFound NotSupported " +
  "InUseAttribute InvalidState Syntax InvalidModification Namespace InvalidAccess Validation TypeMismatch Security Network Abort " +
  "URLMismatch QuotaExceeded Timeout InvalidNodeType DataClone"
).split(" ").map((name) => `${name}Error`);
const constants = (
  "INDEX_SIZE DOMSTRING_SIZE HIERARCHY_REQUEST WRONG_DOCUMENT INVALID_CHARACTER NO_DATA_ALLOWED NO_MODIFICATION_ALLOWED NOT_FOUND NOT_SUPPORTED " +
  "INUSE_ATTRIBUTE INVALID_STATE SYNTAX INVALID_MODIFICATION NAMESPACE INVALID_ACCESS VALIDATION TYPE_MISMATCH SECURITY NETWORK ABORT " +
  "URL_MISMATCH QUOTA_EXCEEDED TIMEOUT INVALID_NODE_TYPE DATA_CLONE"
).split(" ").map((name) => `${name}_ERR`);

//quince:export DOMException
export class DOMException extends Error {
  #name: string;
  #message: string;

  constructor(message: unknown = "", options: any = "Error") {
    const hasOptions = typeof options === "object" && options !== null;
    super(undefined, hasOptions ? options : undefined);
    this.#message = `${message}`;
    this.#name = `${hasOptions ? (options.name ?? "Error") : options}`;
  }

  get name(): string {
    return this.#name;
  }

  get message(): string {
    return this.#message;
  }

  get code(): number {
    return names.indexOf(this.#name) + 1;
  }
}

publish(DOMException, "DOMException");
defineConstants(DOMException, constants, 1);
