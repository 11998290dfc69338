/** Prints the site's figures. Run it on an idle Linux machine, with $JOTTLE a release build. */

import type { Browser, Page } from "@playwright/test";
import { readdirSync, readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { button, jottle, link, position, test } from "../tests/common";

const OPENERS = ["crane", "slate", "adieu", "audio", "stare"];
const RUNS = 3;
const NYT: [string, string] = ["list", "nyt"];
const SECRETS = ["foist", "mummy", "catch", "eerie"];
const AT_REST = ".others[aria-busy=false]";
const BADGE = ".badge:not(.busy)";

function report(what: string, figure: string): void {
  console.log(`| ${what} | ${figure} |`);
}

function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1]!;
}

/** The page's clock, once `selector` has an element with this text. */
async function timeOf(page: Page, selector: string, text = ""): Promise<number> {
  const shown = await page.waitForFunction(
    ({ selector, text }) =>
      document.querySelector(selector)?.textContent.includes(text) && performance.now(),
    { selector, text },
    { timeout: 0 },
  );
  return (await shown.jsonValue()) as number;
}

/** The most that the tab's process has held, its workers included. */
async function peakMebibytes(browser: Browser): Promise<number> {
  const session = await browser.newBrowserCDPSession();
  const { processInfo } = await session.send("SystemInfo.getProcessInfo");
  const peaks = processInfo
    .filter(({ type }) => type === "renderer")
    .map(({ id }) => Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${id}/status`, "utf8"))![1]));
  return Math.round(Math.max(...peaks) / 1024);
}

test("size, and the first advice", async ({ browser, baseURL }) => {
  const files = readdirSync("dist", { recursive: true, withFileTypes: true }).filter((file) =>
    file.isFile(),
  );
  const sizes = files.map(
    (file) => gzipSync(readFileSync(`${file.parentPath}/${file.name}`)).length,
  );
  report("The site, gzipped", `${(sizes.reduce((a, b) => a + b) / 1e6).toFixed(2)} MB`);

  const times = [];
  for (let run = 0; run < 2 * RUNS + 1; run++) {
    const page = await browser.newPage();
    await page.goto(baseURL! + link("help"), { waitUntil: "commit" });
    times.push(await timeOf(page, ".badge", "Proven best"));
    await page.close();
  }
  report("The first advice, on a first visit", `${median(times).toFixed(0)} ms`);
});

test("advice after each reply", async ({ page, browser }) => {
  await page.goto(link("help"));
  await timeOf(page, BADGE);
  for (const opener of OPENERS) {
    const { replies } = jottle<{ replies: { reply: string }[] }>(`sheet ${opener}`);
    let [slowest, slowestWhole, unproven] = [0, 0, 0];
    for (const { reply } of replies.filter(({ reply }) => reply !== "GGGGG")) {
      const start = await page.evaluate(
        (hash) => {
          history.replaceState(null, "", hash);
          dispatchEvent(new HashChangeEvent("hashchange"));
          return performance.now();
        },
        position(`${opener}=${reply}`),
      );
      slowest = Math.max(slowest, (await timeOf(page, BADGE)) - start);
      slowestWhole = Math.max(slowestWhole, (await timeOf(page, AT_REST)) - start);
      unproven += await page.locator(".badge", { hasText: /not proven|found/ }).count();
    }
    report(
      `The slowest of ${replies.length} replies to ${opener}`,
      `${slowest.toFixed(0)} ms, and ${slowestWhole.toFixed(0)} with the runners-up; ${unproven} not proven`,
    );
  }
  report("Memory after those", `${await peakMebibytes(browser)} MiB`);
});

/** A game that opens with `opener`, and goes on with the commonest word that fits. */
function gameOf(opener: string, secret: string): string {
  const clues: string[] = [];
  for (let guess = opener; clues.length < 6;) {
    clues.push(`${guess}=${jottle<{ reply: string }>(`score ${guess} ${secret}`).reply}`);
    if (guess === secret) break;
    const ranked = `rank ${clues.join(" ")} --by word-frequency --top 1`;
    guess = jottle<{ guesses: { word: string }[] }>(ranked).guesses[0]!.word;
  }
  return clues.join(" ");
}

test("a game, from the largest position after a common opener", async ({ page, browser }) => {
  const rows = gameOf("audio", "catch").split(" ");
  for (let turn = 1; turn < rows.length; turn++) {
    await page.goto(position(rows.slice(0, turn).join(" ")));
    await timeOf(page, ".board", rows[turn - 1]!.slice(0, 5).toUpperCase());
    await timeOf(page, AT_REST);
  }
  report("Memory for a game", `${await peakMebibytes(browser)} MiB`);
});

test("reviews", async ({ browser, baseURL }) => {
  const games = OPENERS.flatMap((opener) => SECRETS.map((secret) => gameOf(opener, secret)));
  for (const mode of ["normal", "hard"]) {
    const [times, peaks] = [[] as number[], [] as number[]];
    for (const game of games) {
      // Each is the first review of a visit, and shares no work with another.
      const page = await browser.newPage();
      await page.goto(baseURL! + link("review", ["mode", mode]));
      await timeOf(page, "form");
      const start = await page.evaluate(
        (hash) => {
          location.hash = hash;
          return performance.now();
        },
        link("review", ["mode", mode], ["played", game]),
      );
      times.push((await timeOf(page, "[aria-label=Verdict]")) - start);
      peaks.push(await peakMebibytes(browser));
      await page.close();
    }
    const slowest = Math.max(...times);
    report(
      `${games.length} reviews in ${mode} mode`,
      `${median(times).toFixed(0)} ms, and ${slowest.toFixed(0)} for ${games[times.indexOf(slowest)]}`,
    );
    report("Memory for those", `${Math.max(...peaks)} MiB`);
  }
});

test("the whole proof", async ({ page, browser }) => {
  const times = { browser: [] as number[], native: [] as number[] };
  for (let run = 0; run < RUNS; run++) {
    await page.goto(link("explore", NYT));
    await page.reload();
    await button(page, "Prove it here").click();
    const start = await page.evaluate(() => performance.now());
    times.browser.push((await timeOf(page, "[aria-label=Proof]", "7,883")) - start);
    if (run === 0) report("Memory for the proof", `${await peakMebibytes(browser)} MiB`);
    const nativeStart = performance.now();
    jottle("solve --lists nyt --threads 1");
    times.native.push(performance.now() - nativeStart);
  }
  const [ours, native] = [median(times.browser) / 1000, median(times.native) / 1000];
  report(
    "The proof",
    `${ours.toFixed(1)} s, against ${native.toFixed(1)} s on one native thread: ${(ours / native).toFixed(2)} times`,
  );
});
