/** Help with a game that is played elsewhere. Its state is its rows, as the engine's `help.rs` has them. */

import type { JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { run } from "../../engine/client";
import { useWork } from "../../engine/hooks";
import type { Guess, Row, Table } from "../../engine/generated";
import { Status } from "../../parts/Status";
import { useAttempts } from "../../state/attempts";
import { change } from "../../state/history";
import type { ScreenProps } from "../props";
import { useAdvice } from "./advice";
import { Aside } from "./Aside";
import { Boards } from "./Boards";
import { Ending, Trouble } from "./Endings";
import { Entry, type Draft } from "./Entry";
import { Welcome } from "./Welcome";

function spelt({ guess, replies }: Row): string {
  return `${guess.word}=${replies.map((reply) => reply ?? "-").join("/")}`;
}

/** The reply that is due: the first that an open board lacks. It may be that of a new row. */
function dueOf({ boards }: Table): { row: number; board: number } | null {
  const row = Math.min(...boards.filter(({ isWon }) => !isWon).map(({ turns }) => turns));
  const board = boards.findIndex(({ isWon, turns }) => !isWon && turns === row);
  return board < 0 ? null : { row, board };
}

export function Help(props: ScreenProps): JSX.Element {
  const work = useWork(props.setup, { kind: "table", rows: props.route.all("row") });
  if (work.latest) return <Game {...props} table={work.latest} isCurrent={work.value !== null} />;
  return (
    <div class="scroll narrow">
      <Status work={work} label="Loading" />
    </div>
  );
}

interface GameProps extends ScreenProps {
  table: Table;
  /** Whether the table is that of the route, and not the one before. */
  isCurrent: boolean;
}

function Game({ route, setup, about, onUnsaved, table, isCurrent }: GameProps): JSX.Element {
  const { rows, boards, flaw } = table;
  const { attempt, refusal, forget } = useAttempts(route);
  const due = dueOf(table);
  const isStuck = flaw !== null || boards.some(({ left }) => left === 0);
  const isNewTurn = due?.row === rows.length && !isStuck;
  const advising = useAdvice(setup, isNewTurn && isCurrent ? route.all("row") : null);

  // A draft belongs to the game in which it was begun.
  const [begun, setBegun] = useState<{ hash: string; draft: Draft } | null>(null);
  const touched = begun?.hash === route.hash ? begun.draft : null;
  const setDraft = (draft: Draft | null): void => {
    forget();
    setBegun(draft && { hash: route.hash, draft });
  };
  useLayoutEffect(() => {
    onUnsaved(touched && { discard: () => setDraft(null) });
    return () => onUnsaved(null);
  }, [touched !== null]);

  const draftAt = (row: number, board: number): Draft => {
    const guess = rows[row]?.guess ?? advising.advice?.guesses[0]?.guess ?? null;
    return { row, board, guess, reply: rows[row]?.replies[board] ?? guess?.expected ?? null };
  };
  const draft = touched ?? (due && !isStuck ? draftAt(due.row, due.board) : null);

  /** Makes these the rows, unless the one that was `edited` cannot be. */
  const setRows = (next: Row[], edited?: number): Promise<boolean> =>
    attempt(async (now) => {
      if (!isCurrent || now.hash !== route.hash) return;
      const { flaw } = await run(setup, { kind: "table", rows: next.map(spelt) });
      if (flaw && flaw.row === edited) throw new Error(flaw.reason);
      setBegun(null);
      change(now.with({ row: next.map(spelt) }));
    });
  const enter = (row: number, board: number, guess: Guess, reply: string): Promise<boolean> => {
    const replies = (rows[row]?.replies ?? boards.map(() => null)).with(board, reply);
    return setRows(rows.toSpliced(row, 1, { guess, replies }), row);
  };
  const choose = (word: string): Promise<boolean> =>
    attempt(async () => {
      if (!draft) return;
      const before = rows.slice(0, draft.row).map(spelt);
      const guess = await run(setup, { kind: "draft", rows: before, word });
      setDraft({ ...draft, guess, reply: rows[draft.row] ? draft.reply : guess.expected });
    });

  const height = route.game.hasKeys || route.game.counters ? "tall" : "usual";
  const edit = (row: number, board: number): void => setDraft(draftAt(row, board));
  return (
    <div class="play">
      <div class="scroll">
        {rows.length === 0 && <Welcome game={route.game} />}
        <Boards
          table={table}
          game={route.game}
          draft={draft}
          onEdit={edit}
          onCorrect={(row, board, reply) => void enter(row, board, rows[row]!.guess, reply)}
        />
        {isNewTurn && (
          <Aside
            route={route}
            table={table}
            advising={advising}
            onChoose={(word) => void choose(word)}
          />
        )}
      </div>
      {draft ? (
        <Entry
          {...{ route, about, table, draft, advising, refusal, height }}
          onDraft={setDraft}
          onType={forget}
          onChoose={choose}
          onEnter={(guess, reply) => enter(draft.row, draft.board, guess, reply)}
          onRemove={() => void setRows(rows.toSpliced(draft.row, 1))}
        />
      ) : isStuck ? (
        <Trouble {...{ route, table, height }} onEdit={edit} />
      ) : (
        <Ending {...{ route, about, table, height }} />
      )}
    </div>
  );
}
