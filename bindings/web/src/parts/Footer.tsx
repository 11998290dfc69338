import type { JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { load, save } from "../state/storage";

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

export function Footer(): JSX.Element {
  const wantsContrast = matchMedia("(prefers-contrast: more)").matches;
  const [theme, setTheme] = useLook("theme", "auto");
  const [contrast, setContrast] = useLook("contrast", wantsContrast ? "high" : "usual");
  return (
    <footer>
      <div class="list-bar">
        <label>
          Theme
          <select value={theme} onChange={(event) => setTheme(event.currentTarget.value)}>
            <option value="auto">Automatic</option>
            <option value="light">Light</option>
            <option value="dark">Dark</option>
          </select>
        </label>
        <label>
          <input
            type="checkbox"
            checked={contrast === "high"}
            onChange={() => setContrast(contrast === "high" ? "usual" : "high")}
          />
          High-contrast tiles
        </label>
      </div>
      <p class="hint">
        Everything is worked out on this device, and nothing is sent anywhere. “Proven” means that
        no way of playing takes fewer guesses on average. <a href="credits.txt">Credits</a>
      </p>
    </footer>
  );
}
