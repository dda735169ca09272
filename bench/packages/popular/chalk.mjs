// chalk: chained getters on functions, nested styles, line breaks and colour conversion at each level.
import { Chalk, backgroundColorNames, foregroundColorNames, modifierNames } from "chalk";
import { failure, list, pick, randomInt, rounds, word, words } from "./rounds.mjs";

await rounds(1500, (report, round) => {
  const chalk = new Chalk({ level: 3 - (round % 4) });
  report("chained", list(12, () => chalk[pick(foregroundColorNames)][pick(backgroundColorNames)][pick(modifierNames)](word())).join(" "));
  report("nested", chalk.red(`${word()} ${chalk.underline.blue(word(), chalk.bold(round))} ${chalk.green(word())} ${word()}`));
  report("lines", chalk.bgYellow.black(`${words(3, "\n")}\r\n${word()}`));
  report("rgb", chalk.rgb(randomInt(256), randomInt(256), randomInt(256)).bgHex("#c0ffee").ansi256(randomInt(256))(word()));
  const warning = chalk.bold.hex("#fa0");
  report("theme", list(40, (i) => warning(i)).join("") + chalk.visible("shown") + chalk.reset(""));
  if (round % 50 === 0) report("failure", failure(() => new Chalk({ level: 9 })));
});
