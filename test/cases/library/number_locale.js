const numbers = [0, -0, 1.005, 0.0004, 0.0995, 12.5, 999.9996, 1234.5, -999999, 1.5e9, 1.2e16, 1e21, NaN, -Infinity, 12345678901234567890n];
for (const options of [
  undefined,
  { minimumFractionDigits: 2 },
  { minimumFractionDigits: 2, maximumFractionDigits: 2 },
  { maximumFractionDigits: 0, useGrouping: false },
  { maximumSignificantDigits: 2, signDisplay: "exceptZero" },
  { minimumSignificantDigits: 3, signDisplay: "always" },
  { minimumIntegerDigits: 5, useGrouping: "min2" },
  { style: "percent" },
  { style: "currency", currency: "usd" },
  { style: "currency", currency: "EUR", maximumFractionDigits: 0 },
  { style: "currency", currency: "JPY" },
  { notation: "compact" },
  { notation: "compact", compactDisplay: "long", maximumFractionDigits: 1 },
  { notation: "compact", style: "currency", currency: "GBP" },
]) {
  console.log(numbers.map((x) => x.toLocaleString("en-US", options)).join(" | "));
}
console.log([1234.5678, [1e6]].toLocaleString(), Float64Array.of(1e3).toLocaleString("en", { minimumFractionDigits: 1 }));
