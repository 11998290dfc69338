import { expect } from "@playwright/test";
import axe from "axe-core";
import { readFileSync } from "node:fs";
import { button, link, play, position, region, test } from "./common";

interface Stored {
  links: { hash: string; shows: string }[];
  storage: Record<string, string>;
  ownList: { answers: string };
}

const stored = JSON.parse(readFileSync("../../tests/formats/web-v1.json", "utf8")) as Stored;

test("it works offline after the first visit", async ({ page, context }) => {
  await page.goto("");
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  await context.setOffline(true);
  await page.goto("index.html");
  await page.goto("");
  await play(page, "crane", "BBBBB");
  await expect(region(page, "Advice")).toContainText("sloth");
});

test("links of version 1 open, and a later one is refused", async ({ page }) => {
  for (const { hash, shows } of stored.links) {
    await page.goto(hash);
    await expect(page.getByRole("main")).toContainText(shows);
  }
  await page.goto(link("help", ["v", "2"]));
  await expect(page.getByRole("alert")).toContainText("later version");
});

test("what version 1 kept in the browser opens", async ({ page }) => {
  await page.goto(link("help", ["list", "own"]));
  await expect(button(page, "Use this list")).toBeVisible();
  await page.evaluate(async ({ storage, ownList }) => {
    Object.assign(localStorage, storage);
    const opening = indexedDB.open("jottle");
    await new Promise((resolve) => (opening.onsuccess = resolve));
    const record = { ...ownList, answers: new Blob([ownList.answers]) };
    const writing = opening.result.transaction("lists", "readwrite");
    writing.objectStore("lists").put(record, "own");
    await new Promise((resolve) => (writing.oncomplete = resolve));
  }, stored);
  await page.goto("");
  await expect(region(page, "Advice")).toContainText("The only wordcloud");
  await expect(page.getByLabel("Theme")).toHaveValue("dark");
  await expect(page.getByLabel("High-contrast tiles")).toBeChecked();
});

const SCREENS: [string, string][] = [
  [position("11+22=33=YBGBBYBB", ["list", "nerdle"]), "to go on average"],
  [position("crane=BBBYB moist=BGGBG"), "Did you mean"],
  [link("help", ["list", "own"]), "Use this list"],
  [link("review", ["list", "isograms"], ["guesses", "crane moist foist"]), "no spoilers"],
  [link("jotto"), "Race the best"],
  [
    link(
      "jotto",
      ["seed", "1"],
      ["plays", "yes"],
      ["opponent", "killer"],
      ["move", "guess crane"],
      ["move", "in a"],
      ["move", "out b"],
    ),
    "How many letters",
  ],
  [
    link("explore", ["list", "mini-nerdle"], ["opener", "4*7=28"], ["strategy", "random"]),
    "and loses",
  ],
];

for (const [colorScheme, contrast] of [
  ["light", "no-preference"],
  ["dark", "more"],
] as const) {
  test(`every screen fits a phone, and passes the checks for access, in ${colorScheme}`, async ({
    page,
  }) => {
    await page.emulateMedia({ colorScheme, contrast });
    for (const [hash, shows] of SCREENS) {
      await page.goto(hash);
      await expect(page.getByRole("main")).toContainText(shows);
      if (hash.includes("nerdle&clue")) await button(page, /^Correct/).click();
      expect(await page.evaluate(() => document.documentElement.scrollWidth), hash).toBe(360);
      const { violations } = await page.evaluate<axe.AxeResults>(`${axe.source}; axe.run()`);
      expect(
        violations.map(({ id, nodes }) => `${id}: ${nodes[0]?.html}`),
        hash,
      ).toEqual([]);
    }
  });
}
