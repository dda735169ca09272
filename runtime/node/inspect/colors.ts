// The tables that programs know as inspect.colors and inspect.styles.

import { highlightRegExp } from "./regexp.ts";

const colors: Record<string, unknown> = { __proto__: null };

// Names with the code that starts the first and the one that ends them all. Each further name starts with the next code.
const runs = [
  "0 0 reset", "1 22 bold dim", "3 23 italic", "4 24 underline", "5 25 blink", "7 27 inverse", "8 28 hidden", "9 29 strikethrough", "21 24 doubleunderline",
  "30 39 black red green yellow blue magenta cyan white",
  "40 49 bgBlack bgRed bgGreen bgYellow bgBlue bgMagenta bgCyan bgWhite",
  "51 54 framed", "53 55 overlined",
  "90 39 gray redBright greenBright yellowBright blueBright magentaBright cyanBright whiteBright",
  "100 49 bgGray bgRedBright bgGreenBright bgYellowBright bgBlueBright bgMagentaBright bgCyanBright bgWhiteBright",
];
for (const run of runs) {
  const words = run.split(" ");
  for (let i = 2; i < words.length; i++) $defineKey(colors, words[i], [+words[0] + i - 2, +words[1]]);
}

// A name and its aliases.
const synonyms = [
  "gray grey blackBright", "bgGray bgGrey bgBlackBright", "dim faint", "strikethrough crossedout strikeThrough crossedOut",
  "hidden conceal", "inverse swapColors swapcolors", "doubleunderline doubleUnderline",
];
for (const line of synonyms) {
  const words = line.split(" ");
  for (let i = 1; i < words.length; i++) {
    $defineAccessor(colors, words[i], () => $readKey(colors, words[0]), (codes: unknown) => $defineKey(colors, words[0], codes));
  }
}

(highlightRegExp as any).colors = ["green", "red", "yellow", "cyan", "magenta"];

const styles: Record<string, unknown> = {
  __proto__: null,
  special: "cyan",
  number: "yellow",
  bigint: "yellow",
  boolean: "yellow",
  undefined: "grey",
  null: "bold",
  string: "green",
  symbol: "green",
  date: "magenta",
  regexp: highlightRegExp,
  module: "underline",
};

/** Programs may replace either table. */
export const palette = { colors, styles };
