/** Each game of Help me is played to its end, on the page's advice. */

import { expect, type Page } from "@playwright/test";
import {
  button,
  enter,
  inView,
  jottle,
  link,
  move,
  pick,
  region,
  setReply,
  tap,
  test,
} from "./common";

/** Each game's title, its options on the command line, and a secret for each board. Absurdle has none. */
const GAMES: [string, string, string[]][] = [
  ["Wordle", "", ["foist"]],
  ["Quordle", "", ["brick", "least", "moody", "shine"]],
  ["Absurdle", "", []],
  ["Word500", "--game word500", ["least"]],
  ["Mastermind", "--game mastermind", ["3625"]],
  ["Bulls and Cows", "--game bulls-and-cows", ["1243"]],
  ["Nerdle", "", ["12+35=47"]],
  ["Primel", "", ["10007"]],
];

type Enter = (page: Page, reply: string | null) => Promise<void>;

const byTouch: Enter = async (page, reply) => {
  if (reply) await setReply(page, reply);
  await move(page, () => tap(button(page, /^Enter/)));
};

/** The focus starts in the field, or on the first tile of a later board. */
const byKeyboard: Enter = async (page, reply) => {
  const { keyboard } = page;
  const field = page.getByLabel(/^Another/);
  if (await field.evaluate((field) => field === document.activeElement))
    await keyboard.press("Enter");
  await expect(page.locator(".colours button, .counter input").first()).toBeFocused();
  for (const key of reply?.replace(",", "\t") ?? Array<string>(5).fill("ArrowRight")) {
    await keyboard.press(key === "\t" ? "Tab" : key);
  }
  await move(page, () => keyboard.press("Enter"));
};

async function playToTheEnd(
  page: Page,
  options: string,
  secrets: string[],
  enter: Enter,
): Promise<void> {
  const [advice, result] = [region(page, "Advice"), region(page, "Result")];
  const best = advice.getByRole("group", { name: "Good guesses" }).locator(".word").first();
  let [turns, open] = [0, secrets];
  for (; !(await result.isVisible()); turns++) {
    await inView(advice.locator(".badge:not(.busy)"));
    await inView(advice);
    const guess = (await best.textContent())!;
    for (const secret of open) {
      await enter(
        page,
        jottle<{ reply: string }>(`score ${guess} ${secret} ${options}`.trim()).reply,
      );
    }
    if (secrets.length === 0) await enter(page, null);
    open = open.filter((secret) => secret !== guess);
    await expect(
      result.or(page.getByRole("button", { name: `Correct row ${turns + 1}` })).first(),
    ).toBeVisible();
    await expect(result.or(advice.getByText("Play next"))).toBeVisible();
  }
  expect(open).toEqual([]);
  await inView(result, `Solved in ${turns} guesses`);
}

for (const [how, hasTouch, enter] of [
  ["touch", true, byTouch],
  ["keyboard", false, byKeyboard],
] as const) {
  test.describe(`by ${how}`, () => {
    test.use({ hasTouch, isMobile: hasTouch });
    for (const [title, options, secrets] of GAMES) {
      test(title, async ({ page }) => {
        await page.goto("");
        await pick(page, (dialog) => button(dialog, new RegExp(`^${title} `)).press("Enter"));
        await expect(region(page, "How it works")).toContainText(title);
        if (!hasTouch) await page.getByLabel(/^Another/).focus();
        await playToTheEnd(page, options, secrets, enter);
      });
    }
  });
}

test("sums and codes are typed on the page's own keys", async ({ page }) => {
  for (const [game, guess, reply, left] of [
    ["nerdle", "11+22=33", "YBGBBYBB", "sums left"],
    ["mastermind", "1234", "1,2", "132 codes left"],
  ] as const) {
    await page.goto(link("help", ["game", game]));
    await tap(page.getByLabel(/^Another/));
    const keys = page.getByRole("group", { name: "Keys" });
    await inView(keys);
    for (const key of ["5", "Erase", ...guess]) await button(keys, key).click();
    await tap(button(page, /^Use this/));
    await enter(page, reply);
    await expect(page.getByText(left)).toBeVisible();
  }
});

test("Absurdle's challenge mode forces its word, and follows a host that answers otherwise", async ({
  page,
}) => {
  await page.goto(link("help", ["game", "absurdle"], ["row", "raise=BBBBB"]));
  await pick(page, async (dialog) => {
    await dialog.getByLabel("Word to force").fill("moody");
    await move(page, () => button(dialog, "Force it").click());
  });
  await expect(region(page, "The line").getByRole("img").last()).toHaveAccessibleName(
    /^M green, O green, O/,
  );
  await page.getByLabel(/^Another/).fill("cloth");
  await tap(button(page, "Use this word"));
  await enter(page, "BBBBY");
  await inView(region(page, "Advice"), "no way to force moody");
});

test("on 32 boards, the one that is due comes into view", async ({ page }) => {
  const replies = Array.from({ length: 32 }, (_, board) => (board < 30 ? "BBBBB" : "-"));
  await page.goto(link("help", ["game", "duotrigordle"], ["row", `carne=${replies.join("/")}`]));
  await inView(region(page, "Board 31").getByRole("heading"));
  await enter(page, "BYBBB");
  await enter(page, "BBYBB");
  await inView(region(page, "Advice"), /Play next.*not proven/);
  await inView(region(page, "Board 1").getByRole("heading"));
});
