import type { JSX } from "preact";
import type { JottoPlayer, JottoTable, Mark } from "../engine/generated";
import { Tiles } from "../parts/Tiles";
import { WordForm } from "../parts/WordForm";

const NEXT: Record<Mark, Mark> = { open: "out", out: "in", in: "open" };
const CLASSES: Record<Mark, string> = { open: "", out: "grey", in: "yellow" };

interface Props {
  player: JottoPlayer;
  stage: JottoTable["stage"];
  length: number;
  onMove: (move: string) => Promise<boolean>;
}

/** The person's guesses, and the paper. */
export function MySide({ player, stage, length, onMove }: Props): JSX.Element {
  const isOver = player.secret !== null;
  return (
    <section class="card game jotto" aria-label="Your guesses">
      <h2>You guess my word</h2>
      <div class="rows" role="log">
        {player.rows.map(({ word, reply, tiles }) => (
          <div class="scored">
            <Tiles tiles={tiles} size="medium" label={word} />
            <strong class="jots">{reply}</strong>
          </div>
        ))}
      </div>
      {!isOver && (
        <>
          <WordForm
            label={`Your guess, of ${length} letters`}
            action="Guess"
            isWaiting={stage !== "yours"}
            onWord={(word) => onMove(`guess ${word}`)}
          />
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
          <p class="hint">Tap a letter to cross it out, and again to mark it in.</p>
          <div class="buttons quiet">
            <button onClick={() => void onMove("deduce")}>Mark what’s certain</button>
            <button disabled={!player.canReveal} onClick={() => void onMove("reveal")}>
              Show a letter
            </button>
            <button onClick={() => void onMove("resign")}>Give up</button>
          </div>
        </>
      )}
    </section>
  );
}
