import type { JSX } from "preact";
import { useId, useRef, useState } from "preact/hooks";

/** Keeps a phone from changing what is typed. */
export const AS_TYPED = {
  autocomplete: "off",
  autocapitalize: "none",
  autocorrect: "off",
  spellcheck: false,
} as const;

/** No word is nearly this long. */
export const MOST_TYPED = 60;

interface Props {
  label: string;
  action: string;
  initial?: string;
  /** Whether the label stands in the field, and not above it. */
  isCompact?: boolean;
  /** Says whether to clear the field. */
  onWord: (word: string) => Promise<boolean> | boolean;
  onInput?: () => void;
}

export function WordForm({
  label,
  action,
  initial = "",
  isCompact,
  onWord,
  onInput,
}: Props): JSX.Element {
  const [text, setText] = useState(initial);
  const id = useId();
  const isSending = useRef(false);
  const submit = async (event: Event): Promise<void> => {
    event.preventDefault();
    if (!text.trim() || isSending.current) return;
    isSending.current = true;
    if (await onWord(text.trim())) setText("");
    isSending.current = false;
  };
  return (
    <form class="entry" onSubmit={(event) => void submit(event)}>
      {!isCompact && <label for={id}>{label}</label>}
      <input
        id={id}
        value={text}
        aria-label={isCompact ? label : undefined}
        placeholder={isCompact ? label : undefined}
        maxLength={MOST_TYPED}
        required
        enterkeyhint="go"
        onInput={(event) => {
          setText(event.currentTarget.value);
          onInput?.();
        }}
        {...AS_TYPED}
      />
      <button class="primary">{action}</button>
    </form>
  );
}
