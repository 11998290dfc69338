import { expect } from "@playwright/test";
import { button, jottle, link, region, test, type, type Solved } from "./common";

test("an opener has its exact total, and a cheat sheet that leads to positions", async ({
  page,
}) => {
  await page.goto(link("explore", ["list", "nyt"]));
  await type(page, "A first guess", "crane");
  await expect(region(page, "Opener")).toContainText(/exactly 7,902.*19 more than the best, TARSE/);
  const { replies } = jottle<{ replies: { best: string | null }[] }>("sheet crane --lists nyt");
  const sheet = region(page, "Cheat sheet");
  await expect(sheet.getByRole("link")).toHaveText(replies.flatMap(({ best }) => best ?? []));
  await sheet.getByRole("link").first().click();
  await expect(page.getByText("263 words left")).toBeVisible();
});

test("strategies are swept and charted", async ({ page }) => {
  await page.goto(link("explore", ["opener", "crane"], ["list", "isograms"]));
  await page.getByText("Choose the strategies").click();
  await page.getByLabel(/^optimal/).check();
  await page.getByLabel("Open with CRANE").check();
  await button(page, "Play all 1,391 answers").click();
  const names = "entropy,minimax,word-frequency,random,optimal";
  const { results } = jottle<{ results: { strategy: string; total: number }[] }>(
    `sweep --lists isograms --opening crane --strategy ${names}`,
  );
  for (const { strategy, total } of results) {
    const trial = page.getByRole("listitem").filter({ hasText: new RegExp(`^${strategy} `) });
    await expect(trial).toContainText(`${total.toLocaleString("en")} in all`);
    await expect(trial.getByRole("img")).toHaveAccessibleName(/1: 1, 2: \d+/);
  }
});

test("long work shows progress, leaves the page free, and can be cancelled", async ({ page }) => {
  await page.goto(link("explore", ["list", "nyt-extended"]));
  await button(page, "Prove it here").click();
  await expect(page.getByRole("progressbar", { name: "Proving" })).toHaveAttribute("value");
  await page.getByLabel("Theme").selectOption("dark");
  await button(page, "Cancel").click();
  await expect(page.getByText("Cancelled.")).toBeVisible();

  await page.getByRole("combobox", { name: "Words" }).selectOption("isograms");
  await button(page, "Prove it here").click();
  const [best] = jottle<Solved>("solve --lists isograms").guesses;
  await expect(region(page, "Proof")).toContainText(
    `nothing beats ${best!.word.toUpperCase()}, with ${best!.total.toLocaleString("en")} guesses`,
  );
});
