// `node trace.mjs CHROMIUM REPORT` goes through the trace of the flow in tests/clients/trace.rs.

import assert from "node:assert/strict";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const MARKUP = "</script><img src=x onerror=alert(1)><!--";

const browser = await chromium.launch({ executablePath: process.argv[2] });
const page = await browser.newPage({ viewport: { width: 1400, height: 800 } });
page.setDefaultTimeout(90_000);
/** @type {string[]} */
const faults = [];
page.on("pageerror", (error) => faults.push(error.message));
page.on("console", (message) => faults.push(message.text()));
page.on("request", (request) => /^(file|data):/.test(request.url()) || faults.push(request.url()));

/** @param {string} id */
const text = (id) => page.locator(`#${id}`).innerText();
const source = () => page.locator("#picture").getAttribute("src");

/** @param {string} selector */
async function middle(selector) {
  const box = await page.locator(selector).boundingBox();
  assert(box, selector);
  return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
}

/** The colour of the fixture's swatch, which tells the count. */
function swatch() {
  return page.locator("#picture").evaluate(async (/** @type {HTMLImageElement} */ picture) => {
    await picture.decode();
    const canvas = new OffscreenCanvas(1, 1).getContext("2d");
    canvas?.drawImage(picture, -570, -50);
    return canvas?.getImageData(0, 0, 1, 1).data.slice(0, 3).join();
  });
}

await page.goto(pathToFileURL(process.argv[3]).href);
await page.getByRole("link", { name: "Open the trace" }).click();

// It opens at the crash, with the last picture and the button marked.
await page.locator("#step", { hasText: /^Step 6, on line 1, failed in \d+ ms/ }).waitFor();
assert.match(await text("result"), /the fixture was told to crash/);
assert.match(await text("lack"), /no picture from after this step/);
assert.match(await text("logs"), /panicked at/);
assert(await page.locator("#steps button").nth(7).isDisabled());
assert.match(await text("element"), /^button #crash "Crash"/);
assert.equal(await text("locator"), '{"id":"crash"}');
assert.match(await text("source"), /\.rs:\d+/);

await page.locator("#steps button").nth(1).click();
assert.match(await text("changes"), /~ text #count "Count: 1" \(was "Count: 0"\)/);
const logged = await text("logs");
assert.match(await text("tree"), /"Count: 1"/);
assert.equal(await swatch(), "0,255,0");
await page.keyboard.press("ArrowLeft");
assert.match(await text("tree"), /"Count: 0"/);
assert.equal(await swatch(), "255,0,0");
const increment = await middle("#marks div");
await page.mouse.click(increment.x + 85, increment.y);
await page.mouse.move(increment.x, increment.y);
assert.match(await text("element"), /#increment/);
await page.mouse.move(0, 0);
assert.match(await text("element"), /#count/);
await page.locator("#tree button", { hasText: "Plain text" }).hover();
assert.deepEqual(JSON.parse(await text("locator")), {
  query: "Plain text",
  role: "text",
  exact: true,
});
assert(await page.locator("#outline").isVisible());

// A check changes nothing, and its picture is stored once.
await page.getByRole("button", { name: "After", exact: true }).click();
const clicked = await source();
await page.keyboard.press("ArrowDown");
assert.match(await text("step"), /^Step 2/);
// A printed line comes through a pipe, so it may arrive only during the next step.
assert.equal((logged + (await text("logs"))).match(/count=1/g)?.length, 1);
assert.equal(await source(), clicked);
assert.equal((await text("data")).split(clicked ?? "").length, 2);

await page.keyboard.press("ArrowDown");
assert((await text("tree")).includes(MARKUP) && (await text("changes")).includes(MARKUP));
assert.equal(await page.locator("img").count(), 1);

assert.deepEqual(faults, []);
await browser.close();
