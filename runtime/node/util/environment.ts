// util.parseEnv: the format of .env files.

import { validateString } from "../validate.ts";

function indexOrEnd(text: string, sought: string, from: number): number {
  const at = text.indexOf(sought, from);
  return at < 0 ? text.length : at;
}

//quince:method %modules%.util.parseEnv 1 attrs=wec
export function parseEnv(content: string): Record<string, string> {
  validateString(content, "content");
  const text = content.replaceAll("\r", "");
  const found = new Map<string, string>();
  for (let at = 0, end = 0; at < text.length; at = end + 1) {
    end = indexOrEnd(text, "\n", at);
    const line = text.slice(at, end).trimStart();
    const sign = line.indexOf("=");
    if (sign <= 0 || line.startsWith("#")) continue;
    const name = line.slice(line.startsWith("export ") ? 7 : 0, sign).trim();
    const rest = line.slice(sign + 1).trimStart();
    const quote = rest.charAt(0);
    const start = end - rest.length + 1;
    const closing = quote !== "" && "\"'`".includes(quote) ? text.indexOf(quote, start) : -1;
    if (closing < 0) {
      found.set(name, rest.slice(0, indexOrEnd(rest, "#", 0)).trim());
    } else {
      found.set(name, quote === '"' ? text.slice(start, closing).replaceAll("\\n", "\n") : text.slice(start, closing));
      end = indexOrEnd(text, "\n", closing);
    }
  }
  const variables = Object.create(null);
  for (const name of [...found.keys()].sort()) variables[name] = found.get(name);
  return variables;
}
