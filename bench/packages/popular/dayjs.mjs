// dayjs: parsing, calendar arithmetic and formatting in UTC, with plugins and a second locale.
import dayjs from "dayjs";
import "dayjs/locale/de.js";
import advancedFormat from "dayjs/plugin/advancedFormat.js";
import customParseFormat from "dayjs/plugin/customParseFormat.js";
import duration from "dayjs/plugin/duration.js";
import isoWeek from "dayjs/plugin/isoWeek.js";
import relativeTime from "dayjs/plugin/relativeTime.js";
import utc from "dayjs/plugin/utc.js";
import { pick, randomInt, rounds } from "./rounds.mjs";

for (const plugin of [advancedFormat, customParseFormat, duration, isoWeek, relativeTime, utc]) dayjs.extend(plugin);
const UNITS = ["year", "month", "week", "day", "hour", "minute"];

await rounds(2000, (report) => {
  const start = dayjs.utc(randomInt(2e9) * 1000);
  const end = start.add(randomInt(40), pick(UNITS)).subtract(randomInt(9), "day");
  report("format", [start.format(), end.format("dddd, MMMM Do YYYY [at] h:mm:ss A, [Q]Q"), end.locale("de").format("dddd D. MMMM")]);
  report("bounds", [start.startOf(pick(UNITS)), end.endOf(pick(UNITS)), end.daysInMonth(), end.isoWeek()]);
  report("compare", [end.diff(start, pick(UNITS), true), end.from(start), start.isBefore(end, "month")]);
  report("parse", [dayjs.utc(start.format("DD/MM/YYYY HH:mm"), "DD/MM/YYYY HH:mm", true).valueOf(), dayjs.utc("31/02/2021", "DD/MM/YYYY", true).isValid()]);
  const span = dayjs.duration(end.diff(start));
  report("duration", [span.toISOString(), span.humanize(), span.asDays()]);
});
