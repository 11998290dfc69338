import { expect, type Page } from "@playwright/test";
import { button, jottle, link, region, test } from "./common";

interface Reviewed {
  share: string;
  turns: { skill_score: number; luck_score: number }[];
}

async function expectReview(page: Page, words: string): Promise<string> {
  const { share, turns } = jottle<Reviewed>(`review ${words}`);
  const scores = turns.map(
    (turn) => new RegExp(`Skill ${turn.skill_score}/99Luck ${turn.luck_score}/99`),
  );
  await expect(page.getByRole("list", { name: "Turns" }).getByRole("listitem")).toContainText(
    scores,
  );
  return share;
}

test("typed guesses get the command line's review, and a grid to share", async ({
  page,
  context,
}) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.goto(link("review", ["list", "isograms"]));
  await page.getByLabel("Your guesses").fill("Crane, moist, foist");
  await button(page, "Review").click();
  const share = await expectReview(page, "crane moist foist --lists isograms");
  await button(page, "Copy").click();
  await expect(button(page, "Copied")).toBeVisible();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(share);
});

test("a pasted grid gives the replies, and the mode", async ({ page }) => {
  await page.goto(link("review", ["list", "isograms"]));
  await page.getByLabel("Your guesses").fill("crane moist");
  await page.getByLabel("Your share grid").fill("Wordle 900 X/6*\n\n⬛⬛⬛⬛⬛\n⬛🟩🟩🟩🟩");
  await button(page, "Review").click();
  await expectReview(page, "crane=BBBBB moist=BGGGG --lists isograms --mode hard");
});

test("a grid may have its guesses beside it, and an answer outside the list", async ({ page }) => {
  const grid =
    "⬛⬛⬛⬛🟩 >!crane!<\n⬛🟨⬛⬛⬛ >!moist!<\n🟨🟨⬛🟨🟩 >!dodge!<\n🟩🟩🟩🟩🟩 >!geode!<";
  await page.goto(link("review", ["list", "nyt"], ["grid", grid]));
  await expect(region(page, "Verdict")).toContainText(/Solved in 4 guesses.*nyt-extended/);
});

test("the guess that lost a game is told what would have won it", async ({ page }) => {
  const guesses = "stare light might night fight sight";
  await page.goto(link("review", ["list", "nyt"], ["guesses", guesses]));
  await expect(page.getByRole("alert")).toContainText(/whether sight won.*“The answer”/);
  await page.getByLabel("The answer").fill("wight");
  await button(page, "Review").click();
  const fifth = page.getByRole("list", { name: "Turns" }).getByRole("listitem").nth(4);
  await expect(fifth).toContainText("TOWER would have kept a sure win");
});

test("a grid alone is refused with the cause", async ({ page }) => {
  await page.goto(link("review", ["grid", "⬛⬛⬛⬛⬛\n🟩🟩🟩🟩🟩"]));
  await expect(page.getByRole("alert")).toContainText("needs a guess for each row");
});

test("what is typed outlasts a change of mode, and a cancelled review starts again", async ({
  page,
}) => {
  await page.goto(link("review"));
  await page.getByLabel("Your guesses").fill("fuzzy crane");
  await page.getByLabel("Hard mode").check();
  await button(page, "Review").click();
  await button(page, "Cancel").click();
  await button(page, "Review").click();
  await expect(page.getByRole("progressbar", { name: "Judging each turn" })).toBeVisible();
});

test("Nerdle is reviewed, though its matrix is too large for a browser", async ({ page }) => {
  await page.goto(link("review", ["list", "nerdle"]));
  await page.getByLabel("Your guesses").fill("48-32=16 12+35=47");
  await button(page, "Review").click();
  await expectReview(page, "48-32=16 12+35=47 --lists nerdle");
});
