// util.parseArgs.

import { coded, describeType, invalidArgValue } from "../errors.ts";
import { validateArray, validateBoolean, validateObject, validateString } from "../validate.ts";

interface Option {
  type: "string" | "boolean";
  short?: string;
  multiple?: boolean;
  default?: unknown;
}

type Options = Record<string, Option>;

interface OptionToken {
  kind: "option";
  name: string;
  rawName: string;
  index: number;
  value: string | undefined;
  inlineValue: boolean | undefined;
}

type Token = OptionToken | { kind: "positional"; index: number; value: string } | { kind: "option-terminator"; index: number };

function own<T>(object: Record<string, T>, key: string): T | undefined {
  return Object.hasOwn(object, key) ? object[key] : undefined;
}

function validateOption(name: string, option: Option): void {
  validateObject(option, name);
  const { type, short, multiple } = option;
  if (type !== "string" && type !== "boolean") {
    throw coded(TypeError, "ERR_INVALID_ARG_TYPE", `The "${name}.type" property must be ('string|boolean'). Received ${describeType(type)}`);
  }
  if (Object.hasOwn(option, "short")) {
    validateString(short, `${name}.short`);
    if (short.length !== 1) throw invalidArgValue(`${name}.short`, short, "must be a single character");
  }
  if (Object.hasOwn(option, "multiple")) validateBoolean(multiple, `${name}.multiple`);
  if (option.default === undefined) return;
  const validate: (value: unknown, name: string) => void = type === "string" ? validateString : validateBoolean;
  if (!multiple) return validate(option.default, `${name}.default`);
  validateArray(option.default, `${name}.default`);
  option.default.forEach((item, i) => validate(item, `${name}.default[${i}]`));
}

function tokenize(args: string[], options: Options): Token[] {
  const tokens: Token[] = [];
  let index = 0;
  const takesValue = (name: string): boolean => own(options, name)?.type === "string";
  const addOption = (name: string, rawName: string, inline: string | undefined): void => {
    const token: OptionToken = { kind: "option", name, rawName, index, value: inline, inlineValue: inline === undefined ? undefined : true };
    if (inline === undefined && takesValue(name) && index + 1 < args.length) {
      token.value = args[++index];
      token.inlineValue = false;
    }
    tokens.push(token);
  };
  for (let isPast = false; index < args.length; index++) {
    const arg = args[index];
    if (isPast || arg.length < 2 || !arg.startsWith("-")) {
      tokens.push({ kind: "positional", index, value: arg });
    } else if (arg === "--") {
      tokens.push({ kind: "option-terminator", index });
      isPast = true;
    } else if (arg.startsWith("--")) {
      const sign = arg.indexOf("=", 3);
      const rawName = sign < 0 ? arg : arg.slice(0, sign);
      addOption(rawName.slice(2), rawName, sign < 0 ? undefined : arg.slice(sign + 1));
    } else {
      for (let at = 1; at < arg.length; at++) {
        const letter = arg.charAt(at);
        const name = Object.keys(options).find((long) => options[long].short === letter) ?? letter;
        const hasRest = takesValue(name) && at + 1 < arg.length;
        addOption(name, `-${letter}`, hasRest ? arg.slice(at + 1) : undefined);
        if (hasRest) break;
      }
    }
  }
  return tokens;
}

function checkUsage({ name, rawName, value, inlineValue }: OptionToken, options: Options, allowPositionals: boolean, allowNegative: boolean): void {
  if (allowNegative && !Object.hasOwn(options, name) && name.startsWith("no-") && own(options, name.slice(3))?.type === "boolean") name = name.slice(3);
  const option = own(options, name);
  if (option === undefined) {
    const advice = `. To specify a positional argument starting with a '-', place it at the end of the command after '--', as in '-- ${JSON.stringify(rawName)}`;
    throw coded(TypeError, "ERR_PARSE_ARGS_UNKNOWN_OPTION", `Unknown option '${rawName}'${allowPositionals ? advice : ""}`);
  }
  const names = `${option.short ? `-${option.short}, ` : ""}--${name}`;
  let complaint: string | undefined;
  if (option.type === "string" && typeof value !== "string") {
    complaint = `Option '${names} <value>' argument missing`;
  } else if (option.type === "boolean" && value !== undefined) {
    complaint = `Option '${names}' does not take an argument`;
  } else if (!inlineValue && value !== undefined && value.length > 1 && value.startsWith("-")) {
    const example = `'--${name}=-XYZ'${rawName.startsWith("--") ? "" : ` or '${rawName}-XYZ'`}`;
    complaint = `Option '${rawName}' argument is ambiguous.\nDid you forget to specify the option argument for '${rawName}'?\n` +
      `To specify an option argument starting with a dash use ${example}.`;
  }
  if (complaint !== undefined) throw coded(TypeError, "ERR_PARSE_ARGS_INVALID_OPTION_VALUE", complaint);
}

//quince:method %modules%.util.parseArgs 0 attrs=wec
export function parseArgs(config: Record<string, any> = {}): object {
  const args = own(config, "args") ?? $builtin("process").argv.slice(2);
  const strict = own(config, "strict") ?? true;
  const allowPositionals = own(config, "allowPositionals") ?? !strict;
  const wantsTokens = own(config, "tokens") ?? false;
  const allowNegative = own(config, "allowNegative") ?? false;
  const options: Options = own(config, "options") ?? {};
  validateArray(args, "args");
  validateBoolean(strict, "strict");
  validateBoolean(allowPositionals, "allowPositionals");
  validateBoolean(wantsTokens, "tokens");
  validateBoolean(allowNegative, "allowNegative");
  validateObject(options, "options");
  for (const name of Object.keys(options)) validateOption(`options.${name}`, options[name]);

  const tokens = tokenize(args, options);
  const values: Record<string, any> = Object.create(null);
  const positionals: string[] = [];
  for (const token of tokens) {
    if (token.kind === "positional") {
      if (!allowPositionals) {
        throw coded(TypeError, "ERR_PARSE_ARGS_UNEXPECTED_POSITIONAL", `Unexpected argument '${token.value}'. This command does not take positional arguments`);
      }
      positionals.push(token.value);
    } else if (token.kind === "option") {
      if (strict) checkUsage(token, options, allowPositionals, allowNegative);
      const isNegated = allowNegative && token.value === undefined && token.name.startsWith("no-");
      if (isNegated) token.name = token.name.slice(3);
      if (token.name === "__proto__") continue;
      const value = token.value ?? !isNegated;
      if (own(options, token.name)?.multiple) (values[token.name] ??= []).push(value);
      else values[token.name] = value;
    }
  }
  for (const name of Object.keys(options)) {
    if (options[name].default !== undefined && name !== "__proto__") values[name] ??= options[name].default;
  }
  return wantsTokens ? { values, positionals, tokens } : { values, positionals };
}
