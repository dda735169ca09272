// Punycode (RFC 3492), for one label of a domain.

const base = 36;
const digits = "abcdefghijklmnopqrstuvwxyz0123456789";

function adapt(delta: number, count: number, isFirst: boolean): number {
  delta = Math.floor(delta / (isFirst ? 700 : 2));
  delta += Math.floor(delta / count);
  let k = 0;
  for (; delta > 455; k += base) delta = Math.floor(delta / 35);
  return k + Math.floor((base * delta) / (delta + 38));
}

function threshold(k: number, bias: number): number {
  return Math.max(1, Math.min(k - bias, 26));
}

export function toPunycode(label: string): string {
  const points = Array.from(label, (c) => c.codePointAt(0)!);
  let text = Array.from(label).filter((c) => c < "\x80").join("");
  const basic = text.length;
  if (basic > 0) text += "-";
  for (let done = basic, point = 0x80, delta = 0, bias = 72; done < points.length; point++, delta++) {
    const next = points.reduce((least, each) => (each >= point && each < least ? each : least), Infinity);
    delta += (next - point) * (done + 1);
    point = next;
    for (const each of points) {
      if (each < point) delta++;
      if (each !== point) continue;
      let rest = delta;
      for (let k = base, t = threshold(k, bias); rest >= t; t = threshold((k += base), bias)) {
        text += digits.charAt(t + ((rest - t) % (base - t)));
        rest = Math.floor((rest - t) / (base - t));
      }
      text += digits.charAt(rest);
      bias = adapt(delta, done + 1, done++ === basic);
      delta = 0;
    }
  }
  return text;
}

/** Returns undefined for text that is not Punycode. */
export function fromPunycode(text: string): string | undefined {
  const dash = text.lastIndexOf("-");
  const characters = Array.from(text.slice(0, Math.max(dash, 0)));
  for (let at = dash > 0 ? dash + 1 : 0, point = 0x80, place = 0, bias = 72; at < text.length; place++) {
    const before = place;
    for (let weight = 1, k = base; ; k += base) {
      const digit = at < text.length ? digits.indexOf(text.charAt(at++)) : -1;
      if (digit < 0 || (place += digit * weight) >= 2 ** 31) return undefined;
      if (digit < threshold(k, bias)) break;
      weight *= base - threshold(k, bias);
    }
    const count = characters.length + 1;
    bias = adapt(place - before, count, before === 0);
    if ((point += Math.floor(place / count)) > 0x10ffff) return undefined;
    characters.splice((place %= count), 0, String.fromCodePoint(point));
  }
  return characters.join("");
}
