/** Links of version 1, and the games that it saved, which have the same form. */

import type { Screen } from "./games";

/** Version 1 had these among its word lists. */
const GAMES_OF_NUMBERS = ["nerdle", "mini-nerdle", "primel"];

/**
 * The same game in today's fields. A review's text and Jotto's moves take the engine to read, so
 * their screens replace those.
 */
export function upgrade(screen: Screen, fields: URLSearchParams): URLSearchParams {
  const version = fields.get("v");
  if (version && version !== "1") return fields;
  fields.delete("v");
  const list = fields.get("list");
  if (version && !list) fields.set("list", "nyt");
  if (list && GAMES_OF_NUMBERS.includes(list) && screen !== "jotto") {
    fields.set("game", list);
    fields.delete("list");
  }
  for (const row of rowsOf(fields.getAll("clue"))) fields.append("row", row);
  fields.delete("clue");
  return fields;
}

/** A later clue for the same word corrected the earlier, and a win then ended the game there. */
function rowsOf(clues: string[]): string[] {
  const wordOf = (clue: string): string => clue.replace(/=[^=]*$/, "").toLowerCase();
  const rows: string[] = [];
  for (const clue of clues) {
    const earlier = rows.findIndex((row) => wordOf(row) === wordOf(clue));
    if (earlier < 0) rows.push(clue);
    else rows.splice(earlier, /=G+$/i.test(clue) ? rows.length : 1, clue);
  }
  return rows;
}
