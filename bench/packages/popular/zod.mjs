// zod: building schemas, and parsing good and bad data through objects, unions, formats and transforms.
import { z } from "zod";
import { list, pick, record, rounds, word } from "./rounds.mjs";

const Person = z.object({
  id: z.number().int().nonnegative(),
  name: z.string().min(3).max(40).trim(),
  age: z.number().min(21),
  score: z.number().transform(Math.round),
  active: z.boolean(),
  tags: z.array(z.string()).max(2),
  address: z.strictObject({ city: z.string().toUpperCase(), zip: z.string().regex(/^\d{5}$/) }),
  role: z.enum(["admin", "guest"]).default("guest"),
});
const Event = z.discriminatedUnion("type", [
  z.object({ type: z.literal("mail"), to: z.email() }),
  z.object({ type: z.literal("link"), to: z.url() }),
  z.object({ type: z.literal("time"), to: z.iso.datetime().pipe(z.coerce.date()) }),
]);
const Tree = z.lazy(() => z.object({ value: z.union([z.string(), z.number()]), children: z.array(Tree) }));
const tree = (depth) => ({ value: pick([1, "a"]), children: list(depth, () => tree(depth - 1)) });
const outcome = (result) => (result.success ? result.data : z.prettifyError(result.error));

await rounds(100, async (report) => {
  report("people", list(40, record).map((person) => outcome(Person.safeParse(person))));
  report("events", list(12, () => outcome(Event.safeParse({ type: pick(["mail", "link", "time", "other"]), to: pick([`${word()}@example.com`, `https://example.com/${word()}`, "2024-02-29T12:00:00Z"]) }))));
  report("tree", Tree.parse(tree(4)));
  const Derived = Person.pick({ id: true, name: true }).partial().extend({ pair: z.tuple([z.bigint(), z.record(z.string(), z.uuid())]) });
  report("issues", Derived.safeParse({ id: -1.5, pair: [1, { key: "no" }] }).error.message);
  report("async", outcome(await z.string().refine(async (s) => s.length > 5, "too short").safeParseAsync(word())));
  report("schema", z.toJSONSchema(Person, { io: "input" }));
});
