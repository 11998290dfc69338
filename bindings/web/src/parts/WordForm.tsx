import type { JSX } from "preact";
import { useId, useRef, useState } from "preact/hooks";

/** Keeps a phone from changing what is typed. */
export const AS_TYPED = {
  autocomplete: "off",
  autocapitalize: "none",
  autocorrect: "off",
  spellcheck: false,
} as const;

interface Props {
  label: string;
  action: string;
  initial?: string;
  isWaiting?: boolean;
  /** Says whether to clear the field. */
  onWord: (word: string) => Promise<boolean> | boolean;
}

export function WordForm({ label, action, initial = "", isWaiting, onWord }: Props): JSX.Element {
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
    <form class="word-form" onSubmit={(event) => void submit(event)}>
      <label for={id}>{label}</label>
      <input
        id={id}
        value={text}
        maxLength={60}
        required
        enterkeyhint="go"
        onInput={(event) => setText(event.currentTarget.value)}
        {...AS_TYPED}
      />
      <button class="primary" disabled={isWaiting}>
        {action}
      </button>
    </form>
  );
}
