import type { JSX } from "preact";
import { CopyButton } from "../parts/CopyButton";
import { Icon } from "../parts/Icon";
import { change, stepOf } from "../state/history";
import type { Route } from "../state/route";

interface Props {
  route: Route;
  /** Drops what has been begun but not entered. Undo does that first. */
  discard?: () => void;
}

export function Toolbar({ route, discard }: Props): JSX.Element {
  const [undo, redo] = [discard ?? stepOf("undo"), stepOf("redo")];
  return (
    <div class="toolbar">
      <button disabled={!undo} onClick={() => undo?.()}>
        <Icon name="undo" /> Undo
      </button>
      <button disabled={!redo} onClick={() => redo?.()}>
        <Icon name="redo" /> Redo
      </button>
      <button disabled={!route.moves && route.isKnown} onClick={() => change(route.fresh())}>
        <Icon name="new" /> New
      </button>
      <CopyButton label="Link" name="Copy a link, with the words" text={location.href} />
    </div>
  );
}
