/** No tap loses a game. */

import { expect, type Locator, type Page } from "@playwright/test";
import { button, enter, inView, pick, play, position, region, setReply, tap, test } from "./common";

function rows(page: Page): Locator {
  return button(page, /^Correct row \d+:/);
}

/** The page has time to change between the taps, though by their own clock they are 0.15 s apart. */
async function doubleTap(control: Locator): Promise<void> {
  const [page, box] = [control.page(), (await control.boundingBox())!];
  for (const gap of [150, 1000]) {
    await page.mouse.click(box.x + box.width / 2, box.y + box.height / 2);
    await page.waitForTimeout(500);
    await page.evaluate((gap) => (clickGap = gap), gap);
  }
}

test("every change is undone and redone, after a reload too", async ({ page }) => {
  await page.goto("");
  await expect(region(page, "Advice")).toBeVisible();
  const hashes = [page.url()];
  for (const change of [
    () => play(page, "crane", "BBBBB"),
    () => tap(rows(page)).then(() => enter(page, "BBYBG")),
    () => pick(page, (dialog) => dialog.getByLabel("Words").selectOption("original")),
    () => pick(page, (dialog) => dialog.getByLabel("Hard mode").check()),
    () => tap(rows(page)).then(() => tap(button(page, "Remove the row"))),
    () => play(page, "slate", "BBBBB"),
    () => tap(button(page, "New")),
    () => pick(page, (dialog) => button(dialog, /^Quordle/).click()),
  ]) {
    await change();
    await expect(page).not.toHaveURL(hashes.at(-1)!);
    hashes.push(page.url());
  }
  await page.reload();
  for (const [name, expected] of [
    ["Undo", hashes.toReversed()],
    ["Redo", hashes],
  ] as const) {
    for (const hash of expected.slice(1)) {
      await button(page, name).click();
      await expect(page).toHaveURL(hash);
    }
    await expect(button(page, name)).toBeDisabled();
  }
});

test("another list or mode keeps the rows, and marks one that it forbids", async ({ page }) => {
  await page.goto(position("crane=GBBBB moist=BYBBB"));
  await pick(page, (dialog) => dialog.getByLabel("Words").selectOption("original"));
  await pick(page, (dialog) => dialog.getByLabel("Hard mode").check());
  await inView(region(page, "Trouble"), /Row 2 cannot have been played.*Hard mode forbids "moist"/);
  await expect(rows(page)).toHaveCount(2);
  await tap(button(page, "Turn hard mode off"));
  await inView(region(page, "Advice"), "Proven best");
});

test("hard mode judges the rows as they stand, and a win in an early row keeps the later", async ({
  page,
}) => {
  await page.goto(position("crane=GBBBB moist=BGGGG"));
  await tap(rows(page).first());
  await enter(page, "GGGGG");
  await inView(region(page, "Result"), "Solved in 1 guess");
  await tap(rows(page).first());
  await enter(page, "BBBBB");
  await pick(page, (dialog) => dialog.getByLabel("Hard mode").check());
  await expect(page.getByText("3 words left")).toBeVisible();
});

test("Undo first drops a row that is being coloured, and an unchanged row is no step", async ({
  page,
}) => {
  await page.goto("");
  await play(page, "crane", "BBBBB");
  await setReply(page, "YBBBB");
  await button(page, "Undo").click();
  await expect(button(page, "Tile 1, S, grey")).toBeVisible();
  await tap(rows(page));
  await tap(button(page, "Enter"));
  await expect(region(page, "Advice")).toContainText("Play next");
  await button(page, "Undo").click();
  await expect(rows(page)).toHaveCount(0);
});

test("a double tap does one thing, and the dock stays where it is", async ({ page }) => {
  await page.goto(position("crane=BBBBB moist=BGGGG"));
  await expect(region(page, "Advice")).toContainText("Proven best");
  const places = (): Promise<unknown[]> =>
    Promise.all(
      [".dock", ".dock .row", ".dock .entry"].map((part) =>
        page.locator(part).first().boundingBox(),
      ),
    );
  const before = await places();
  await page.getByLabel("Another word").fill("foist");
  await doubleTap(button(page, "Use this word"));
  await expect(rows(page)).toHaveCount(2);
  await setReply(page, "BGGGG");
  await doubleTap(button(page, "Enter"));
  await expect(rows(page)).toHaveCount(3);
  expect(await places()).toEqual(before);
  await setReply(page, "GGGGG");
  await doubleTap(button(page, "Enter"));
  await expect(region(page, "Result")).toContainText("Solved in 4");
});

test("a game survives a reload, another screen, and a visit without its link", async ({ page }) => {
  await page.goto("");
  await play(page, "crane", "BBBBB");
  const left = page.getByText("358 words left");
  await page.reload();
  await expect(left).toBeVisible();
  await page.getByRole("link", { name: "Explore" }).click();
  await page.getByRole("link", { name: "Help me" }).click();
  await expect(left).toBeVisible();
  await page.goto("");
  await expect(left).toBeVisible();
});

test("someone's link leaves the saved game, until a move that Undo takes back", async ({
  page,
}) => {
  const own = page.getByText("3 words left", { exact: true });
  await page.goto("");
  await play(page, "moist", "BGGGG");
  await page.goto(position("crane=BBBBB"));
  await pick(page, (dialog) => dialog.getByLabel("Hard mode").check());
  await page.goto("");
  await expect(own).toBeVisible();

  await page.goto(position("crane=BBBBB"));
  await play(page, "sloth", "BBBBB");
  await button(page, "Undo").click();
  await expect(page.getByText("358 words left")).toBeVisible();
  await button(page, "Undo").click();
  await expect(own).toBeVisible();
});
