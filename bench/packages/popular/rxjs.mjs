// rxjs: operator pipelines, subjects, errors, virtual time and promises.
import * as rx from "rxjs";
import { list, randomInt, rounds, word } from "./rounds.mjs";

await rounds(200, async (report) => {
  const show = (label, source) => source.pipe(rx.toArray()).subscribe((values) => report(label, values));
  show("pipeline", rx.range(randomInt(50), 500).pipe(rx.filter((n) => n % 3), rx.map((n) => n * 2), rx.scan((a, b) => (a + b) % 97), rx.distinctUntilChanged(), rx.bufferCount(50), rx.map((b) => Math.max(...b))));
  show("groups", rx.from(list(100, word)).pipe(rx.groupBy((w) => w.length), rx.mergeMap((group) => group.pipe(rx.count(), rx.map((n) => [group.key, n])))));
  let attempts = 0;
  show("retry", rx.defer(() => (++attempts < 3 ? rx.throwError(() => new Error("again")) : rx.EMPTY.pipe(rx.first()))).pipe(rx.retry(2), rx.catchError((e) => rx.of(e.name, e.message, attempts))));
  const state = new rx.BehaviorSubject(0);
  const replay = new rx.ReplaySubject(2);
  show("subjects", rx.combineLatest([state, replay]).pipe(rx.pairwise(), rx.takeLast(3)));
  for (let i = 0; i < 100; i++) (randomInt(2) ? state : replay).next(i);
  state.complete();
  replay.complete();
  const clock = new rx.VirtualTimeScheduler();
  show("time", rx.interval(10, clock).pipe(rx.take(30), rx.switchMap((n) => rx.timer(randomInt(15), clock).pipe(rx.map(() => n))), rx.debounceTime(8, clock), rx.timestamp(clock)));
  clock.flush();
  async function* numbers() { yield* list(5, () => randomInt(9)); }
  report("promises", await rx.lastValueFrom(rx.from(numbers()).pipe(rx.concatMap(async (n) => n + 1), rx.zipWith(rx.from("abcde")), rx.toArray())));
});
