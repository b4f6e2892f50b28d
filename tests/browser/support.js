// Makes reports with the real binary in a scratch folder, and opens them in Chromium.

import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const binary = resolve(process.env.PLCTEST ?? "target/debug/plctest");
const folder = mkdtempSync(join(tmpdir(), "plctest-"));
process.on("exit", () => rmSync(folder, { recursive: true }));
let reports = 0;

export const sample = (name) => readFileSync(join("plc-samples", name), "utf8");

/** Writes the files, runs the command with `--html`, and gives the path of the page. */
export function report(command, files, status) {
  Object.entries(files).forEach(([name, text]) => writeFileSync(join(folder, name), text));
  const path = join(folder, `${++reports}.html`);
  const run = spawnSync(binary, [...command.split(" "), "--html", path], { cwd: folder, encoding: "utf8", maxBuffer: 1 << 28 });
  if (run.status !== status) throw new Error(`${command}: exit status ${run.status}\n${run.error ?? run.stderr}`);
  return path;
}

export const launch = () =>
  chromium.launch({ executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium", args: ["--disable-gpu", "--disable-quic"] });

/** `faults` gathers console messages, exceptions, dialogs, and every request but that for the page itself. */
export async function open(browser, path) {
  const [page, faults, url] = [await browser.newPage({ viewport: { width: 1500, height: 900 } }), [], pathToFileURL(path).href];
  page.on("console", (message) => faults.push(message.text()));
  page.on("pageerror", (error) => faults.push(error.stack));
  page.on("dialog", (dialog) => faults.push(dialog.message()) && dialog.dismiss());
  page.on("request", (request) => request.url() === url || faults.push(request.url()));
  await page.goto(url);
  return { page, faults };
}

export const tab = (page, name) => page.locator("nav").getByRole("button", { name }).click();
