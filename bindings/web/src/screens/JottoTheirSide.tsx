import type { ComponentChildren, JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { Faces, JottoOpponent, JottoTable } from "../engine/generated";
import { Fit } from "../parts/Fit";
import { counted } from "../parts/format";
import { Tiles } from "../parts/Tiles";
import { WordForm } from "../parts/WordForm";

interface Props {
  table: JottoTable;
  opponent: JottoOpponent;
  length: number;
  onMove: (move: string) => Promise<boolean>;
  children: ComponentChildren;
}

/** The program's guesses, which the person scores. */
export function TheirSide({ table, opponent, length, onMove, children }: Props): JSX.Element {
  const { board, asked, scoresItself } = opponent;
  const scores = Array.from({ length: length + 1 }, (_, score) => String(score));
  const score = (word: string, reply: string): void => void onMove(`score ${word}=${reply}`);
  const isOver = table.stage !== "yours" && table.stage !== "theirs";
  return (
    <section class="card game jotto" aria-label="My guesses">
      <h2>I guess your word</h2>
      {board.rows.length === 0 && !scoresItself && !isOver && (
        <p class="hint">Think of a word of {length} letters.</p>
      )}
      <div class="rows" role="log">
        {board.rows.map(({ word, reply, tiles }) => (
          <div class="scored">
            <Tiles tiles={tiles} size="medium" label={word} />
            {scoresItself ? (
              <strong class="jots">{reply}</strong>
            ) : (
              <select
                class="jots"
                aria-label={`The score of ${word}`}
                value={reply}
                onChange={(event) => score(word, event.currentTarget.value)}
              >
                {[...scores, "win"].map((value) => (
                  <option>{value}</option>
                ))}
              </select>
            )}
          </div>
        ))}
      </div>
      {asked && !isOver && (
        <Question key={asked.word} guess={asked} scores={scores} onScore={score} />
      )}
      {children}
      <Fit
        board={board}
        show={(slip) => `${slip.word} scores ${slip.reply}`}
        onCorrect={(slip) => score(slip.word, slip.reply)}
      />
      {board.rows.length > 0 && board.left > 0 && !isOver && (
        <p class="hint">I am down to {counted(board.left, "word")}.</p>
      )}
      {table.player && !scoresItself && !isOver && (
        <details>
          <summary>Let me score myself</summary>
          <WordForm
            label="Your word. I will not peek."
            action="Tell"
            onWord={(word) => onMove(`mine ${word}`)}
          />
        </details>
      )}
    </section>
  );
}

interface QuestionProps {
  guess: Faces;
  scores: string[];
  onScore: (word: string, reply: string) => void;
}

function Question({ guess, scores, onScore }: QuestionProps): JSX.Element {
  const group = useRef<HTMLDivElement>(null);
  // On a phone it may be below the paper, out of sight.
  useEffect(() => group.current?.focus(), []);
  const tiles = guess.faces.map((face) => ({ face, colour: null }));
  return (
    <div class="question" role="group" aria-label={`Score ${guess.word}`} ref={group} tabIndex={-1}>
      <Tiles tiles={tiles} label={guess.word} />
      <p>How many letters does it share with your word?</p>
      <div class="buttons centred">
        {scores.map((score) => (
          <button onClick={() => onScore(guess.word, score)}>{score}</button>
        ))}
        <button class="primary" onClick={() => onScore(guess.word, "win")}>
          That’s my word
        </button>
      </div>
    </div>
  );
}
