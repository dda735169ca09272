// commander: declaring commands and options, parsing, help text, suggestions and errors.
import { Argument, Command, InvalidArgumentError, Option } from "commander";
import { failure, randomInt, rounds, word } from "./rounds.mjs";

function integer(text) {
  if (!/^\d+$/.test(text)) throw new InvalidArgumentError("Not a whole number.");
  return Number(text);
}

function declare(report) {
  const write = (text) => report("output", text);
  const program = new Command("ship").version("1.2.3").description("Builds and ships a site").exitOverride();
  program.configureOutput({ writeOut: write, writeErr: write, getOutHelpWidth: () => 60, getErrHelpWidth: () => 60 });
  program.option("-v, --verbose", "say more", (_, level) => level + 1, 0).option("--no-color", "plain text");
  program.hook("preAction", (_, command) => report("hook", command.name()));
  program.command("build").alias("b").argument("<entry>", "the first file").argument("[rest...]")
    .requiredOption("-o, --out-dir <dir>", "where the files go, which is made if it is not there yet")
    .addOption(new Option("-m, --mode <mode>").choices(["fast", "small"]).default("fast"))
    .addOption(new Option("--watch").conflicts("mode"))
    .action((entry, rest, _, command) => report("build", [entry, rest, command.optsWithGlobals()]));
  program.command("serve").addArgument(new Argument("[port]").argParser(integer).default(80))
    .option("-H, --header <pairs...>", "extra headers")
    .action(async (port, options) => report("serve", [port, options]));
  return program;
}

await rounds(350, async (report) => {
  const parse = (...args) => declare(report).parse(args, { from: "user" });
  parse("-vvv", "--no-color", "b", word(), word(), `--out-dir=${word()}`, "-m", "small", "--", "-x");
  await declare(report).parseAsync(["serve", String(randomInt(9999)), "-H", word(), word()], { from: "user" });
  for (const args of [["biuld"], ["build", "a"], ["serve", word()], ["build", "a", "-ob", "--watch", "-m", "fast"], ["--version"], ["help", "build"], ["-h"]]) {
    report("failure", failure(() => parse(...args)));
  }
});
