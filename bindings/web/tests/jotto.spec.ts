import { expect, type Page } from "@playwright/test";
import {
  button,
  inView,
  jottle,
  link,
  move,
  pick,
  region,
  tap,
  test,
  traces,
  type,
} from "./common";

/** The word that the command line draws for this seed. */
const [SEED, SECRET] = ["7", "strap"];

function game(...fields: [string, string][]): string {
  return link("jotto", ["list", "isograms"], ["seed", SEED], ...fields);
}

function scoreOf(guess: string, word: string): string {
  const { reply, win } = jottle<{ reply: string; win: boolean }>(
    `score ${guess} ${word} --game jotto`,
  );
  return win ? "That’s my word" : reply;
}

/** Scores the program's guess truly, or `wrongly` so, and gives the guess. */
async function score(page: Page, word: string, wrongly?: string): Promise<string> {
  const question = page.getByRole("group", { name: /^Score / });
  await inView(question);
  const guess = (await question.getAttribute("aria-label"))!.replace("Score ", "");
  await tap(button(question, wrongly ?? scoreOf(guess, word)));
  await expect(page.getByRole("group", { name: `Score ${guess}` })).toBeHidden();
  return guess;
}

function guess(page: Page, word: string): Promise<void> {
  return move(page, () => type(page, /^Your guess, of/, word));
}

test("the paper is marked by taps, by a score of 0 and by deduction", async ({ page }) => {
  await page.goto(game(["plays", "yes"]));
  await button(page, "Q, open").click();
  await button(page, "Q, out").click();
  await expect(button(page, "Q, in")).toBeVisible();
  await guess(page, "blond");
  await inView(region(page, "Turn"), "BLOND scored 0");
  await expect(page.getByRole("button", { name: /, out$/ })).toHaveCount(5);
  await button(page, "Show a letter").click();
  await expect(button(page, `${SECRET[0]!.toUpperCase()}, in`)).toBeVisible();

  await page.reload();
  await expect(button(page, "Q, in")).toBeVisible();
  await expect(button(page, "Show a letter")).toBeDisabled();
  await type(page, /^Your guess, of/, "qqqqq");
  await inView(region(page, "Turn").getByRole("alert"), "not in the guess list");
  await guess(page, "sport");
  await button(page, "Mark what’s certain").click();
  await expect(button(page, "Q, out")).toBeVisible();
  await guess(page, SECRET);
  await inView(region(page, "Turn"), "You win in 3 guesses");
});

test.describe("by touch", () => {
  test.use({ hasTouch: true, isMobile: true });

  test("it guesses a word that is not among the answers, after a wrong score is mended", async ({
    page,
  }) => {
    await page.goto(link("jotto"));
    await tap(button(page, /^I guess your word/));
    const first = await score(page, "birds", "4");
    await score(page, "birds");
    await tap(button(page, /^Correct my guess/).first());
    // Its next guess may still be on the way, and must not take the place of the correction.
    await page.waitForURL(/asked=/);
    await expect(region(page, "Turn")).toContainText("Correct the score");
    await expect(button(page, "That’s my word")).toBeHidden();
    await move(page, () => tap(button(page, scoreOf(first, "birds"))));
    await expect(region(page, "Turn")).toContainText("Score my guess");
    while ((await score(page, "birds")) !== "birds");
    await inView(region(page, "Turn"), /I found your word in \d+ guesses/);
    await tap(button(page, "Undo"));
    await inView(page.getByRole("group", { name: "Score birds" }));
  });
});

test("every correction of a score is offered", async ({ page }) => {
  const rows = "vouch=1 chump=2 fairy=1 valor=1 islet=2 crane=0 manic=1".split(" ");
  await page.goto(
    game(["opponent", "killer"], ...rows.map((row): [string, string] => ["row", row])),
  );
  await inView(page.getByRole("status"));
  await expect(page.getByRole("status").getByRole("button")).toHaveCount(5);
  await tap(button(page, "CRANE, scores 1"));
  await inView(page.getByRole("group", { name: "Score flume" }));
});

test("a race goes in turns, by keyboard, with each score and the result in view", async ({
  page,
}) => {
  await page.goto(game(["plays", "yes"], ["opponent", "killer"]));
  for (const word of ["sport", "blond", "crane", "might", SECRET]) {
    await inView(region(page, "Turn"), "Your turn");
    await expect(page.getByLabel(/^Your guess, of/)).toBeFocused();
    await page.keyboard.type(`${word}\n`);
    await inView(
      region(page, "Turn"),
      word === SECRET ? "You found my word" : `${word.toUpperCase()} scored`,
    );
    const question = page.getByRole("group", { name: /^Score / });
    await expect(button(question, "0")).toBeFocused();
    const asked = (await question.getAttribute("aria-label"))!.replace("Score ", "");
    await button(question, scoreOf(asked, "fjord")).press("Enter");
  }
  await inView(region(page, "Turn"), "You win in 5 guesses");
});

test("the player's word is never stored, and can be corrected", async ({ page }) => {
  await page.goto(game(["plays", "yes"], ["opponent", "optimal"]));
  const mine = button(region(page, "My guesses"), /^Correct my guess/);
  await page.getByText("Let me score myself").click();
  await type(page, /^Your word/, "chunk");
  await expect(button(page, "Change my word")).toBeVisible();
  await guess(page, "sport");
  await expect(mine).toHaveCount(1);
  const asked = (await mine.locator(".tiles").textContent())!;
  await tap(button(page, "Change my word"));
  await page.getByText("Let me score myself").press("Enter");
  await type(page, /^Your word/, "fjord");
  await expect(mine).toHaveAccessibleName(new RegExp(`scores ${scoreOf(asked, "fjord")}$`));
  expect(await traces(page)).not.toMatch(/chunk|fjord/i);

  await tap(button(page, "Give up"));
  await expect(region(page, "Turn")).toContainText("Your turn");
  await tap(button(page, "Yes, show me the word"));
  await inView(region(page, "Turn"), `My word was ${SECRET.toUpperCase()}.`);
});

test("a link of version 1 loses the player's word", async ({ page }) => {
  const moves = ["mine fjord", "guess blond", "ask about"].map((move): [string, string] => [
    "move",
    move,
  ]);
  await page.goto(game(["v", "1"], ["plays", "yes"], ["opponent", "killer"], ...moves));
  await expect(page).toHaveURL(/row=about%3D1/);
  await expect(button(page, "Change my word")).toBeVisible();
  expect(await traces(page)).not.toContain("fjord");
});

test("another list starts a new game, and Undo returns to the old", async ({ page }) => {
  await page.goto(game(["plays", "yes"]));
  await guess(page, "blond");
  await pick(page, (dialog) => dialog.getByLabel("Words").selectOption("original"));
  await expect(button(page, /^Race the best/)).toBeVisible();
  await button(page, "Undo").click();
  await expect(region(page, "Turn")).toContainText("BLOND scored 0");
});

test("taps that come together all count", async ({ page }) => {
  await page.goto(game(["plays", "yes"]));
  await expect(button(page, "Q, open")).toBeVisible();
  await page
    .locator(".paper button")
    .evaluateAll((all) => all.forEach((one) => (one as HTMLElement).click()));
  await expect(page.getByRole("button", { name: /, out$/ })).toHaveCount(26);
});
