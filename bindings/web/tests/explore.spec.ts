import { expect } from "@playwright/test";
import { button, inView, jottle, link, pick, region, tap, test, type, type Solved } from "./common";

test("an opener has its exact total, and a cheat sheet that leads to positions", async ({
  page,
}) => {
  await page.goto(link("explore", ["list", "nyt"]));
  await type(page, "A first guess", "crane");
  await expect(region(page, "Opener")).toContainText(/exactly 7,902.*19 more than the best, TARSE/);
  const { replies } = jottle<{ replies: { best: string | null }[] }>("sheet crane --lists nyt");
  const sheet = page.getByRole("list", { name: "Cheat sheet" });
  await expect(sheet.locator(".word")).toHaveText(replies.map(({ best }) => best ?? "Solved"));
  await sheet.getByRole("link").first().click();
  await expect(page.getByText("263 words left")).toBeVisible();
});

test("strategies are swept and charted", async ({ page }) => {
  await page.goto(link("explore", ["opener", "crane"], ["list", "isograms"]));
  await tap(page.getByText("Choose the strategies"));
  await page.getByLabel(/^optimal/).press("Space");
  await page.getByLabel("Open with CRANE").press("Space");
  await tap(button(page, "Play all 1,391 answers"));
  const names = "entropy,minimax,word-frequency,random,optimal";
  const { results } = jottle<{ results: { strategy: string; total: number }[] }>(
    `sweep --lists isograms --opening crane --strategy ${names}`,
  );
  for (const { strategy, total } of results) {
    const trial = page.getByRole("listitem").filter({ hasText: new RegExp(`^${strategy} `) });
    await expect(trial).toContainText(`${total.toLocaleString("en")} in all`);
    await expect(trial.getByRole("table")).toContainText(/GuessesGames1 12 \d+/);
  }
});

test("long work shows progress, leaves the page free, and can be cancelled", async ({ page }) => {
  await page.goto(link("explore", ["list", "nyt-extended"]));
  await button(page, "Prove it here").click();
  await expect(page.getByRole("progressbar", { name: "Proving" })).toHaveAttribute("value");
  await type(page, "A first guess", "crane");
  await expect(region(page, "Opener")).toContainText("Waiting for the other search");
  await button(region(page, "Opener"), "Cancel").click();
  await button(region(page, "Proof"), "Cancel").click();
  await expect(page.getByText("Cancelled.")).toHaveCount(2);

  await pick(page, (dialog) => dialog.getByLabel("Words").selectOption("isograms"));
  await button(page, "Prove it here").click();
  const [best] = jottle<Solved>("solve --lists isograms").guesses;
  await expect(region(page, "Proof")).toContainText(
    `nothing beats ${best!.word.toUpperCase()}, with ${best!.total.toLocaleString("en")} guesses`,
  );
});

test("a cancelled sweep stays cancelled, and one of nothing is refused", async ({ page }) => {
  await page.goto(link("explore"));
  await tap(page.getByText("Choose the strategies"));
  await page.getByLabel(/^optimal/).press("Space");
  await tap(button(page, /^Play all/));
  await tap(button(page, "Cancel"));
  await page.getByRole("link", { name: "Review" }).click();
  await page.getByRole("link", { name: "Explore" }).click();
  await page.getByText("Choose the strategies").click();
  expect(page.url()).not.toContain("strategy");

  const ticked = page.getByRole("checkbox", { checked: true });
  while ((await ticked.count()) > 0) await ticked.first().press("Space");
  await tap(button(page, /^Play all/));
  await inView(page.getByRole("alert"), "Tick at least one");
});
