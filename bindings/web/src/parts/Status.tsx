import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Work } from "../engine/hooks";
import { sentence } from "./format";

export function Refusal({ message }: { message: string | null }): JSX.Element | null {
  if (message === null) return null;
  return (
    <p class="refusal" role="alert">
      {sentence(message)}
    </p>
  );
}

interface Props {
  work: Work<unknown>;
  /** What is being done. */
  label: string;
}

/** Whatever there is to say of some work, besides its result. */
export function Status({ work, label }: Props): JSX.Element | null {
  const { outcome } = work;
  if (outcome.state === "failed") return <Refusal message={outcome.message} />;
  if (outcome.state === "running") {
    return <Progress label={label} share={outcome.share} onCancel={work.cancel} />;
  }
  if (outcome.state !== "cancelled") return null;
  return (
    <div class="status">
      <span>Cancelled.</span>
      <button onClick={work.retry}>Try again</button>
    </div>
  );
}

interface ProgressProps {
  label: string;
  share: number | null;
  onCancel: () => void;
}

function Progress({ label, share, onCancel }: ProgressProps): JSX.Element {
  const [seconds, setSeconds] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => setSeconds((seconds) => seconds + 1), 1000);
    return () => clearInterval(timer);
  }, []);
  return (
    <div class="status running">
      <span>
        {label}… {seconds > 0 && <span aria-hidden="true">{seconds} s</span>}
      </span>
      <button onClick={onCancel}>Cancel</button>
      {share === null ? (
        <progress key="unknown" aria-label={label} />
      ) : (
        <progress key="known" aria-label={label} value={share} />
      )}
    </div>
  );
}
