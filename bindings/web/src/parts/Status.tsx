import type { JSX, RefObject } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Work } from "../engine/hooks";
import { Sentence } from "./Sentence";

/** For an element that is to be scrolled into view whenever its `subject` changes. */
export function useInView<T extends HTMLElement>(
  subject: unknown,
  block: ScrollLogicalPosition = "nearest",
): RefObject<T | null> {
  const element = useRef<T>(null);
  useLayoutEffect(() => element.current?.scrollIntoView({ block }), [subject]);
  return element;
}

export function Refusal({ message }: { message: string | null }): JSX.Element | null {
  const element = useInView<HTMLParagraphElement>(message);
  if (message === null) return null;
  return (
    <p class="refusal" role="alert" ref={element}>
      <Sentence text={message} />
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
  const retry = <button onClick={work.retry}>Try again</button>;
  if (outcome.state === "failed") {
    return (
      <>
        <Refusal message={outcome.message} />
        {outcome.canRetry && retry}
      </>
    );
  }
  if (outcome.state === "running") {
    const doing = outcome.isWaiting ? "Waiting for the other search to end" : label;
    return <Progress label={doing} share={outcome.share} onCancel={work.cancel} />;
  }
  if (outcome.state !== "cancelled") return null;
  return (
    <div class="status">
      <span>Cancelled.</span>
      {retry}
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
