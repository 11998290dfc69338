import type { JSX } from "preact";
import { useState } from "preact/hooks";

interface Props {
  label: string;
  text: string;
}

export function CopyButton({ label, text }: Props): JSX.Element {
  const [last, setLast] = useState<{ text: string; isCopied: boolean } | null>(null);
  const copy = async (): Promise<void> => {
    try {
      await navigator.clipboard.writeText(text);
      setLast({ text, isCopied: true });
    } catch {
      setLast({ text, isCopied: false });
    }
  };
  const isCopied = last?.text === text ? last.isCopied : null;
  return (
    <>
      <button aria-live="polite" onClick={() => void copy()}>
        {isCopied ? "Copied" : label}
      </button>
      {isCopied === false && <textarea aria-label="Copy this" readOnly value={text} />}
    </>
  );
}
