import { expect, test as withFaults, type Page } from "@playwright/test";
import axe from "axe-core";
import { readFileSync } from "node:fs";
import { button, inView, link, pick, play, position, region, tap, test } from "./common";

interface Stored {
  links: { hash: string; shows: string }[];
  storage: Record<string, string>;
  ownList: { answers: string };
  /** Files that the reader of that version took by guessing, and the words that it found. */
  guessedLists: {
    answers: string;
    words: string;
    settings: { length?: string; column?: string; fold?: string };
  }[];
}

/** The fourth has links of version 2. Those before it differ only in how they keep a list. */
function storedBy(version: number): Stored {
  return JSON.parse(readFileSync(`../../tests/formats/web-v${version}.json`, "utf8")) as Stored;
}

const stored = storedBy(1);

test("it works offline after the first visit", async ({ page, context }) => {
  await page.goto("");
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  await context.setOffline(true);
  await page.goto("index.html");
  await page.goto("?ref=chat");
  await play(page, "crane", "BBBBB");
  await expect(region(page, "Advice")).toContainText("sloth");
});

test("links of each version open, and a later one is refused", async ({ page }) => {
  for (const { hash, shows } of [...stored.links, ...storedBy(4).links]) {
    await page.goto(hash);
    await expect(page.getByRole("main")).toContainText(shows);
  }
  await page.goto(link("help", ["v", "3"]));
  await inView(page.getByRole("alert"), "later version");
});

test("a link opens with the punctuation of its sentence", async ({ page }) => {
  for (const end of [".", ")", ")."]) {
    await page.goto("about:blank");
    await page.goto(position("crane=BBBBB") + end);
    await expect(page.getByText("358 words left")).toBeVisible();
  }
});

withFaults.describe("the engine does not start", () => {
  withFaults.use({ serviceWorkers: "block" });

  withFaults("without WebAssembly", async ({ page, context }) => {
    await context.route("**/worker-*.js", async (route) => {
      const response = await route.fetch();
      await route.fulfill({ response, body: `delete self.WebAssembly;${await response.text()}` });
    });
    await page.goto("");
    await inView(page.getByRole("alert"), "Lockdown Mode");
  });

  withFaults("after a failed download, which can be tried again", async ({ page, context }) => {
    await context.route("**/*.wasm", (route) => route.abort());
    await page.goto("");
    await inView(page.getByRole("alert"), "did not download");
    await context.unrouteAll();
    await tap(button(page, "Try again"));
    await expect(region(page, "Advice")).toContainText("Proven best");
  });
});

async function editList(page: Page): Promise<void> {
  await expect(region(page, "Advice")).toBeVisible();
  await pick(page, (dialog) => button(dialog, "Change or remove my list").press("Enter"));
}

/** Puts a list of one's own where the page keeps it, with these bytes for its answers. */
async function keep(page: Page, list: object, answers: Buffer): Promise<void> {
  await page.goto(link("help", ["list", "own"]));
  await expect(region(page, "Your own list").or(region(page, "Advice"))).toBeVisible();
  await page.evaluate(
    async ([list, bytes]) => {
      const opening = indexedDB.open("jottle");
      await new Promise((resolve) => (opening.onsuccess = resolve));
      const record = { ...list, answers: new Blob([new Uint8Array(bytes)]) };
      const writing = opening.result.transaction("lists", "readwrite");
      writing.objectStore("lists").put(record, "own");
      await new Promise((resolve) => (writing.oncomplete = resolve));
    },
    [list, [...answers]] as const,
  );
}

for (const version of [1, 2, 3, 4]) {
  test(`what version ${version} kept in the browser opens`, async ({ page }) => {
    const { storage, ownList } = storedBy(version);
    await keep(page, ownList, Buffer.from(ownList.answers));
    await page.evaluate((storage) => void Object.assign(localStorage, storage), storage);
    await page.goto("");
    await expect(region(page, "Advice")).toContainText("All that fitsCLOUD");
    await button(page, "About and settings").click();
    await expect(page.getByLabel("Theme")).toHaveValue("dark");
    await expect(page.getByLabel("High-contrast tiles")).toBeChecked();
  });
}

test("a list of version 1 opens in an encoding that it does not name", async ({ page }) => {
  const text = "señor\n";
  const utf16 = (): Buffer => Buffer.from(text, "utf16le");
  for (const bytes of [Buffer.from(text, "latin1"), Buffer.from(text), utf16(), utf16().swap16()]) {
    await keep(page, stored.ownList, bytes);
    await page.reload();
    await expect(region(page, "Advice")).toContainText("All that fitsSEÑOR");
  }
});

test("a list of version 1 keeps its words, and gains the settings that give them", async ({
  page,
}) => {
  for (const { answers, words, settings } of storedBy(1).guessedLists) {
    await keep(page, stored.ownList, Buffer.from(answers));
    // The first visit migrates it, and the second reads what that kept.
    for (let visit = 0; visit < 2; visit++) {
      await page.reload();
      await editList(page);
      await expect(
        page.getByText(`words.txt: ${words.split(" ").length} answers`).first(),
      ).toBeVisible();
      for (const name of ["length", "column", "fold"] as const) {
        await expect(page.locator(`input[name=${name}]`)).toHaveValue(settings[name] ?? "");
      }
    }
  }
});

test("a kept list that cannot be read says why, and takes settings without its file", async ({
  page,
}) => {
  await keep(page, storedBy(3).ownList, Buffer.from("OLD = ['brick']\nNEW = ['maple', 'ridge']"));
  await page.reload();
  await expect(page.getByRole("alert")).toContainText("several lists");
  await page.getByLabel("Column or list").fill("NEW");
  await button(page, "Use this list").click();
  await expect(region(page, "Advice")).toBeVisible();
  await page.reload();
  await editList(page);
  await expect(page.getByText("words.txt: 2 answers, 2 guesses")).toBeVisible();
});

/** Each screen, some text that shows it is ready, and a button to press there. */
const SCREENS: [string, string, RegExp?][] = [
  [link("help"), "Proven best", /^Wordle/],
  [position("11+22=33=YBGBBYBB", ["game", "nerdle"]), "to go on average", /^Correct row/],
  [position("crane=BBBYB moist=BGGBG"), "Did you mean", /^About/],
  [position("carle=BBBBY/YBBBB/-/-", ["game", "quordle"]), "Board 3"],
  [position("1123=1,1", ["game", "mastermind"]), "Proven best"],
  [link("help", ["list", "own"]), "Use this list"],
  [link("review"), "Skill or luck"],
  [link("review", ["played", "crane=BBBBB moist=BGGGG foist=GGGGG"]), "no spoilers"],
  [link("review", ["played", "slate=YYGYY least=GGGGG"], ["played", "crane=GGGGG"]), "Each game"],
  [link("jotto"), "Race the best"],
  [link("jotto", ["seed", "1"], ["plays", "yes"], ["in", "A"], ["out", "B"]), "Your turn"],
  [
    link("jotto", ["seed", "1"], ["plays", "yes"], ["opponent", "killer"], ["guess", "crane"]),
    "How many letters",
  ],
  [
    link("explore", ["game", "mini-nerdle"], ["opener", "4*7=28"], ["strategy", "random"]),
    "and loses",
  ],
];

for (const [colorScheme, contrast, width] of [
  ["light", "no-preference", 390],
  ["dark", "more", 320],
] as const) {
  test(`every screen fits ${width} pixels, and passes the checks for access, in ${colorScheme}`, async ({
    page,
  }) => {
    await page.emulateMedia({ colorScheme, contrast });
    await page.setViewportSize({ width, height: 720 });
    const check = async (hash: string): Promise<void> => {
      const faults = await page.evaluate(() => {
        const all = (selector: string): HTMLElement[] =>
          [...document.querySelectorAll<HTMLElement>(selector)].filter((own) =>
            own.checkVisibility(),
          );
        const isWide = (own: HTMLElement): boolean => own.scrollWidth > own.clientWidth;
        // The rows of several boards are narrower, as in the games themselves.
        const controls = all(
          "button:not(.several *), select, summary, nav a, input:not([type=checkbox])",
        );
        return [
          ...all("html, .scroll, .dock, .card, dialog").filter(isWide),
          ...all(".dock, .note").filter((own) => own.scrollHeight > own.clientHeight),
          ...controls.filter((own) => own.offsetHeight < 44),
        ].map((own) => own.outerHTML.slice(0, 100));
      });
      const { violations } = await page.evaluate<axe.AxeResults>(`${axe.source}; axe.run()`);
      expect(
        [...faults, ...violations.map(({ id, nodes }) => `${id}: ${nodes[0]?.html}`)],
        hash,
      ).toEqual([]);
    };
    for (const [hash, shows, press] of SCREENS) {
      await page.goto(hash);
      await expect(page.getByRole("main")).toContainText(shows);
      await expect(page.getByRole("main")).not.toContainText(/=[BYG]{5}|nyt|\bcap\b|MiB/);
      await check(hash);
      if (!press) continue;
      await button(page, press).press("Enter");
      await check(hash);
      await page.keyboard.press("Escape");
    }
  });
}
