// date-fns: some three hundred small modules that format, parse and step through local dates.
import * as dates from "date-fns";
import { fr } from "date-fns/locale/fr";
import { failure, randomInt, rounds } from "./rounds.mjs";

// Noon keeps the results the same in every time zone.
const day = () => new Date(2015 + randomInt(10), randomInt(12), 1 + randomInt(28), 12, randomInt(60));
const short = (date) => dates.lightFormat(date, "yyyy-MM-dd");

await rounds(900, (report) => {
  const start = day();
  const end = dates.add(start, { months: randomInt(30), days: 3 + randomInt(20) });
  report("format", [dates.format(start, "EEEE, MMMM do yyyy 'at' h:mm a, QQQ, 'week' I"), dates.format(end, "PPPPp", { locale: fr })]);
  report("parse", [dates.parse(dates.format(start, "d MMM yyyy HH:mm"), "d MMM yyyy HH:mm", end), dates.parseISO(`${short(end)}T12:00`)].map(short));
  report("differences", [dates.differenceInCalendarDays(end, start), dates.differenceInBusinessDays(end, start), dates.differenceInMonths(end, start)]);
  report("words", [dates.formatDistance(start, end, { addSuffix: true }), dates.formatDuration(dates.intervalToDuration({ start, end }), { format: ["years", "months"] })]);
  report("steps", dates.eachMonthOfInterval({ start, end }).slice(0, 6).map((month) => short(dates.nextFriday(dates.endOfMonth(month)))));
  report("order", [day(), day(), day()].sort(dates.compareDesc).map((date) => [short(dates.startOfWeek(date)), dates.isWeekend(date), dates.getDayOfYear(date)]));
  report("failure", failure(() => dates.format(new Date(NaN), "y")));
});
