/** Playwright drives only its own build of Firefox, so Puppeteer drives the one that is installed. */

import { expect, test } from "@playwright/test";
import { execSync } from "node:child_process";
import { launch } from "puppeteer-core";
import { jottle } from "./common";

test("Wordle is played to its end in Firefox", async ({ baseURL }) => {
  const executablePath =
    process.env.FIREFOX ?? execSync("command -v firefox-esr").toString().trim();
  const browser = await launch({ browser: "firefox", executablePath });
  try {
    const page = await browser.newPage();
    await page.setViewport({ width: 390, height: 720 });
    await page.goto(baseURL!);
    const played: string[] = [];
    while (played.at(-1) !== "FOIST") {
      await page.waitForSelector(".badge.sure, .badge::-p-text(likely)");
      const guess = await page.$eval(".colours", (row) => row.textContent);
      for (const [place, letter] of [
        ...jottle<{ reply: string }>(`score ${guess} foist`).reply,
      ].entries()) {
        for (let taps = "BYG".indexOf(letter); taps > 0; taps--) {
          await page.click(`.colours button:nth-child(${place + 1})`);
        }
      }
      // Two taps on Enter in quick succession would be a double tap.
      await new Promise((resolve) => setTimeout(resolve, 400));
      await page.click(".dock .primary");
      played.push(guess);
      await page.waitForSelector(`.board button:nth-child(${played.length})`);
    }
    expect(played).toEqual(["TARSE", "HIMBO", "JOIST", "FOIST"]);
    expect(await page.$eval(".ending", (ending) => ending.textContent)).toBe("Solved in 4 guesses");
    expect(await page.$eval("nav", (nav) => nav.getBoundingClientRect().bottom)).toBeCloseTo(720);
  } finally {
    await browser.close();
  }
});
