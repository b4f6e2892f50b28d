// The size of a report of 500 blocks and 1,000 tests, and how long it takes to open and to answer.
// PLCTEST=target/release/plctest node benches/page.js

import { statSync } from "node:fs";
import { program, suite } from "../tests/browser/large.js";
import { launch, open, report } from "../tests/browser/support.js";

const ACTS = [
  ["open", () => {}],
  ["trace a failure", () => document.querySelector("button.primary").click()],
  ["step back", () => document.querySelector("[data-key=back]").click()],
  ["show the suite", () => [...document.querySelectorAll("nav button")].find((it) => it.textContent === "Suite").click()],
];

async function measure(name, path) {
  const browser = await launch();
  const { page, faults } = await open(browser, path);
  const session = await page.context().newCDPSession(page);
  await session.send("Performance.enable");
  const clocks = async () => {
    const wall = await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => setTimeout(() => done(performance.now())))));
    const { metrics } = await session.send("Performance.getMetrics");
    return [wall, 1000 * metrics.find((it) => it.name === "ProcessTime").value];
  };
  let before = [0, 0];
  const times = [];
  for (const [what, act] of ACTS) {
    await page.evaluate(act);
    const now = await clocks();
    times.push(`${what}: ${Math.round(now[0] - before[0])} ms (CPU ${Math.round(now[1] - before[1])} ms)`);
    before = now;
  }
  const notes = await page.locator(".top .chip, tr:has(.chip:text('left out'))").allTextContents();
  console.log([`${name}: ${statSync(path).size} bytes`, ...times, ...notes].join("\n  "));
  await browser.close();
  if (faults.length) throw new Error(faults.join("\n"));
}

report("run good.xml s.csv --cycle 100ms --record s.csv", { "good.xml": program(500), "s.csv": suite(1000) }, 0);
await measure("one wrong block", report("run bad.xml s.csv --cycle 100ms", { "bad.xml": program(500, true) }, 1));
await measure("100 wrong blocks", report("run bad.xml s.csv --cycle 100ms", { "bad.xml": program(500).replaceAll('"AND"', '"OR"') }, 1));
