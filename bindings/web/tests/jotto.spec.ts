import { expect, type Page } from "@playwright/test";
import { button, jottle, link, region, test, type } from "./common";

/** The word that the command line draws for this seed. */
const [SEED, SECRET] = ["7", "strap"];

function game(...fields: [string, string][]): string {
  return link("jotto", ["list", "isograms"], ["seed", SEED], ...fields);
}

/** Scores the program's guess truly, and says whether it won. */
async function score(page: Page, word: string): Promise<boolean> {
  const question = page.getByRole("group", { name: /^Score / });
  const guess = (await question.getAttribute("aria-label"))!.replace("Score ", "");
  const { reply, win } = jottle<{ reply: string; win: boolean }>(
    `score ${guess} ${word} --game jotto`,
  );
  await button(question, win ? "That’s my word" : reply).click();
  await expect(page.getByLabel(`The score of ${guess}`)).toBeVisible();
  return win;
}

test("the paper is marked by taps, by a score of 0 and by deduction", async ({ page }) => {
  await page.goto(game(["plays", "yes"]));
  await button(page, "Q, open").click();
  await button(page, "Q, out").click();
  await expect(button(page, "Q, in")).toBeVisible();
  await type(page, /^Your guess, of/, "blond");
  await expect(page.getByRole("log")).toHaveText("BLOND0");
  await expect(page.getByRole("button", { name: /, out$/ })).toHaveCount(5);
  await button(page, "Show a letter").click();
  await expect(button(page, `${SECRET[0]!.toUpperCase()}, in`)).toBeVisible();

  await page.reload();
  await expect(button(page, "Q, in")).toBeVisible();
  await expect(button(page, "Show a letter")).toBeDisabled();
  await type(page, /^Your guess, of/, "sport");
  await button(page, "Mark what’s certain").click();
  await expect(button(page, "Q, out")).toBeVisible();
  await type(page, /^Your guess, of/, SECRET);
  await expect(page.getByText("You win in 3 guesses.")).toBeVisible();
});

test("it guesses a word that is not among the answers, after a wrong score is mended", async ({
  page,
}) => {
  await page.goto(link("jotto"));
  await button(page, /^I guess your word/).click();
  await button(page, "5").click();
  const first = page.getByLabel(/^The score of/);
  const guess = (await first.getAttribute("aria-label"))!.replace("The score of ", "");
  const { reply } = jottle<{ reply: string }>(`score ${guess} birds --game jotto`);
  await first.selectOption(reply);
  await expect(page.getByText(/I am down to \d\d+ words/)).toBeVisible();
  while (!(await score(page, "birds")));
  await expect(page.getByText(/I found your word in \d+ guesses/)).toBeVisible();
});

test("a race against the killer goes in turns", async ({ page }) => {
  await page.goto(game(["plays", "yes"], ["opponent", "killer"]));
  await type(page, /^Your guess, of/, "sport");
  await expect(button(page, "Guess")).toBeDisabled();
  await score(page, "fjord");
  await type(page, /^Your guess, of/, SECRET);
  await score(page, "fjord");
  await expect(page.getByText("You win in 2 guesses.")).toBeVisible();
});

test("the best opponent can score itself, and shows its word at the end", async ({ page }) => {
  await page.goto(game(["plays", "yes"], ["opponent", "optimal"]));
  await page.getByText("Let me score myself").click();
  await type(page, /^Your word/, "fjord");
  await expect(page.getByText("Let me score myself")).toBeHidden();
  await type(page, /^Your guess, of/, "sport");
  await expect(region(page, "My guesses").getByRole("img")).toHaveCount(1);
  await button(page, "Give up").click();
  await expect(page.getByText(`My word was ${SECRET.toUpperCase()}.`)).toBeVisible();
});

test("taps that come together all count", async ({ page }) => {
  await page.goto(game(["plays", "yes"]));
  await expect(button(page, "Q, open")).toBeVisible();
  await page
    .locator(".paper button")
    .evaluateAll((all) => all.forEach((one) => (one as HTMLElement).click()));
  await expect(page.getByRole("button", { name: /, out$/ })).toHaveCount(26);
});
