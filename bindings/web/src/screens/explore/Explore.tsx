import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { useWork } from "../../engine/hooks";
import type { Advice } from "../../engine/generated";
import { counted, number } from "../../parts/format";
import { Sentence } from "../../parts/Sentence";
import { Status, useInView } from "../../parts/Status";
import type { ScreenProps } from "../props";
import { Opener } from "./Opener";
import { Strategies } from "./Strategies";

export function Explore(props: ScreenProps): JSX.Element {
  return (
    <div class="scroll columns">
      <Opener {...props} />
      <div class="stack">
        <Strategies {...props} />
        {props.about.canProve && <Proof {...props} />}
      </div>
    </div>
  );
}

function conclusionOf({ guesses: [best] }: Advice): string {
  if (!best?.total || !best.mean) return "Proven: no opener is sure to win in time.";
  const figures = `${number(best.total)} guesses in all, ${best.mean.toFixed(4)} a game`;
  return `Proven: nothing beats ${best.guess.word.toUpperCase()}, with ${figures}.`;
}

function Proof({ setup, about }: ScreenProps): JSX.Element {
  const [isWanted, setWanted] = useState(false);
  const work = useWork(setup, isWanted ? { kind: "prove", rows: [] } : null);
  const result = useInView<HTMLParagraphElement>(work.value);
  return (
    <section class="card" aria-label="Proof">
      <h2>Don’t take our word for it</h2>
      <p>
        This device can search all {counted(about.guesses, "opener")} and prove which is best. On
        the Wordle lists that takes a few minutes at most, and longer in hard mode.
      </p>
      {!isWanted && <button onClick={() => setWanted(true)}>Prove it here</button>}
      <Status work={work} label="Proving" />
      {work.value && (
        <p role="status" ref={result}>
          <strong>{conclusionOf(work.value)}</strong>{" "}
          {work.value.caveat && <Sentence text={work.value.caveat} />}
        </p>
      )}
    </section>
  );
}
