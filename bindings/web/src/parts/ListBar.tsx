import type { JSX } from "preact";
import { LISTS } from "../state/lists";
import { go, update, type Route } from "../state/route";

/** Another list begins a new game. Another mode keeps it. */
export function ListBar({ route }: { route: Route }): JSX.Element {
  return (
    <div class="list-bar">
      <label>
        Words
        <select
          value={route.list}
          onChange={(event) => go(route.fresh().with({ list: event.currentTarget.value }))}
        >
          {Object.entries(LISTS).map(([name, title]) => (
            <option value={name}>{title}</option>
          ))}
        </select>
      </label>
      {route.screen !== "jotto" && (
        <label>
          <input
            type="checkbox"
            checked={route.isHard}
            onChange={() => update(route.with({ mode: route.isHard ? null : "hard" }))}
          />
          Hard mode
        </label>
      )}
    </div>
  );
}
