import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Icon } from "./Icon";

/** How long it says that it has copied. */
const MILLISECONDS = 1500;

interface Props {
  label: string;
  /** A longer label, for a screen reader. */
  name?: string;
  text: string;
}

export function CopyButton({ label, name, text }: Props): JSX.Element {
  const [isCopied, setCopied] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setCopied(false), MILLISECONDS);
    return () => clearTimeout(timer);
  }, [isCopied]);
  const copy = async (): Promise<void> => {
    try {
      await navigator.clipboard.writeText(text);
      setCopied(true);
    } catch {
      prompt("This browser would not copy it. Here it is:", text);
    }
  };
  return (
    <button aria-live="polite" aria-label={isCopied ? undefined : name} onClick={() => void copy()}>
      <Icon name={isCopied ? "done" : "copy"} /> {isCopied ? "Copied" : label}
    </button>
  );
}
