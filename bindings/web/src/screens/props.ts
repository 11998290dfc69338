import type { About } from "../engine/generated";
import type { Setup } from "../engine/protocol";
import type { Route } from "../state/route";

/** What every screen is given. */
export interface ScreenProps {
  route: Route;
  setup: Setup;
  about: About;
  /** Tells the toolbar of a move that has been begun, which Undo drops before any other. */
  onUnsaved: (unsaved: { discard: () => void } | null) => void;
}
