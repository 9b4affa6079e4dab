// Chromium as a line server: `node browser.mjs EXECUTABLE` answers each JSON command on stdin
// with a line of JSON, and ends when stdin does. The first failure ends it too.

import { createInterface } from "node:readline";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { advanceAnimations, inspect, nextFrame } from "./in-page.mjs";

/**
 * @typedef {{ x: number, y: number }} Point
 * @typedef {{ do: "version" }
 *   | { do: "load", file: string, dark: boolean, reduced_motion: boolean }
 *   | { do: "move" | "click", at: Point }
 *   | { do: "wheel", at: Point, pixels: number }
 *   | { do: "key", key: string }
 *   | { do: "type", text: string }
 *   | { do: "clock", ms: number }
 *   | { do: "shoot" }} Command
 */

const browser = await chromium.launch({
  executablePath: process.argv[2],
  // Fontconfig decides the hinting, whatever Chromium's own flags say.
  env: { ...process.env, FONTCONFIG_FILE: fileURLToPath(new URL("fonts.conf", import.meta.url)) },
  args: [
    "--hide-scrollbars",
    "--force-color-profile=srgb",
    "--disable-lcd-text",
    // Otherwise what moves is drawn once and then resampled, or drawn at a time of its own.
    "--disable-threaded-animation",
    "--disable-smooth-scrolling",
    "--disable-partial-raster",
    "--disable-gpu",
  ],
});
const page = await browser.newPage({ viewport: { width: 800, height: 600 }, deviceScaleFactor: 1 });
page.setDefaultTimeout(120_000);
const devtools = await page.context().newCDPSession(page);
// Time stands still, in every document, until a command moves it.
await devtools.send("Animation.enable");
await devtools.send("Animation.setPlaybackRate", { playbackRate: 0 });
let now = 0;

/**
 * @param {Command} command
 * @returns {Promise<unknown>}
 */
async function run(command) {
  switch (command.do) {
    case "version":
      return browser.version();
    case "load":
      await page.mouse.move(-1, -1);
      await page.emulateMedia({
        colorScheme: command.dark ? "dark" : "light",
        reducedMotion: command.reduced_motion ? "reduce" : "no-preference",
      });
      await page.goto(pathToFileURL(command.file).href);
      now = 0;
      break;
    case "move":
      await page.mouse.move(command.at.x, command.at.y);
      break;
    case "click":
      await page.mouse.click(command.at.x, command.at.y);
      break;
    case "wheel":
      await page.mouse.move(command.at.x, command.at.y);
      // Unlike a bare wheel event, this returns only when the scrolling is done.
      await devtools.send("Input.synthesizeScrollGesture", {
        ...command.at,
        yDistance: -command.pixels,
        gestureSourceType: "mouse",
        speed: 100_000,
      });
      break;
    case "key":
      await page.keyboard.press(command.key);
      break;
    case "type":
      await page.keyboard.type(command.text);
      break;
    case "clock":
      await page.evaluate(advanceAnimations, command.ms - now);
      now = command.ms;
      break;
    case "shoot": {
      const png = await page.screenshot({ caret: "hide" });
      return { png: png.toString("base64"), boxes: await page.evaluate(inspect) };
    }
  }
  await page.evaluate(nextFrame);
  return null;
}

try {
  for await (const line of createInterface({ input: process.stdin })) {
    console.log(JSON.stringify(await run(JSON.parse(line))));
  }
} finally {
  await browser.close();
}
