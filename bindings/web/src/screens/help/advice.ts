/** The searches behind the advice, and what may be said for it. */

import { useState } from "preact/hooks";
import { useWork, type Work } from "../../engine/hooks";
import type { Advice, Basis } from "../../engine/generated";
import type { Setup } from "../../engine/protocol";

export const BASES: Record<Basis, { badge: string; isSure: boolean; remark?: string }> = {
  proven: { badge: "Proven best", isSure: true },
  onlyWord: { badge: "All that fits", isSure: true },
  onlyLikelyWord: { badge: "The likely answer", isSure: false },
  bestFound: { badge: "Best found, not proven", isSure: false },
  quick: { badge: "Quick pick, not proven", isSure: false },
  noSureWin: {
    badge: "No sure win",
    isSure: false,
    remark: "No guess is sure to win in time. This one has a fair chance.",
  },
  noSureWinFound: {
    badge: "No sure win found",
    isSure: false,
    remark: "This guess has a fair chance.",
  },
};

export interface Advising {
  /** The best so far. */
  advice: Advice | null;
  /** The first search, the long one of an opening, and the one that the player asked for. */
  first: Work<Advice>;
  pondered: Work<Advice>;
  proof: Work<Advice>;
  prove: () => void;
}

/** A proof that nothing is sure to win has no guess, so the earlier ones stand. */
function withProof(advice: Advice, proof: Advice | null): Advice {
  if (!proof) return advice;
  return proof.guesses.length > 0 ? proof : { ...advice, basis: proof.basis };
}

/** The advice after some rows, if any is wanted. */
export function useAdvice(setup: Setup, rows: string[] | null): Advising {
  const [toProve, setToProve] = useState<string | null>(null);
  const first = useWork(setup, rows && { kind: "advise", rows });
  const pondered = useWork(setup, rows && first.value?.canPonder ? { kind: "ponder", rows } : null);
  const proof = useWork(setup, rows && toProve === rows.join() ? { kind: "prove", rows } : null);
  const preview = first.outcome.state === "running" ? first.outcome.preview : undefined;
  const found = pondered.value ?? first.value ?? preview;
  const advice = found ? withProof(found, proof.value) : null;
  return { advice, first, pondered, proof, prove: () => setToProve(rows?.join() ?? null) };
}
