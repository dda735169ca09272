// papaparse: writing and reading CSV with quotes, headers, guessed delimiters, types and streams.
import { Readable } from "node:stream";
import Papa from "papaparse";
import { list, pick, record, rounds, word } from "./rounds.mjs";

await rounds(80, async (report) => {
  const rows = list(200, record).map(({ address, ...rest }) => ({ ...rest, ...address, note: pick(["", `say "${word()}"`, "two\nlines", "=1+1", "2020-01-02T03:04:05Z"]) }));
  const csv = Papa.unparse(rows, { delimiter: pick([",", ";", "\t"]), escapeFormulae: true });
  report("unparse", csv);
  report("typed", Papa.parse(csv, { header: true, dynamicTyping: true, transformHeader: (name) => name.toUpperCase() }));
  let cells = 0;
  Papa.parse(csv, { step: ({ data }) => { cells += data.length; } });
  report("steps", cells);
  report("errors", Papa.parse(`\ufeffa,b,c\n# note\n1,2\n\n3,"${word()}"x,5,6\n"open`, { header: true, comments: "#", skipEmptyLines: true }));
  let streamed = 0;
  for await (const row of Readable.from(csv.match(/[^]{1,4000}/g)).pipe(Papa.parse(Papa.NODE_STREAM_INPUT))) streamed += row.length;
  report("streamed", streamed);
});
