import { expect, test as base, type Locator, type Page } from "@playwright/test";
import { spawnSync } from "node:child_process";

declare global {
  /** The milliseconds that the page sees between one click and the next. */
  var clickGap: number;
}

/**
 * The page drops the second half of a double tap, and a test can click faster than any finger. So
 * clicks get a clock of their own, by which they are a second apart on any machine.
 */
function spaceClicks(): void {
  let time = 0;
  globalThis.clickGap = 1000;
  const stamp = (click: Event): void => {
    Object.defineProperty(click, "timeStamp", { value: (time += clickGap) });
  };
  addEventListener("click", stamp, { capture: true });
}

/** Every test also fails on an error in the page, or a request to anywhere but the site. */
export const test = base.extend({
  page: async ({ page, context, baseURL }, use) => {
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (line) => line.type() === "error" && faults.push(line.text()));
    context.on("request", (request) => {
      if (!request.url().startsWith(baseURL!)) faults.push(request.url());
    });
    await context.addInitScript(spaceClicks);
    await use(page);
    expect(faults).toEqual([]);
  },
});

/** The JSON of the program that $JOTTLE names. */
export function jottle<T>(words: string): T {
  const program = process.env.JOTTLE ?? "../../target/debug/jottle";
  const options = ["--format", "json", "--no-cache"];
  const run = spawnSync(program, [...words.split(" "), ...options], { encoding: "utf8" });
  if (!run.stdout) throw run.error ?? new Error(run.stderr);
  return JSON.parse(run.stdout) as T;
}

export interface Solved {
  candidates: number;
  guesses: { word: string; total: number }[];
}

export function link(screen: string, ...fields: [string, string][]): string {
  return `#${screen}?${new URLSearchParams(fields)}`;
}

/** A game in Help me, from its rows with spaces between. */
export function position(rows: string, ...fields: [string, string][]): string {
  return link("help", ...fields, ...rows.split(" ").map((row): [string, string] => ["row", row]));
}

export function button(within: Page | Locator, name: string | RegExp): Locator {
  return within.getByRole("button", { name, exact: true });
}

export function region(page: Page, name: string): Locator {
  return page.getByRole("region", { name, exact: true });
}

/** All of it is on the screen, and no scrolling part of the page cuts it off. */
export async function inView(locator: Locator, text?: string | RegExp): Promise<void> {
  if (text) await expect(locator).toContainText(text);
  await expect(locator).toBeInViewport({ ratio: 0.99 });
}

/** A tap on a touch screen, and otherwise a click. */
export async function tap(control: Locator): Promise<void> {
  const hasTouch = await control.page().evaluate(() => navigator.maxTouchPoints > 0);
  await (hasTouch ? control.tap() : control.click());
}

/** Makes a move, and waits until the game has changed. */
export async function move(page: Page, act: () => Promise<void>): Promise<void> {
  const before = await page.evaluate(() => location.hash);
  await act();
  await page.waitForFunction((before) => location.hash !== before, before);
}

/** Taps the tiles or the counters until they show a reply. */
export async function setReply(page: Page, reply: string): Promise<void> {
  if (reply.includes(",")) {
    for (const [index, count] of reply.split(",").entries()) {
      const more = button(page, "One more").nth(index);
      for (let taps = 0; taps < Number(count); taps++) await tap(more);
    }
    return;
  }
  for (const [place, letter] of [...reply].entries()) {
    const tile = button(page, new RegExp(`^Tile ${place + 1},`));
    const colour = { B: "grey", Y: "yellow", G: "green" }[letter]!;
    while (!(await tile.getAttribute("aria-label"))!.endsWith(colour)) await tap(tile);
  }
}

export async function enter(page: Page, reply: string): Promise<void> {
  await setReply(page, reply);
  await move(page, () => tap(button(page, /^Enter/)));
}

export async function type(page: Page, label: string | RegExp, text: string): Promise<void> {
  await page.getByLabel(label).fill(text);
  await page.getByLabel(label).press("Enter");
}

export async function play(page: Page, word: string, reply: string): Promise<void> {
  await type(page, /^Another/, word);
  await expect(page.getByLabel(/^Another/)).toBeEmpty();
  await enter(page, reply);
}

/** Does something in the picker of the game and its rules. */
export async function pick(page: Page, act: (dialog: Locator) => Promise<unknown>): Promise<void> {
  await page.locator(".picker").press("Enter");
  await act(page.getByRole("dialog"));
  await page.keyboard.press("Escape");
}

/** The address, and all that the page keeps in local storage. */
export function traces(page: Page): Promise<string> {
  return page.evaluate(() => decodeURIComponent(location.href + JSON.stringify(localStorage)));
}
