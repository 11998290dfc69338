import { expect, type Page } from "@playwright/test";
import { readFileSync, writeFileSync } from "node:fs";
import {
  button,
  inView,
  jottle,
  link,
  pick,
  play,
  region,
  tap,
  test,
  type,
  type Solved,
} from "./common";

async function edit(page: Page): Promise<void> {
  await pick(page, (dialog) => button(dialog, "Change or remove my list").press("Enter"));
}

async function load(page: Page, name: string, text: string | Buffer): Promise<void> {
  const file = { name, mimeType: "text/plain", buffer: Buffer.from(text) };
  await page.getByLabel("The answers").setInputFiles(file);
  await button(page, "Use this list").press("Enter");
}

async function choose(page: Page, name: string, text: string | Buffer): Promise<void> {
  await page.goto(link("help"));
  await pick(page, (dialog) => dialog.getByLabel("Words").selectOption("own"));
  await load(page, name, text);
}

test("a list of one's own is read by the library, kept, removed and brought back", async ({
  page,
}) => {
  await choose(page, "words.js", "export const WORDS = ['ΚΌΣΜΟΣ', 'δρόμος', 'ΧΡΌΝΟΣ'];");
  await expect(page.locator(".picker")).toContainText("words.js");
  await play(page, "κόσμος", "BYBGGG");
  await page.reload();
  await expect(region(page, "Advice")).toContainText(/All that fits.*δρόμος/);
  await edit(page);
  await tap(button(page, "Remove the list"));
  await tap(button(page, "Bring back words.js"));
  await expect(page.getByText("words.js: 3 answers, 3 guesses")).toBeVisible();
  await tap(button(page, "Remove the list"));
  await expect(button(page, "Bring back words.js")).toBeVisible();
  await page.reload();
  await expect(page.getByLabel("The answers")).toHaveAttribute("required");
});

test("a refusal names its cause, and the form has the remedy and keeps it", async ({ page }) => {
  await choose(page, "two.py", "OLD = ['brick', 'cloud']\nNEW = ['maple', 'ridge', 'stone']");
  await inView(page.getByRole("alert"), /^two.py.*"OLD".*"NEW"/);
  await page.getByLabel("Column or list").fill("NEW");
  await page.getByLabel("Wordle’s guesses are legal too").check();
  await button(page, "Use this list").click();
  await expect(region(page, "Advice")).toBeVisible();
  await edit(page);
  await expect(page.getByText("two.py: 3 answers, 14,855 guesses")).toBeVisible();
  await expect(page.getByLabel("Column or list")).toHaveValue("NEW");
});

test("a game of Jotto is not scored again on another list", async ({ page }) => {
  await choose(page, "a.txt", "brick\ncloud\nmaple\nridge");
  await expect(region(page, "Advice")).toBeVisible();
  await page.goto(link("jotto", ["list", "own"]));
  await tap(button(page, /^Guess my word/));
  await type(page, /^Your guess, of/, "ridge");
  await expect(region(page, "Your guesses")).toContainText("RIDGE");
  await edit(page);
  await load(page, "b.txt", "ridge\nstone\nwaltz");
  await inView(page.getByRole("alert"), "played with another list");
  await edit(page);
  await tap(button(page, "Bring back a.txt"));
  await tap(button(page, "Back to the game"));
  await expect(region(page, "Your guesses")).toContainText("RIDGE");
});

test("a word of eleven letters stays on one line, at 320 pixels", async ({ page }) => {
  await page.setViewportSize({ width: 320, height: 640 });
  await choose(page, "long.txt", "information\ndevelopment\nenvironment\nperformance");
  await inView(region(page, "Advice"), "Proven best");
  expect((await page.locator(".colours").boundingBox())!.height).toBeLessThan(60);
});

test("the opener of a longer list is searched for, and proven", async ({ page }) => {
  const { words } = jottle<{ words: { word: string }[] }>("words tarse=BBBBB --answers all");
  const file = test.info().outputPath("some.txt");
  writeFileSync(
    file,
    words
      .slice(0, 400)
      .map(({ word }) => word)
      .join("\n"),
  );
  await choose(page, "some.txt", readFileSync(file));
  const [best] = jottle<Solved>(`solve --answers ${file}`).guesses;
  await expect(region(page, "Advice")).toContainText(`Proven best${best!.word.toUpperCase()}`);
  await expect(region(page, "Advice")).toContainText(`${(best!.total / 400).toFixed(2)} guesses`);
});

test("a list that is too large for a browser is refused", async ({ page }) => {
  const numbers = Array.from({ length: 30_000 }, (_, index) => (index + 26 ** 4).toString(26));
  const words = numbers.map((text) => text.replace(/\d/g, (digit) => "qrstuvwxyz"[+digit]!));
  await choose(page, "many.txt", words.join("\n"));
  await expect(page.getByRole("alert")).toContainText("30000 guesses are too many for a browser");
  const huge = test.info().outputPath("huge.txt");
  writeFileSync(huge, Buffer.alloc(33 << 20, "crane\n"));
  await page.getByLabel("The answers").setInputFiles(huge);
  await button(page, "Use this list").press("Enter");
  await expect(page.getByRole("alert")).toContainText("huge.txt is too large for a browser");
});

test("text from a file or a link stays text", async ({ page }) => {
  const markup = "<img src=x onerror=alert(1)>";
  await choose(page, `${markup}.txt`, `${markup}\nbrick\ncloud\nmaple\n`);
  await expect(page.locator(".picker")).toContainText(`${markup}.txt`);
  for (const [screen, ...fields] of [
    ["help", ["row", "<img/src=x>=BBBBB"]],
    ["help", ["list", markup]],
    ["review", ["played", "<img/src>=BBBBB"]],
    ["explore", ["opener", markup]],
    ["jotto", ["seed", "1"], ["plays", "yes"], ["guess", markup]],
  ] as [string, ...[string, string][]][]) {
    await page.goto(link(screen, ...fields));
    await expect(page.getByRole("alert")).toContainText("<img");
    await expect(page.locator("img")).toHaveCount(0);
  }
});
