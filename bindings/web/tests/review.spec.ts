import { expect, type Page } from "@playwright/test";
import { readFileSync, writeFileSync } from "node:fs";
import { button, inView, jottle, link, pick, region, tap, test, traces } from "./common";

interface Reviewed {
  share: string;
  turns: { skill_score: number; luck_score: number }[];
}

const GRID = "Wordle 900 3/6\n\n⬛⬛⬛⬛⬛\n⬛🟩🟩🟩🟩\n🟩🟩🟩🟩🟩";

async function review(page: Page, guesses: string, grid = "", answer?: string): Promise<void> {
  await page.getByLabel("Your guesses").fill(guesses);
  await page.getByLabel("Your share grid").fill(grid);
  if (answer) await page.getByLabel("The answer").fill(answer);
  await tap(button(page, "Review"));
}

async function expectReview(page: Page, words: string): Promise<string> {
  const { share, turns } = jottle<Reviewed>(`review ${words}`);
  const scores = turns.map(
    (turn) => new RegExp(`Skill ${turn.skill_score}/99Luck ${turn.luck_score}/99`),
  );
  await expect(page.getByRole("list", { name: "Turns" }).getByRole("listitem")).toContainText(
    scores,
  );
  await inView(region(page, "Verdict"));
  return share;
}

test("typed guesses get the command line's review, and a grid to share", async ({
  page,
  context,
}) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.goto(link("review"));
  await review(page, "Crane, moist, foist");
  const share = await expectReview(page, "crane moist foist");
  await button(page, "Copy").click();
  await expect(button(page, "Copied")).toBeVisible();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(share);
  await expect(button(page, "Copied")).toBeHidden();
});

test("the chat around a grid is in no link and no storage", async ({ page }) => {
  await page.goto(link("review"));
  await review(
    page,
    "crane moist foist",
    `[09:12] Zelda: call 555-0142\n${GRID}\nZelda: lucky today`,
  );
  await expectReview(page, "crane moist foist");
  await tap(button(page, "New"));
  expect(await traces(page)).toContain("moist=BGGGG");
  expect(await traces(page)).not.toMatch(/Zelda|555|lucky/);

  await page.goto(
    link("review", ["v", "1"], ["guesses", "crane moist foist"], ["grid", `Zelda: ${GRID}`]),
  );
  await expect(region(page, "Verdict")).toContainText("Solved in 3");
  expect(await traces(page)).not.toContain("Zelda");
});

test("a starred grid is judged in hard mode, and the picker says so", async ({ page }) => {
  await page.goto(link("review"));
  await review(page, "crane moist", "Wordle 900 X/6*\n\n⬛⬛⬛⬛⬛\n⬛🟩🟩🟩🟩");
  await expectReview(page, "crane=BBBBB moist=BGGGG --mode hard");
  await expect(page.locator(".picker")).toContainText("Hard mode");
  await pick(page, (dialog) => dialog.getByLabel("Hard mode").uncheck());
  await expectReview(page, "crane=BBBBB moist=BGGGG");
});

test("a won grid whose last word was not typed is won", async ({ page }) => {
  await page.goto(link("review"));
  await review(page, "crane moist", GRID);
  await inView(region(page, "Verdict"), "Solved in 3 guesses");
  await page.reload();
  await expect(region(page, "Share")).toContainText("3/6");
});

test("a grid may have its guesses beside it, and an answer outside the list", async ({ page }) => {
  await page.goto(link("review", ["list", "nyt"]));
  await review(
    page,
    "",
    "⬛⬛⬛⬛🟩 >!crane!<\n⬛🟨⬛⬛⬛ >!moist!<\n🟨🟨⬛🟨🟩 >!dodge!<\n🟩🟩🟩🟩🟩 >!geode!<",
  );
  await inView(region(page, "Verdict"), /Solved in 4 guesses.*today's Wordle/);
});

test("the guess that lost a game is told what would have won, and its answer is not left over", async ({
  page,
}) => {
  await page.goto(link("review", ["list", "nyt"]));
  await review(page, "stare light might night fight sight");
  await inView(page.getByRole("alert"), /whether sight won.*“The answer”/);
  await page.getByLabel("The answer").fill("wight");
  await tap(button(page, "Review"));
  const fifth = page.getByRole("list", { name: "Turns" }).getByRole("listitem").nth(4);
  await expect(fifth).toContainText("TOWER would have kept a sure win");
  await tap(button(page, "New"));
  await review(page, "slate least");
  await inView(region(page, "Verdict"), "Solved in 2 guesses");
});

test("what cannot be reviewed is refused in view, with the cause", async ({ page }) => {
  await page.goto(link("review"));
  for (const [guesses, grid, cause] of [
    ["", "", "Type your guesses first"],
    ["", "lucky today", "no coloured squares"],
    ["", "⬛⬛⬛⬛⬛\n🟩🟩🟩🟩🟩", "needs a guess for each row"],
    ["crane mosit foist", "", 'did you mean "moist"'],
  ] as const) {
    await review(page, guesses, grid);
    await inView(page.getByRole("alert"), cause);
  }
});

test("many games get the command line's summary", async ({ page }) => {
  const games = ["crane moist foist", "slate least", "audio sport short", "stare heart"];
  const log = test.info().outputPath("games.txt");
  writeFileSync(log, games.join("\n").concat("\n").repeat(3));
  const { summary } = jottle<{ summary: { mean: number; loss: number } }>(`review --games ${log}`);
  await page.goto(link("review"));
  await review(page, `${readFileSync(log, "utf8")}crane Zelda foist`);
  await inView(page.getByText("1 game could not be read"));
  await inView(region(page, "Summary"), "You won 12 of 12 games");
  await expect(region(page, "Summary")).toContainText(
    `${summary.mean.toFixed(2)} guesses in a win`,
  );
  await expect(region(page, "Summary")).toContainText(
    `${summary.loss.toFixed(2)} lost by your choices`,
  );
  await expect(region(page, "Mistakes")).toContainText("was better");
  expect(await traces(page)).not.toMatch(/zelda/i);

  await tap(button(page, "New"));
  await review(
    page,
    "",
    `crane moist foist\n${GRID}\n\nslate least\nWordle 901 2/6\n\n🟨🟨🟩🟨🟨\n🟩🟩🟩🟩🟩`,
  );
  await inView(region(page, "Summary"), "You won 2 of 2 games");
});

test("what is typed outlasts a change of mode, and a cancelled review starts again", async ({
  page,
}) => {
  await page.goto(link("review"));
  await page.getByLabel("Your guesses").fill("fuzzy crane");
  await pick(page, (dialog) => dialog.getByLabel("Hard mode").check());
  await tap(button(page, "Review"));
  await button(page, "Cancel").click();
  await tap(button(page, "Review"));
  await expect(page.getByRole("progressbar", { name: "Judging each turn" })).toBeVisible();
});

test("Nerdle is reviewed, though its matrix is too large for a browser", async ({ page }) => {
  await page.goto(link("review", ["game", "nerdle"]));
  await review(page, "48 - 32 = 16  12+35=47");
  await expectReview(page, "48-32=16 12+35=47 --lists nerdle");
});
