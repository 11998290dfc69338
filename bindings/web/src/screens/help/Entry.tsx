/** The dock while a game goes on. The advice is the next row, which only has to be given its reply. */

import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { About, Guess, Table } from "../../engine/generated";
import { Dock, Note } from "../../parts/Dock";
import { figure, guesses } from "../../parts/format";
import { Row } from "../../parts/Row";
import { Sentence } from "../../parts/Sentence";
import { AS_TYPED, MOST_TYPED } from "../../parts/WordForm";
import type { Route } from "../../state/route";
import { BASES, type Advising } from "./advice";
import { Colours, Counters, Keys } from "./Inputs";

/** The reply of one board to one row, while it is being entered. */
export interface Draft {
  row: number;
  board: number;
  /** There is none while the advice is being searched for. */
  guess: Guess | null;
  reply: string | null;
}

interface Props {
  route: Route;
  about: About;
  table: Table;
  draft: Draft;
  advising: Advising;
  refusal: string | null;
  height: "usual" | "tall";
  onDraft: (draft: Draft | null) => void;
  onType: () => void;
  /** These say whether the engine took the word, or the reply. */
  onChoose: (word: string) => Promise<boolean>;
  onEnter: (guess: Guess, reply: string) => Promise<boolean>;
  onRemove: () => void;
}

function titleOf({ table, draft, advising }: Props): string {
  const board = table.boards.length > 1 ? `Board ${draft.board + 1}` : "";
  const old = table.rows[draft.row];
  if (old?.replies[draft.board])
    return [board, `Correct row ${draft.row + 1}`].filter(Boolean).join(": ");
  if (old) return `${board || "This row"}: its colours`;
  const isAdvised = !draft.guess || draft.guess.word === advising.advice?.guesses[0]?.guess.word;
  return isAdvised ? (draft.row === 0 ? "Start with" : "Play next") : "You played";
}

export function Entry(props: Props): JSX.Element {
  const { route, about, table, draft, refusal, height, onDraft, onType, onChoose, onEnter } = props;
  const { game } = route;
  const { guess } = draft;
  // A tile that has not been touched is grey.
  const colours = (guess?.faces ?? []).map((_, place) => draft.reply?.[place] ?? "B").join("");
  const reply = game.counters ? (draft.reply ?? "0,0") : colours;
  const setReply = (reply: string): void => onDraft({ ...draft, reply });
  const isNew = draft.row === table.rows.length;

  const [text, setText] = useState("");
  const [showsKeys, setShowsKeys] = useState(false);
  const isTyping = text.trim() !== "" || showsKeys;
  const type = (text: string): void => {
    setText(text);
    onType();
  };

  // Someone at a keyboard is led from the field to the reply, and back.
  const form = useRef<HTMLFormElement>(null);
  const [focus, setFocus] = useState<{ selector: string } | null>(null);
  useLayoutEffect(() => {
    if (focus) form.current?.querySelector<HTMLElement>(focus.selector)?.focus();
  }, [focus]);
  const usesKeyboard = useRef(false);
  const submit = async (): Promise<void> => {
    if (isTyping) {
      if (text.trim() && !(await onChoose(text.trim()))) return;
      setText("");
      setShowsKeys(false);
      setFocus({ selector: FIRST_INPUT });
    } else if (guess && (await onEnter(guess, reply)) && usesKeyboard.current) {
      const isLast = table.boards.every(({ isWon }, index) => isWon || index <= draft.board);
      setFocus({ selector: isLast ? ".entry input" : FIRST_INPUT });
    }
  };

  const typed = [...text.trim().toUpperCase()];
  const faces = Array.from({ length: about.length }, (_, place) => typed[place] ?? "");
  const isLocked = isTyping || !guess;
  const action = table.boards.length > 1 ? `Enter board ${draft.board + 1}` : "Enter";
  return (
    <Dock
      label="Advice"
      title={isTyping ? `Your ${game.noun}` : titleOf(props)}
      height={height}
      badge={isNew && !isTyping && <Badge {...props} />}
    >
      <form
        ref={form}
        onKeyDown={(event) => {
          usesKeyboard.current = true;
          if (event.key === "Escape") onDraft(null);
        }}
        onPointerDown={() => (usesKeyboard.current = false)}
        onSubmit={(event) => {
          event.preventDefault();
          void submit();
        }}
      >
        {isLocked || game.counters ? (
          <Row faces={isLocked ? faces : guess.faces} game={game} />
        ) : (
          <Colours faces={guess.faces} reply={reply} onReply={setReply} />
        )}
        <div class="middle">
          {showsKeys ? (
            <Keys game={game} about={about} text={text} onText={type} />
          ) : (
            <>
              {game.counters && (
                <Counters game={game} most={about.length} reply={reply} onReply={setReply} />
              )}
              {isNew ? <Others {...props} /> : <RowActions {...props} />}
            </>
          )}
        </div>
        <Note refusal={refusal}>{!isTyping && <Remark {...props} />}</Note>
        <div class="entry">
          <input
            value={text}
            aria-label={`Another ${game.noun}`}
            placeholder={`Another ${game.noun}…`}
            maxLength={MOST_TYPED}
            inputMode={game.hasKeys ? "none" : "text"}
            enterkeyhint="go"
            onClick={() => setShowsKeys(Boolean(game.hasKeys))}
            onInput={(event) => type(event.currentTarget.value)}
            onKeyDown={(event) => {
              // In an empty field, Enter goes on to the reply. It must not send one that was never set.
              if (event.key !== "Enter" || isTyping) return;
              event.preventDefault();
              setFocus({ selector: FIRST_INPUT });
            }}
            {...AS_TYPED}
          />
          {/* Each meaning has a button of its own, so that a double tap cannot do two things. */}
          <button key={`${isTyping} ${route.hash}`} class="primary" disabled={!isTyping && !guess}>
            {!isTyping ? action : text.trim() ? `Use this ${game.noun}` : "Cancel"}
          </button>
        </div>
      </form>
    </Dock>
  );
}

const FIRST_INPUT = ".colours button, .counter input";

function Badge({ table, draft, advising: { advice, first } }: Props): JSX.Element | null {
  if (!advice)
    return first.outcome.state === "running" ? <span class="badge busy">Searching…</span> : null;
  if (draft.guess?.word !== advice.guesses[0]?.guess.word) return null;
  // A slip is likelier than an answer outside the list, so nothing is sure.
  if (table.boards.some(({ slips }) => slips.length > 0)) {
    return <span class="badge">Only if no row is wrong</span>;
  }
  const { badge, isSure } = BASES[advice.basis];
  return <span class={isSure ? "badge sure" : "badge"}>{badge}</span>;
}

function Remark({ route, about, table, draft, advising: { advice } }: Props): JSX.Element {
  const where = table.boards.length > 1 ? `board ${draft.board + 1}` : "your game";
  const hint = route.game.counters
    ? "Set the counts that you got."
    : `Tap the tiles until they match ${where}.`;
  const best = advice?.guesses[0];
  if (!advice || !best || best.guess.word !== draft.guess?.word || draft.row < table.rows.length) {
    return <>{draft.guess && hint}</>;
  }
  const isLate = about.cap !== null && draft.row >= about.cap;
  const remark =
    advice.caveat ??
    (isLate ? "The guesses have run out, but you can go on." : BASES[advice.basis].remark);
  const hasChoice = table.boards.some(({ left }) => left > 1);
  return (
    <>
      {advice.line.length > 0 && <strong>It wins in {guesses(advice.line.length)}. </strong>}
      {best.mean !== null && hasChoice && (
        <strong>{figure(best.mean, best.exact)} guesses to go on average. </strong>
      )}
      {remark ? <Sentence text={remark} /> : hint}
    </>
  );
}

/** The best few guesses, each with its mean. Their places are fixed, since they come one by one. */
function Others({ about, draft, advising: { advice, first }, onDraft }: Props): JSX.Element {
  const places = about.length > 8 ? 2 : about.length > 6 ? 3 : 4;
  const { familiar = null, guesses = [] } = advice ?? {};
  const shown = guesses.slice(0, places);
  if (familiar && shown.every(({ guess }) => guess.word !== familiar.guess.word)) {
    shown.splice(places - 1, 1, familiar);
  }
  return (
    <div
      class={`others of-${places}`}
      role="group"
      aria-label="Good guesses"
      aria-busy={first.outcome.state === "running"}
    >
      {shown.map(({ guess, mean, exact }) => (
        <button
          type="button"
          key={guess.word}
          aria-pressed={guess.word === draft.guess?.word}
          onClick={() => onDraft({ ...draft, guess, reply: guess.expected })}
        >
          <span class="word">{guess.word}</span>{" "}
          <span class="hint">
            {mean !== null && figure(mean, exact)}
            {guess.word === familiar?.guess.word && " · familiar"}
          </span>
        </button>
      ))}
    </div>
  );
}

function RowActions({ table, draft, onDraft, onRemove }: Props): JSX.Element {
  return (
    <div class="others of-2">
      <button type="button" onClick={onRemove}>
        Remove the row
      </button>
      {table.rows[draft.row]?.replies[draft.board] && (
        <button type="button" onClick={() => onDraft(null)}>
          Leave it as it is
        </button>
      )}
    </div>
  );
}
