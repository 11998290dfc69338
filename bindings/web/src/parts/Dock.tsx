import type { ComponentChildren, JSX } from "preact";
import { Refusal } from "./Status";

interface Props {
  label: string;
  title: string;
  badge?: ComponentChildren;
  /** Which of the heights in the style sheet it has. */
  height: "usual" | "tall";
  children: ComponentChildren;
}

/** What the player needs next. It never scrolls away, and keeps its height through a game. */
export function Dock({ label, title, badge, height, children }: Props): JSX.Element {
  return (
    <section class={`dock ${height}`} aria-label={label}>
      <div class="heading" aria-live="polite">
        <h2>{title}</h2>
        {badge}
      </div>
      {children}
    </section>
  );
}

interface NoteProps {
  refusal: string | null;
  children?: ComponentChildren;
}

/** The lines above a dock's field. A refusal lies over them, so that nothing moves. */
export function Note({ refusal, children }: NoteProps): JSX.Element {
  return (
    <div class="note">
      <p aria-live="polite">{children}</p>
      <Refusal message={refusal} />
    </div>
  );
}
