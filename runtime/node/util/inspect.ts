// util.inspect, with the properties through which programs configure it.

import { palette } from "../inspect/colors.ts";
import { defaultOptions, newContext } from "../inspect/context.ts";
import { inspectWith, show } from "../inspect/show.ts";
import { custom } from "../inspect/symbol.ts";
import { validateObject } from "../validate.ts";

//quince:export %modules%.util.inspect attrs=wec
export function inspect(value: unknown, options?: object | boolean | null, ...legacy: unknown[]): string {
  if (legacy.length === 0 && typeof options !== "boolean") return inspectWith(value, options);
  const all: { depth?: unknown; colors?: unknown } = {};
  if (legacy[0] !== undefined) all.depth = legacy[0];
  if (legacy[1] !== undefined) all.colors = legacy[1];
  return show(newContext(all, typeof options === "boolean" ? { showHidden: options } : options), value, 0);
}

inspect.custom = custom;

function exposeDefaults(): object {
  $distrustDefaults();
  return defaultOptions();
}

$defineAccessor(inspect, "defaultOptions", exposeDefaults, (options: object) => {
  validateObject(options, "options");
  for (const key of $shownKeys(options, false)) $defineKey(exposeDefaults(), key, $readKey(options, key));
});

inspect.colors = palette.colors;
inspect.styles = palette.styles;
