// util.MIMEType and util.MIMEParams, as the MIME Sniffing standard parses and serializes them.

import { coded } from "../errors.ts";

function isTokenCharacter(c: string): boolean {
  return $isBareKey(`_${c}`) || "!#$%&'*+-.^`|~".includes(c);
}

function isValueCharacter(c: string): boolean {
  return c === "\t" || (c >= " " && c <= "\xff" && c !== "\x7f");
}

function firstFault(text: string, isAllowed: (c: string) => boolean): number {
  return text.split("").findIndex((c) => !isAllowed(c));
}

function isToken(text: string): boolean {
  return text !== "" && firstFault(text, isTokenCharacter) < 0;
}

function refuse(part: string, whole: string, at: number): never {
  throw coded(TypeError, "ERR_INVALID_MIME_SYNTAX", `The MIME syntax for a ${part} in "${whole}" is invalid${at < 0 ? "" : ` at ${at}`}`);
}

function token(text: string, part: string, whole = text): string {
  return isToken(text) ? text : refuse(part, whole, firstFault(text, isTokenCharacter));
}

/** Reads the parameters that follow a semicolon. Faulty and repeated ones are left out. */
function parseParameters(text: string, at: number, into: MIMEParams): void {
  for (; at < text.length; at = $firstOf(text, ";", at) + 1) {
    const sign = $firstOf(text, ";=", at);
    const name = text.slice(at, sign).trimStart().toLowerCase();
    if (text.charAt(sign) !== "=") continue;
    let value = "";
    if (text.charAt(sign + 1) === '"') {
      for (at = sign + 2; at < text.length && text.charAt(at) !== '"'; at++) {
        value += text.charAt(text.charAt(at) === "\\" && at + 1 < text.length ? ++at : at);
      }
    } else if ((value = text.slice(sign + 1, $firstOf(text, ";", sign)).trimEnd()) === "") {
      continue;
    }
    if (isToken(name) && firstFault(value, isValueCharacter) < 0 && !into.has(name)) into.set(name, value);
  }
}

//quince:export %modules%.util.MIMEParams attrs=wec
export class MIMEParams {
  #values = new Map<string, string>();

  delete(name: string): void {
    this.#values.delete(name);
  }

  get(name: string): string | null {
    return this.#values.get(name) ?? null;
  }

  has(name: string): boolean {
    return this.#values.has(name);
  }

  set(name: unknown, value: unknown): void {
    const key = token(`${name}`, "parameter name");
    const text = `${value}`;
    const fault = firstFault(text, isValueCharacter);
    if (fault >= 0) refuse("parameter value", text, fault);
    this.#values.set(key, text);
  }

  *entries(): Generator<[string, string]> {
    yield* this.#values;
  }

  *keys(): Generator<string> {
    yield* this.#values.keys();
  }

  *values(): Generator<string> {
    yield* this.#values.values();
  }

  [Symbol.iterator](): Generator<[string, string]> {
    return this.entries();
  }

  toString(): string {
    const quoted = (value: string): string => (isToken(value) ? value : `"${value.replaceAll("\\", "\\\\").replaceAll('"', '\\"')}"`);
    return Array.from(this.#values, ([name, value]) => `${name}=${quoted(value)}`).join(";");
  }

  toJSON(): string {
    return this.toString();
  }
}

//quince:export %modules%.util.MIMEType attrs=wec
export class MIMEType {
  #type: string;
  #subtype: string;
  #params = new MIMEParams();

  constructor(input: unknown) {
    const text = `${input}`;
    const slash = text.indexOf("/");
    if (slash < 0) refuse("type", text, firstFault(text.trimStart(), isTokenCharacter));
    const end = $firstOf(text, ";", slash);
    this.#type = token(text.slice(0, slash).trimStart(), "type", text).toLowerCase();
    this.#subtype = token(text.slice(slash + 1, end).trimEnd(), "subtype", text).toLowerCase();
    parseParameters(text.trimEnd(), end + 1, this.#params);
  }

  get type(): string {
    return this.#type;
  }

  set type(value: unknown) {
    this.#type = token(`${value}`, "type").toLowerCase();
  }

  get subtype(): string {
    return this.#subtype;
  }

  set subtype(value: unknown) {
    this.#subtype = token(`${value}`, "subtype").toLowerCase();
  }

  get essence(): string {
    return `${this.#type}/${this.#subtype}`;
  }

  get params(): MIMEParams {
    return this.#params;
  }

  toString(): string {
    const parameters = this.#params.toString();
    return parameters === "" ? this.essence : `${this.essence};${parameters}`;
  }

  toJSON(): string {
    return this.toString();
  }
}
