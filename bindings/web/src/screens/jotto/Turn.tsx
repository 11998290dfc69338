/** Jotto's dock: whose turn it is and what to do, or who won. */

import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Work } from "../../engine/hooks";
import type { About, JottoPlayer, JottoTable, Mark } from "../../engine/generated";
import { Dock, Note } from "../../parts/Dock";
import { guesses } from "../../parts/format";
import { Row, shown } from "../../parts/Row";
import { Status } from "../../parts/Status";
import { WordForm } from "../../parts/WordForm";
import { change } from "../../state/history";
import type { Route } from "../../state/route";

const NEXT: Record<Mark, Mark> = { open: "out", out: "in", in: "open" };
const CLASSES: Record<Mark, string> = { open: "", out: "grey", in: "yellow" };

interface Props {
  route: Route;
  about: About;
  table: JottoTable;
  edited: number | null;
  refusal: string | null;
  /** The search for the program's next guess. */
  thought: Work<string>;
  onMove: (move: string) => Promise<boolean>;
  onEdit: (row: number | null) => void;
  onType: () => void;
}

function endingOf({ stage, player, opponent }: JottoTable): [string, string] | null {
  const count = guesses((opponent && stage === "lost" ? opponent : player)?.rows.length ?? 0);
  const word = player?.secret ? `My word was ${player.secret.toUpperCase()}.` : "";
  const endings: Record<JottoTable["stage"], [string, string] | null> = {
    yours: null,
    theirs: null,
    won: [`You win in ${count}`, ""],
    drawn: ["A draw", `We each took ${count}.`],
    lost: [`I found your word in ${count}`, word],
    resigned: ["You gave up", word],
  };
  return endings[stage];
}

export function Turn(props: Props): JSX.Element {
  const { route, table, edited, refusal, thought } = props;
  const { player, opponent, stage } = table;
  const [ending, old] = [endingOf(table), opponent?.rows[edited ?? -1]];
  const question = old ? { word: old.word, faces: shown(old).faces } : opponent?.asked;
  const last = player?.rows.at(-1);
  const score = last && (
    <span class="badge">
      {last.reply === "win"
        ? "You found my word"
        : `${last.word.toUpperCase()} scored ${last.reply}`}
    </span>
  );

  let title = "My turn";
  let content = (
    <>
      <div class="ending">
        <Status work={thought} label="Thinking" />
      </div>
      <Note refusal={refusal} />
    </>
  );
  if (question && (old || !ending)) {
    title = old ? "Correct the score" : "Score my guess";
    content = <Question {...props} {...question} />;
  } else if (ending) {
    title = "The game is over";
    content = (
      <>
        <div class="ending" role="status">
          <p class="headline">{ending[0]}</p>
          <p>{ending[1]}</p>
        </div>
        <button class="primary" onClick={() => change(route.fresh())}>
          New game
        </button>
      </>
    );
  } else if (opponent?.board.left === 0) {
    title = "No word fits your scores";
    content = (
      <>
        <p class="ending" role="alert">
          Tap the right correction, or the guess whose score is wrong.
        </p>
        <Note refusal={refusal} />
      </>
    );
  } else if (player && stage === "yours") {
    title = "Your turn";
    content = <Paper {...props} player={player} />;
  }
  return (
    <Dock label="Turn" title={title} badge={!ending && score} height={player ? "tall" : "usual"}>
      {content}
    </Dock>
  );
}

/** In a race the dock changes with each turn, and the focus must not be lost with it. */
function useFocus(selector: string, subject: string): (element: HTMLElement | null) => void {
  const within = useRef<HTMLElement | null>(null);
  useLayoutEffect(() => {
    const isLost = document.activeElement === document.body && matchMedia("(hover: hover)").matches;
    if (isLost) within.current?.querySelector<HTMLElement>(selector)?.focus();
  }, [subject]);
  return (element) => void (within.current = element);
}

function Paper({
  player,
  about,
  refusal,
  onMove,
  onType,
}: Props & { player: JottoPlayer }): JSX.Element {
  return (
    <div class="contents" ref={useFocus("input", "")}>
      <div class="paper" role="group" aria-label="Your paper">
        {player.paper.map(([letter, mark]) => (
          <button
            class={`tile ${CLASSES[mark]}`}
            aria-label={`${letter}, ${mark}`}
            onClick={() => void onMove(`${NEXT[mark]} ${letter}`)}
          >
            {letter}
          </button>
        ))}
      </div>
      <Note refusal={refusal}>Tap a letter to cross it out, and again to mark it in.</Note>
      <WordForm
        label={`Your guess, of ${about.length} letters`}
        action="Guess"
        isCompact
        onInput={onType}
        onWord={(word) => onMove(`guess ${word}`)}
      />
    </div>
  );
}

function Question({
  word,
  faces,
  about,
  table,
  edited,
  refusal,
  onMove,
  onEdit,
}: Props & { word: string; faces: string[] }): JSX.Element {
  const score = (reply: string): void =>
    void onMove(`score ${word}=${reply}`).then(() => onEdit(null));
  const scores = Array.from({ length: about.length + 1 }, (_, score) => String(score));
  // An earlier guess cannot have been the word, or the game would have ended there.
  const canWin = edited === null || edited === table.opponent!.rows.length - 1;
  return (
    <div
      class="question"
      key={word}
      role="group"
      aria-label={`Score ${word}`}
      ref={useFocus("button", word)}
    >
      <Row faces={faces} />
      <Note refusal={refusal}>
        {table.opponent?.rows.length === 0 && `Think of a word of ${about.length} letters. `}
        How many letters does this share with your word?
      </Note>
      <div class="keys" style={{ "--columns": Math.min(6, scores.length) }}>
        {scores.map((reply) => (
          <button onClick={() => score(reply)}>{reply}</button>
        ))}
      </div>
      <div class="buttons">
        {canWin && <button onClick={() => score("win")}>That’s my word</button>}
        {edited !== null && <button onClick={() => onEdit(null)}>Leave it as it is</button>}
      </div>
    </div>
  );
}
