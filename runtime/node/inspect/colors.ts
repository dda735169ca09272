// The tables that programs know as inspect.colors and inspect.styles.

import { highlightRegExp } from "./regexp.ts";

type Codes = [open: number, close: number];

const colors: Record<string, Codes> = Object.create(null);

function add(name: string, open: number, close: number): void {
  Object.defineProperty(colors, name, { value: [open, close], writable: true, enumerable: true, configurable: true });
}

function addAlias(alias: string, name: string): void {
  Object.defineProperty(colors, alias, {
    get() {
      return $readKey(this, name);
    },
    set(value: Codes) {
      Object.defineProperty(this, name, { value });
    },
    configurable: true,
  });
}

const hues = ["Black", "Red", "Green", "Yellow", "Blue", "Magenta", "Cyan", "White"];

add("reset", 0, 0);
add("bold", 1, 22);
add("dim", 2, 22);
add("italic", 3, 23);
add("underline", 4, 24);
add("blink", 5, 25);
add("inverse", 7, 27);
add("hidden", 8, 28);
add("strikethrough", 9, 29);
add("doubleunderline", 21, 24);
for (let i = 0; i < 8; i++) add(hues[i].toLowerCase(), 30 + i, 39);
for (let i = 0; i < 8; i++) add(`bg${hues[i]}`, 40 + i, 49);
add("framed", 51, 54);
add("overlined", 53, 55);
for (let i = 0; i < 8; i++) add(i === 0 ? "gray" : `${hues[i].toLowerCase()}Bright`, 90 + i, 39);
for (let i = 0; i < 8; i++) add(i === 0 ? "bgGray" : `bg${hues[i]}Bright`, 100 + i, 49);

addAlias("grey", "gray");
addAlias("blackBright", "gray");
addAlias("bgGrey", "bgGray");
addAlias("bgBlackBright", "bgGray");
addAlias("faint", "dim");
addAlias("crossedout", "strikethrough");
addAlias("strikeThrough", "strikethrough");
addAlias("crossedOut", "strikethrough");
addAlias("conceal", "hidden");
addAlias("swapColors", "inverse");
addAlias("swapcolors", "inverse");
addAlias("doubleUnderline", "doubleunderline");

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
