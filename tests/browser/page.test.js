// Reports in a real browser. Every test also fails on a console message or a request.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { program, suite } from "./large.js";
import { launch, open, report, sample, tab } from "./support.js";

const browser = await launch();
after(() => browser.close());

function check(name, make, steps) {
  test(name, async () => {
    const { page, faults } = await open(browser, make());
    await steps(page);
    assert.deepEqual(faults, []);
    await page.close();
  });
}

const texts = (page, selector) => page.locator(selector).allTextContents();
const chosen = async (page) => (await page.locator(".event h3").textContent()).trim();
const marked = (page) => page.locator(".program .marked").getAttribute("aria-label");

/** The door is at rest up to 3 km/h, but this one only below that. Its test `release` holds 3 km/h for 2 s. */
let doorPath;
const door = () =>
  (doorPath ??= report("localize door.xml door.csv", { "door.xml": sample("door.xml").replace('"LE"', '"LT"'), "door.csv": sample("door.csv") }, 1));

check("the keys lead from a failed check back to the seeded fault, and forward again", door, async (page) => {
  await page.getByRole("button", { name: "Trace the causes" }).press("Enter");
  assert.match(await chosen(page), /^Released = FALSE in scan 20 .*expected TRUE$/);
  const way = ["Released", "ReleaseLatch.Q1", "OR#9", "Standstill", "Motion.AtRest", "Motion.Settle.Q", "Motion.LT#4"];
  for (const name of way) {
    await page.keyboard.press("ArrowLeft");
    assert.equal((await chosen(page)).split(" ")[0], name);
  }
  assert.equal(await marked(page), "block LT (block 4)");
  assert.deepEqual(await texts(page, ".ways .causes code"), ["Motion.Speed = 3", "constant 3", "Motion.LT#4 = FALSE"]);
  for (let step = 0; step < way.length; step++) await page.keyboard.press("f");
  assert.match(await chosen(page), /^Released = FALSE in scan 20 .*expected TRUE$/);
  assert.equal(await marked(page), "write Released (block 11)");
  assert.equal(await page.locator(".trail li").count(), way.length + 1);
});

check("clicks lead forward from an input to the effects that it decides, and to no others", door, async (page) => {
  await tab(page, "Program");
  await page.locator(".waves").getByRole("button", { name: "Speed" }).click();
  for (const effect of ["Motion.Speed = 3", "Motion.LT#4 = FALSE", "Motion.Settle.Q = FALSE"]) {
    await page.locator(".effects").getByRole("button", { name: effect }).click();
  }
  assert.equal(await marked(page), "block Settle TON (block 6)");
  // The latch is being reset, which outranks this input.
  await page.locator(".waves").getByRole("button", { name: "DriverRelease" }).click();
  assert.deepEqual(await texts(page, ".effects li"), ["Nothing rests on it."]);
});

check("wires and waveforms share one cursor, and nested blocks open", door, async (page) => {
  await tab(page, "Program");
  await page.locator('[data-part="#3"]').dblclick();
  const speed = async () => [(await texts(page, ".program .value"))[0], await page.locator(".waves .names div", { hasText: "Speed" }).locator("code").textContent()];
  assert.deepEqual(await speed(), ["3", "3"]);
  await page.getByLabel("Scan", { exact: true }).fill("26");
  assert.deepEqual(await speed(), ["4", "4"]);
  await page.getByLabel("Add an inner signal").fill("Motion.Settle.ET");
  await page.getByLabel("Add an inner signal").press("Enter");
  assert.ok((await texts(page, ".waves .names button")).includes("Motion.Settle.ET"));
  assert.deepEqual(await texts(page, ".waves .badge text"), ["\u2715 1", "\u2715 1", "\u2715 0"]);
});

check("idle stretches are folded, and several can be unfolded at once", door, async (page) => {
  await tab(page, "Program");
  for (const scans of ["Scans 1\u201319", "Scans 21\u201324"]) await page.locator(".causal").getByRole("button", { name: scans }).click();
  const headings = await texts(page, ".causal .names b");
  assert.ok(headings.includes("+ Scans 4\u20136") && headings.includes("\u2212 Scan 23"), headings.join());
});

check("a suspect leads to its block, and the printed page has every view", door, async (page) => {
  await page.getByRole("button", { name: "StandstillDetector, block 4" }).click();
  assert.equal(await marked(page), "block LT (block 4)");
  assert.ok((await texts(page, ".program .badge")).includes("1st"));
  await page.evaluate(() => dispatchEvent(new Event("beforeprint")));
  await page.emulateMedia({ media: "print" });
  const headings = await texts(page, "h2:visible");
  for (const heading of ["Suspects", "Requirements", "Model", "Suite", "2-way coverage", "For the record", "Test release on the simulator", "DoorControl, main body (FBD)"]) {
    assert.ok(headings.includes(heading), heading);
  }
  // The diagram is longer than a page, so it is cut between its networks and not shrunk.
  const tiles = await page.locator(".bodies section").first().locator("svg").evaluateAll((all) => all.map((it) => it.getBoundingClientRect().height));
  assert.ok(tiles.length > 1 && tiles.every((height) => height < 620), tiles.join());
  const parts = await page.locator(".bodies [data-part]").count();
  assert.equal(parts, sample("door.xml").match(/ localId=/g).length);
});

const PUMP = {
  "pump.st": `FUNCTION_BLOCK Pump VAR_INPUT Flow, Count : INT; Run : BOOL; END_VAR VAR_OUTPUT Share : INT; Alarm : BOOL; END_VAR
    VAR Dry : TON; END_VAR
    Dry(IN := Run AND Flow = 0, PT := T#3s); Alarm := Dry.Q;
    IF Flow > 0 THEN Share := Flow / Count; END_IF;\nEND_FUNCTION_BLOCK`,
  "pump.toml": '[properties]\nquiet = "Alarm => Run"\nquick = "HELD(Run AND Flow = 0, T#1s) => Alarm"\n',
  "pump.csv": "hold-scans,Flow,Count,Run\n20,0,1,TRUE\n",
};

check("check opens on its findings and properties, and a witness leads to its cause", () => report("check pump.st --model pump.toml --cycle 100ms", PUMP, 1), async (page) => {
  assert.deepEqual((await texts(page, ".card .headline")).slice(0, 2), ["2 errors", "1 of 2 proved"]);
  assert.match(await page.locator("tr", { hasText: "Alarm => Run" }).textContent(), /proved/);
  assert.ok(!(await texts(page, "nav button")).includes("Coverage"));
  await page.locator("tr", { hasText: "division by zero" }).getByRole("button", { name: "Trace the causes" }).click();
  assert.ok((await texts(page, ".ways .causes code")).includes("Count = 0"));
});

check("a broken property is marked as a failed check is", () => report("explain pump.st pump.csv --model pump.toml --cycle 100ms", PUMP, 1), async (page) => {
  assert.match(await chosen(page), /in scan 10 .*quick is broken$/);
  assert.equal(await page.locator(".waves .breach").count(), 1);
  assert.ok((await page.locator(".causal .cross").count()) > 0);
});

check("values that were just recorded are not shown as a pass", () => report("generate pump.st --cycle 100ms", {
  "pump.st": PUMP["pump.st"].replace("Flow / Count", "Count"),
}, 0), async (page) => {
  assert.match((await texts(page, ".top .chip"))[0], /\d+ tests recorded \(simulator\)$/);
});

const HOSTILE = "</script><script>alert(1)</script><img src=x onerror=alert(2)> \"quoted\" 'too' \u05d3\u05dc\u05ea \u202eevil";

check("the user's names and comments stay text", () => report("run text.st text.csv", {
  "text.st": `FUNCTION_BLOCK Text VAR_INPUT a : INT; (* ${HOSTILE} *) END_VAR VAR_OUTPUT s : STRING; x : INT; END_VAR
    s := '</script><b>'; (* ${HOSTILE} *)\n x := 1 / a;\nEND_FUNCTION_BLOCK`,
  "text.csv": "test-id,a,expect:s,note:requirement\n<b>one</b>,1,'<!--',</script>\nzero,0,'',R2\n",
}, 1), async (page) => {
  const shown = HOSTILE.replace("\u202e", "[U+202E]");
  assert.ok((await texts(page, ".overview-view td")).includes("<b>one</b>"));
  for (const [view, selector] of [["Model", ".caption"], ["Program", ".listing"]]) {
    await tab(page, view);
    assert.ok((await texts(page, `.shown ${selector}`)).join().includes(shown), view);
  }
  assert.equal(await page.locator("img, script:not(body > script)").count(), 0);
  await page.getByLabel("Test").selectOption({ index: 1 });
  assert.match(await chosen(page), /^division by zero in scan 0/);
  assert.equal(await page.locator(".causal .cross").count(), 1);
});

/** The pairs of shapes whose outlines lie over each other. */
const overlaps = (page) => page.locator(".program .shape > .body:first-of-type").evaluateAll((bodies) => {
  const boxes = bodies.map((it) => it.getBoundingClientRect());
  const meet = (a, b) => a.left < b.right - 2 && b.left < a.right - 2 && a.top < b.bottom - 2 && b.top < a.bottom - 2;
  return { shapes: boxes.length, pairs: boxes.flatMap((a, at) => boxes.slice(0, at).filter((b) => meet(a, b))).length };
});

const withoutPositions = (name) => () => report(`run ${name}.xml ${name}.csv`, {
  [`${name}.xml`]: sample(`${name}.xml`).replace(/<position [^>]*>/g, '<position x="0" y="0"/>'),
  [`${name}.csv`]: sample(`${name}.csv`),
}, 0);

for (const [language, make] of [
  ["LD", withoutPositions("compressor")],
  ["SFC", withoutPositions("pantograph")],
  ["FBD", () => report("explain large.xml large.csv", { "large.xml": program(30), "large.csv": suite(1) }, 0)],
]) {
  check(`${language} without positions is laid out with no overlap, and every view opens`, make, async (page) => {
    for (const view of await page.locator("nav button").all()) await view.click();
    await tab(page, "Program");
    const { shapes, pairs } = await overlaps(page);
    assert.ok(shapes > 20);
    assert.equal(pairs, 0);
    await page.locator(".program .frame").press("ArrowDown");
    await page.keyboard.press("Enter");
    assert.equal(await page.locator(".program .marked:focus").count(), 1);
  });
}
