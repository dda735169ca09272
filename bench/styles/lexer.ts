// A hand-written tokenizer and a bracket matcher, over generated source text.

const scale: number = process.argv.length > 2 ? Number(process.argv[2]) : 1;

let seed = 1155;
function random(bound: number): number {
  seed = (Math.imul(seed, 1103515245) + 12345) | 0;
  return (seed >>> 8) % bound;
}

interface Token {
  type: "name" | "keyword" | "number" | "string" | "punctuation";
  text: string;
  line: number;
}

const keywords = new Set(["if", "else", "while", "return", "function", "const"]);
const isDigit = (c: string): boolean => c >= "0" && c <= "9";
const isLetter = (c: string): boolean => (c >= "a" && c <= "z") || (c >= "A" && c <= "Z") || c === "_";

function tokenize(source: string): Token[] {
  const tokens: Token[] = [];
  let at = 0, line = 1;
  while (at < source.length) {
    const c = source[at], start = at++;
    if (c === "\n") line++;
    else if (c === " ") continue;
    else if (isLetter(c)) {
      while (at < source.length && (isLetter(source[at]) || isDigit(source[at]))) at++;
      const text = source.slice(start, at);
      tokens.push({ type: keywords.has(text) ? "keyword" : "name", text, line });
    } else if (isDigit(c)) {
      while (isDigit(source.charAt(at))) at++;
      tokens.push({ type: "number", text: source.slice(start, at), line });
    } else if (c === '"') {
      at = source.indexOf('"', at) + 1;
      tokens.push({ type: "string", text: source.slice(start + 1, at - 1), line });
    } else tokens.push({ type: "punctuation", text: c, line });
  }
  return tokens;
}

const words = ["if", "while", "return", "counter", "x", "total_sum", "buffer2", "12345", "7", '"some text"', "+", "=", ";\n", "(a)", "{ b }", "const"];
const source = Array.from({ length: 20000 }, () => words[random(words.length)]).join(" ");
let checksum = 0;
for (let round = 0; round < 200 * scale; round++) {
  let depth = 0;
  for (const token of tokenize(source)) {
    if (token.type === "punctuation") depth += "({".includes(token.text) ? 1 : ")}".includes(token.text) ? -1 : 0;
    else if (token.type === "number") checksum += Number(token.text) % 10;
    else checksum += token.text.length + depth + (token.line & 1);
  }
}
console.log(`checksum ${checksum}`);
