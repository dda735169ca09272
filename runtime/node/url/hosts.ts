// The host parser of the URL standard (section 3.5). Its functions return undefined for a faulty host.

import { fromPunycode, toPunycode } from "./punycode.ts";
import { changedInDomain, controlSet, forbiddenInDomain, forbiddenInHost } from "./sets.ts";

export function consistsOf(text: string, characters: string): boolean {
  for (let i = 0; i < text.length; i++) {
    if (!characters.includes(text.charAt(i))) return false;
  }
  return true;
}

export const decimalDigits = "0123456789";
const hexDigits = "0123456789abcdef";

function ipv4Number(part: string): number {
  if (part.startsWith("0x")) return consistsOf(part.slice(2), hexDigits) ? Number(`0x0${part.slice(2)}`) : NaN;
  if (part === "" || !consistsOf(part, decimalDigits)) return NaN;
  return Number(part.startsWith("0") ? `0o${part}` : part);
}

function endsInNumber(domain: string): boolean {
  const final = domain.charCodeAt(domain.length - 1);
  if (final > 0x66 && final !== 0x78) return false;
  const last = domain.slice(domain.lastIndexOf(".") + 1);
  return last >= "0" && last < ":" && (consistsOf(last, decimalDigits) || !Number.isNaN(ipv4Number(last)));
}

function parseIPv4(domain: string): string | undefined {
  const numbers = domain.split(".").map(ipv4Number);
  const last = numbers.pop()!;
  if (numbers.length > 3 || !numbers.every((n) => n < 256) || !(last < 256 ** (4 - numbers.length))) return undefined;
  const address = numbers.reduce((sum, n, i) => sum + n * 256 ** (3 - i), last);
  return `${address >>> 24}.${(address >>> 16) & 255}.${(address >>> 8) & 255}.${address & 255}`;
}

function ipv6Pieces(text: string, isLast: boolean): number[] {
  const parts = text === "" ? [] : text.split(":");
  const octets = isLast && parts.at(-1)?.includes(".") ? parts.pop()!.split(".") : undefined;
  const pieces = parts.map((part) => (part.length <= 4 && consistsOf(part, hexDigits) ? Number.parseInt(part, 16) : NaN));
  if (octets === undefined) return pieces;
  const [a, b, c, d] = octets.map((octet) => (octets.length === 4 && `${Number(octet) & 255}` === octet ? Number(octet) : NaN));
  return [...pieces, a * 256 + b, c * 256 + d];
}

function parseIPv6(text: string): string | undefined {
  const halves = text.toLowerCase().split("::");
  const head = ipv6Pieces(halves[0], halves.length === 1);
  const tail = halves.length === 2 ? ipv6Pieces(halves[1], true) : [];
  const missing = 8 - head.length - tail.length;
  if (halves.length > 2 || (halves.length === 2 ? missing < 1 : missing !== 0)) return undefined;
  const pieces = [...head, ...Array.from({ length: missing }, () => 0), ...tail];
  if (pieces.includes(NaN)) return undefined;
  const full = `:${pieces.map((piece) => piece.toString(16)).join(":")}:`;
  for (let run = 8; run > 1; run--) {
    const at = full.indexOf(`:${"0:".repeat(run)}`);
    if (at >= 0) return `[${full.slice(1, Math.max(at, 1))}::${full.slice(at + 2 * run + 1, -1)}]`;
  }
  return `[${full.slice(1, -1)}]`;
}

function isASCII(text: string): boolean {
  return $encodedSize(text, 0) === text.length;
}

/** What UTS 46 does to a character: nothing is left of an ignored one, and a disallowed one gives a space. */
function mapCharacter(c: string): string {
  const point = c.codePointAt(0)!;
  if (point === 0xad || point === 0x34f || point === 0x200b || point === 0x2060 || point === 0xfeff || (point >= 0xfe00 && point <= 0xfe0f)) return "";
  if ((point >= 0x80 && point < 0xa0) || (point >= 0xd800 && point < 0xf900) || (point >= 0xfdd0 && point < 0xfdf0) || (point >= 0xfff9 && point <= 0xffff)) return " ";
  const mapped = c.normalize("NFKC").toLowerCase();
  return mapped === "\u3002" ? "." : mapped;
}

function mapDomain(domain: string): string {
  return Array.from(domain, mapCharacter).join("").normalize("NFC");
}

function labelToASCII(label: string): string {
  if (!label.startsWith("xn--")) return isASCII(label) ? label : `xn--${toPunycode(label)}`;
  const decoded = fromPunycode(label.slice(4));
  return decoded === undefined || isASCII(decoded) || mapDomain(decoded) !== decoded ? " " : label;
}

/** Gives a text with a space in it for a domain that has no ASCII form. */
export function domainInASCII(domain: string): string {
  return isASCII(domain) ? domain.toLowerCase() : mapDomain(domain).split(".").map(labelToASCII).join(".");
}

export function domainInUnicode(domain: string): string {
  return domain.split(".").map((label) => (label.startsWith("xn--") && labelToASCII(label) === label ? fromPunycode(label.slice(4)) : label)).join(".");
}

export function parseHost(input: string, isSpecial: boolean): string | undefined {
  if (input.startsWith("[")) return input.endsWith("]") ? parseIPv6(input.slice(1, -1)) : undefined;
  if (!isSpecial) {
    const opaque = $percentEncode(input, controlSet);
    return $firstInSet(opaque, forbiddenInHost) < 0 && !input.includes("\0") ? opaque : undefined;
  }
  const isPlain = $firstInSet(input, changedInDomain) < 0;
  const domain = isPlain ? input : domainInASCII($percentDecode(input, false));
  if (domain === "" || (!isPlain && $firstInSet(domain, forbiddenInDomain) >= 0)) return undefined;
  const bare = domain.endsWith(".") ? domain.slice(0, -1) : domain;
  return endsInNumber(bare) ? parseIPv4(bare) : domain;
}
