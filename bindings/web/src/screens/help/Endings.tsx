/** The dock, once there is no guess to advise. */

import type { JSX } from "preact";
import type { About, Table } from "../../engine/generated";
import { Dock } from "../../parts/Dock";
import { guesses } from "../../parts/format";
import { Sentence } from "../../parts/Sentence";
import { change } from "../../state/history";
import type { Route } from "../../state/route";
import { withGames } from "../review/played";

interface Props {
  route: Route;
  table: Table;
  height: "usual" | "tall";
}

export function Ending({ route, about, table, height }: Props & { about: About }): JSX.Element {
  const turns = Math.max(...table.boards.map((board) => board.turns));
  const isLate = about.cap !== null && turns > about.cap;
  const clues = table.rows
    .slice(0, turns)
    .map(({ guess, replies }) => `${guess.word}=${replies[0]}`);
  const played = { clues, answer: null, wins_next: false, is_starred: false };
  return (
    <Dock label="Result" title="The game is over" height={height}>
      <div class="ending" role="status">
        <p class="headline">
          {isLate ? "Found" : "Solved"} in {guesses(turns)}
        </p>
        {isLate && <p>The game allows only {about.cap}.</p>}
      </div>
      <div class="buttons">
        {route.game.screens.includes("review") && (
          <button
            class="primary"
            onClick={() => change(withGames(route.fresh("review"), [played]))}
          >
            Was it skill or luck?
          </button>
        )}
        <button onClick={() => change(route.fresh())}>New game</button>
      </div>
    </Dock>
  );
}

export function Trouble({
  route,
  table,
  height,
  onEdit,
}: Props & { onEdit: (row: number, board: number) => void }): JSX.Element {
  const { flaw, boards, rows } = table;
  const empty = boards.findIndex(({ left }) => left === 0);
  const where = boards.length > 1 ? ` board ${empty + 1}` : "";
  const row = flaw?.row ?? Math.min(rows.length, boards[empty]!.turns) - 1;
  const title = flaw
    ? `Row ${row + 1} cannot have been played`
    : `No ${route.game.noun} fits${where}`;
  const hasSlips = !flaw && boards[empty]!.slips.length > 0;
  return (
    <Dock label="Trouble" title={title} height={height}>
      <p class="ending" role="alert">
        {flaw ? (
          <span>
            <Sentence text={flaw.reason} />
          </span>
        ) : (
          `Compare the rows with your game. Tap ${hasSlips ? "the right correction, or " : ""}the row that is wrong.`
        )}
      </p>
      <div class="buttons">
        <button class="primary" onClick={() => onEdit(row, Math.max(empty, 0))}>
          Correct row {row + 1}
        </button>
        {flaw?.isOfMode && (
          <button onClick={() => change(route.with({ mode: null }))}>Turn hard mode off</button>
        )}
      </div>
    </Dock>
  );
}
