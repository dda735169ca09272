const show = (...values) => console.log(values.map(String).join(" | "));

const date = new Date(Date.UTC(2024, 0, 5, 15, 4, 9, 78));
show(date.toISOString(), date.toUTCString(), JSON.stringify(date), date.getUTCDay(), Date.parse("2024-01-05T15:04+01:00"), Date.parse("Jan 5 2024 15:04 GMT"));
const copy = new Date(date);
show(copy.setUTCMonth(13, 30), copy.setUTCHours(-1), copy.setUTCSeconds(NaN), copy, copy.setUTCFullYear(99), new Date(8.64e15 + 1).getTime());
const local = new Date(99, 11, 31, 23, 59);
local.setMinutes(60);
show(local.getFullYear(), local.getMonth(), local.getDate(), local.getHours(), local.toDateString(), local.toLocaleString());

for (const options of [
  {}, { weekday: "long", year: "numeric", month: "long", day: "numeric" }, { month: "short", day: "numeric" }, { month: "long", year: "numeric" },
  { year: "2-digit", month: "2-digit", day: "2-digit" }, { weekday: "short" }, { weekday: "short", day: "numeric" }, { month: "numeric", year: "numeric" },
  { hour: "2-digit", minute: "2-digit" }, { hour: "numeric" }, { hour12: false }, { minute: "numeric", second: "numeric", fractionalSecondDigits: 2 },
  { month: "short", day: "numeric", hour: "numeric", minute: "numeric" }, { month: "long", day: "numeric", hour: "numeric" }, { weekday: "long", hour: "numeric" },
  { timeZoneName: "short" }, { timeZone: "+05:30", timeZoneName: "short" }, { minute: "2-digit" }, { month: "long" },
  { dateStyle: "full", timeStyle: "long" }, { dateStyle: "medium", timeStyle: "short" }, { dateStyle: "short" }, { timeStyle: "full" },
  { month: "wide" }, { timeZone: "Nowhere/Land" },
]) {
  show(...["toLocaleString", "toLocaleDateString", "toLocaleTimeString"].map((method) => {
    try { return date[method]("en-US", { timeZone: "UTC", ...options }); } catch (e) { return e.name; }
  }));
}
