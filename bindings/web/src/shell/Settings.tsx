import type { JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { Icon } from "../parts/Icon";
import { load, save } from "../state/storage";
import { Dialog } from "./Dialog";

/** A saved choice, which the style sheets find as an attribute of the page. */
function useLook(name: string, usual: string): [string, (value: string) => void] {
  const [value, setValue] = useState(load(name) ?? usual);
  useLayoutEffect(() => {
    document.documentElement.dataset[name] = value;
  }, [value]);
  const choose = (value: string): void => {
    save(name, value);
    setValue(value);
  };
  return [value, choose];
}

/** The `cap` is that of the game that is chosen. */
export function Settings({ cap }: { cap: number | null }): JSX.Element {
  const wantsContrast = matchMedia("(prefers-contrast: more)").matches;
  const [theme, setTheme] = useLook("theme", "auto");
  const [contrast, setContrast] = useLook("contrast", wantsContrast ? "high" : "usual");
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <button class="icon" aria-label="About and settings" onClick={() => setOpen(true)}>
        <Icon name="settings" />
      </button>
      {isOpen && (
        <Dialog title="About and settings" onClose={() => setOpen(false)}>
          <div class="rules">
            <label class="choice">
              Theme
              <select value={theme} onChange={(event) => setTheme(event.currentTarget.value)}>
                <option value="auto">Automatic</option>
                <option value="light">Light</option>
                <option value="dark">Dark</option>
              </select>
            </label>
            <label class="check">
              <input
                type="checkbox"
                checked={contrast === "high"}
                onChange={() => setContrast(contrast === "high" ? "usual" : "high")}
              />
              High-contrast tiles
            </label>
          </div>
          <p>
            <strong>“Proven best”</strong> means that{" "}
            {cap === null
              ? "no way of playing takes fewer guesses on average."
              : `the guess has the best chance of winning within the game’s ${cap} guesses, and that no way of playing with as good a chance takes fewer on average.`}{" "}
            That holds if the answer is any word of the chosen list, each as likely as the next. A
            figure after “~” is the best that was found, and is not proven.
          </p>
          <p>
            Everything is worked out on this device, and nothing is sent anywhere. After the first
            visit, the page works offline. <a href="credits.txt">Credits</a>
          </p>
        </Dialog>
      )}
    </>
  );
}
