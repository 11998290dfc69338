/** What Help me says is so, is in view, and is in a player's words. */

import { expect } from "@playwright/test";
import {
  button,
  enter,
  inView,
  jottle,
  link,
  pick,
  play,
  position,
  region,
  setReply,
  tap,
  test,
  type,
  type Solved,
} from "./common";

test("a first visit shows what to do, and a game leads to its review", async ({ page }) => {
  await page.goto("");
  const advice = region(page, "Advice");
  await inView(region(page, "How it works"));
  await inView(advice, /Start with.*Proven best.*TARSE.*3.55 guesses to go/);
  await play(page, "CRANE", "BBBBB");
  await inView(advice, /Proven best.*SLOTH.*2.92 guesses to go/);
  await inView(page.getByText("Tap a row to correct it"));
  await play(page, "moist", "BGGGG");
  await expect(page.getByRole("group").filter({ hasText: "3 words left" })).toContainText("joist");
  await tap(button(page, "foist"));
  await enter(page, "GGGGG");
  await inView(region(page, "Result"), "Solved in 3 guesses");
  await tap(button(page, "Was it skill or luck?"));
  await inView(region(page, "Verdict"), "Solved in 3 guesses");
});

test("the meaning of proven names the cap", async ({ page }) => {
  await page.goto("");
  await expect(region(page, "Advice")).toBeVisible();
  await button(page, "About and settings").click();
  await expect(page.getByRole("dialog")).toContainText("within the game’s 6 guesses");
});

test("the advice and the last row stay in view to the end of a long game", async ({ page }) => {
  const misses = ["light", "might", "night", "fight", "right"].map((word) => `${word}=BGGGG`);
  await page.goto(position(misses.join(" ")));
  await inView(region(page, "Advice"), "No guess is sure to win");
  await inView(button(page, /^Correct row 5/));
  await play(page, "sight", "GGGGG");
  await tap(button(page, "Was it skill or luck?"));
  await expect(region(page, "Verdict")).toContainText("Solved in 6 guesses");
});

test("a guess that is played twice counts twice", async ({ page }) => {
  await page.goto(position("crane=BBBBB"));
  await play(page, "crane", "BBBBB");
  await expect(button(page, /^Correct row \d: C grey/)).toHaveCount(2);
});

test("a refusal is beside its field, in tiles, and costs no turn", async ({ page }) => {
  await page.goto(position("crane=GBBBB", ["mode", "hard"]));
  const alert = region(page, "Advice").getByRole("alert");
  await type(page, "Another word", "xxxxx");
  await inView(alert, '"xxxxx" is not in the guess list');
  await type(page, "Another word", "moist");
  await inView(alert, 'Hard mode forbids "moist"');
  await expect(alert.getByRole("img")).toHaveAccessibleName(/^C green, R grey/);
  await type(page, "Another word", "could");
  await setReply(page, "GGGGY");
  await tap(button(page, "Enter"));
  await inView(alert, "No word could ever give");
  await expect(alert).not.toContainText(/=|GGGGY/);
  expect(page.url()).not.toContain("could");
});

test("when nothing fits, a correction is offered", async ({ page }) => {
  await page.goto(position("crane=BBBYB moist=BGGBG"));
  await inView(region(page, "Trouble"), "No word fits");
  await inView(page.getByRole("status"), "Did you mean");
  await tap(button(page, "C grey, R grey, A grey, N green, E grey"));
  await expect(page.getByText("2 words left")).toBeVisible();
});

test("a slip is still offered after another row, and the advice is not called sure", async ({
  page,
}) => {
  for (const rows of ["crane=YBBBG moist=BGBYB", "crane=YBBBG moist=BGBYB hobby=BGBBB"]) {
    await page.goto(position(rows));
    await inView(region(page, "Advice"), "Only if no row is wrong");
    await inView(button(page, "C yellow, R grey, A grey, N grey, E grey"));
  }
});

test("a word outside the answers widens the list", async ({ page }) => {
  await page.goto(position("crane=BBBBG moist=BYBBB dodge=YYBYG", ["list", "nyt"]));
  await inView(page.getByText(/No usual answer fits.*today's Wordle/));
  await inView(region(page, "Advice"), "GEODE");
});

test("the last answer that fits is only the likely one", async ({ page }) => {
  await page.goto(position("junky=BGGGG funky=BGGGG punky=BGGGG", ["list", "nyt"]));
  await inView(region(page, "Advice"), /The likely answerHUNKY.*2 other legal words fit/);
});

test("a board that nothing fits is named, and corrected", async ({ page }) => {
  await page.goto(position("crane=BBBBB/BBBYB moist=BGGGG/BGGBG", ["game", "dordle"]));
  await inView(region(page, "Trouble"), "No word fits board 2");
  await tap(button(page.getByRole("status"), "C grey, R grey, A grey, N green, E grey"));
  await inView(region(page, "Advice"), "Proven best");
});

test("each game has its own usual list, and a link of version 1 keeps the one that it had", async ({
  page,
}) => {
  await page.goto("");
  const picker = page.locator(".picker");
  await expect(picker).toContainText("Today’s likely answers");
  await page.getByRole("link", { name: "Jotto" }).click();
  await expect(picker).toContainText("Jotto The answers of 2022");
  await page.getByRole("link", { name: "Review" }).click();
  await expect(picker).toContainText("Today’s likely answers");
  await page.goto(link("help", ["v", "1"]));
  await expect(picker).toContainText("The answers of 2022");
  await pick(page, (dialog) => button(dialog, /^Nerdle/).click());
  await page.getByRole("link", { name: "Explore" }).click();
  await expect(picker).toContainText("Nerdle");
  await expect(region(page, "Opener")).toBeVisible();
  await expect(region(page, "Proof")).toBeHidden();
});

test("the advice is the command line's, at seeded positions", async ({ page }) => {
  let seed = 20;
  const draw = <T>(items: T[]): T => items[(seed = (seed * 48271) % 2147483647) % items.length]!;
  for (const lists of ["nyt", "original", "nyt-extended", "isograms", "nerdle", "primel"]) {
    const { words } = jottle<{ words: { word: string }[] }>(`words --lists ${lists}`);
    for (const mode of ["normal", "hard"]) {
      const [guess, answer] = [draw(words).word, draw(words).word];
      const clue = `${guess}=${jottle<{ reply: string }>(`score ${guess} ${answer}`).reply}`;
      const { candidates, guesses } = jottle<Solved>(
        `solve ${clue} --lists ${lists} --mode ${mode}`,
      );
      await page.goto("about:blank");
      await page.goto(position(clue, ["list", lists], ["mode", mode]));
      const advice = region(page, "Advice");
      await expect(advice.locator(".badge:not(.busy)")).toBeVisible();
      const prove = button(page, "Search until it is proven");
      if (await prove.isVisible()) await prove.click();
      const [best] = guesses;
      if (!best) await expect(advice).toContainText("No guess is sure to win");
      else await expect(advice.locator(".colours")).toHaveText(best.word.toUpperCase());
      if (best && candidates > 1) {
        await expect(advice).toContainText("Proven best");
        await expect(advice.locator(".note strong")).toHaveText(
          `${(best.total / candidates).toFixed(2)} guesses to go on average.`,
        );
      }
    }
  }
});
