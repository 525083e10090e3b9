// AVA on a CSV of sales records. Prints the CPU seconds of the search alone.
const { readFileSync } = require("node:fs");
const { getInsights } = require("@antv/ava");

const lines = readFileSync(process.argv[2], "utf8").trim().split("\n").slice(1);
const data = lines.map((line) => {
  const [date, region, product, channel, revenue, units] = line.split(",");
  return { month: date.slice(0, 7), region, product, channel, revenue: +revenue, units: +units };
});
const start = process.cpuUsage();
getInsights(data, {
  limit: 10,
  dimensions: ["month", "region", "product", "channel"].map((fieldName) => ({ fieldName })),
  measures: ["revenue", "units"].map((fieldName) => ({ fieldName, method: "SUM" })),
});
const { user, system } = process.cpuUsage(start);
console.log((user + system) / 1e6);
