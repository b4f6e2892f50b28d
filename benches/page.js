// The size of a report of 500 blocks and 1,000 tests, and how long it takes to open and to answer.
// PLCTEST=target/release/plctest node benches/page.js

import { statSync } from "node:fs";
import { program, suite } from "../tests/browser/large.js";
import { launch, open, report } from "../tests/browser/support.js";

report("run good.xml s.csv --cycle 100ms --record s.csv", { "good.xml": program(500), "s.csv": suite(1000) }, 0);
const started = performance.now();
const path = report("run bad.xml s.csv --cycle 100ms", { "bad.xml": program(500, true) }, 1);
console.log(`written in ${Math.round(performance.now() - started)} ms: ${statSync(path).size} bytes`);

const browser = await launch();
const { page, faults } = await open(browser, path);
const painted = () => page.evaluate(() => new Promise((done) => requestAnimationFrame(() => setTimeout(() => done(performance.now())))));
console.log(`overview: ${Math.round(await painted())} ms after opening`);
console.log(await page.locator("tr", { hasText: "left out" }).allInnerTexts());
for (const [name, act] of [
  ["trace of a failure", () => document.querySelector("button.primary").click()],
  ["one step back", () => document.querySelector("[data-key=back]").click()],
  ["suite", () => [...document.querySelectorAll("nav button")].find((it) => it.textContent === "Suite").click()],
]) {
  const before = await painted();
  await page.evaluate(act);
  console.log(`${name}: ${Math.round((await painted()) - before)} ms`);
}
await browser.close();
if (faults.length) throw new Error(faults.join("\n"));
