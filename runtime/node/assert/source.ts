// The text of the call that failed, for the message of assert.ok. It is read from the source file, so an
// executable that runs away from its source does without.

function isPartOfPath(c: string): boolean {
  return c === "." || c === "$" || $isBareKey(`_${c}`);
}

/** The call whose callee's last name stands at a column, up to the end of the line at most. */
function callAt(line: string, column: number): string {
  let start = column;
  while (start > 0 && isPartOfPath(line.charAt(start - 1))) start--;
  let depth = 0;
  let quote = "";
  for (let at = column; at < line.length; at++) {
    const c = line.charAt(at);
    if (c === "\\") at++;
    else if (quote !== "") quote = c === quote ? "" : quote;
    else if ("\"'`".includes(c)) quote = c;
    else if (c === "(") depth++;
    else if (c === ")" && --depth === 0) return line.slice(start, at + 1);
  }
  return line.slice(start);
}

export function failedCall(): string | undefined {
  const frame = new Error().stack?.split("\n").find((line) => line.startsWith("    at ") && !line.includes("node:internal"));
  if (frame === undefined) return undefined;
  const parts = (frame.endsWith(")") ? frame.slice(frame.indexOf("(") + 1, -1) : frame.slice("    at ".length)).split(":");
  const column = Number(parts.pop());
  const line = Number(parts.pop());
  const place = parts.join(":");
  const text = $sourceLine(place.startsWith("file://") ? $percentDecode(place.slice("file://".length), false) : place, line).trimEnd();
  return column <= text.length ? callAt(text, column - 1) : undefined;
}
