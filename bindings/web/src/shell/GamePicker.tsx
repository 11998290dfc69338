import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { run } from "../engine/client";
import { Icon } from "../parts/Icon";
import { Refusal } from "../parts/Status";
import { WordForm } from "../parts/WordForm";
import { isStarred, withoutStars } from "../screens/review/played";
import { GAMES, LISTS, OWN, SIZES, type Game, type GameName } from "../state/games";
import { change, resume } from "../state/history";
import { setupOf } from "../state/lists";
import { Route } from "../state/route";
import { Dialog } from "./Dialog";

const USUAL_SIZE = "4x6";

interface Props {
  route: Route;
  /** The name of the user's own list, if one is kept. */
  ownName?: string;
  onEditList: () => void;
}

function isHard(route: Route): boolean {
  return route.isHard || isStarred(route);
}

/** The rules that have been chosen, in a few words. */
function rulesOf(route: Route, ownName?: string): string {
  const size = route.gameName === "mastermind" && SIZES[route.get("size") || USUAL_SIZE];
  const list = route.list === OWN ? (ownName ?? LISTS[OWN]) : LISTS[route.list];
  const target = route.get("target") && `Force ${route.get("target").toUpperCase()}`;
  return [isHard(route) && "Hard mode", target, list || size || route.game.about]
    .filter(Boolean)
    .join(" · ");
}

export function GamePicker(props: Props): JSX.Element {
  const { route, ownName } = props;
  const [isOpen, setOpen] = useState(false);
  const close = (): void => setOpen(false);
  const choose = (name: GameName): void => {
    const { screens } = GAMES[name];
    const screen = screens.includes(route.screen) ? route.screen : screens[0]!;
    const left = screen === route.screen ? route : resume(route, screen);
    if (left.gameName === name && left.isKnown) location.hash = left.hash;
    else change(Route.start(screen, name));
    close();
  };
  const games = Object.entries(GAMES) as [GameName, Game][];
  return (
    <>
      <button class="picker" aria-haspopup="dialog" onClick={() => setOpen(true)}>
        <strong>{route.game.title}</strong> <span>{rulesOf(route, ownName)}</span>
        <Icon name="open" />
      </button>
      {isOpen && (
        <Dialog title="Your game" onClose={close}>
          <Rules {...props} onClose={close} />
          {[...new Set(games.map(([, game]) => game.group))].map((group) => (
            <section aria-label={group}>
              <h3>{group}</h3>
              <div class="menu">
                {games
                  .filter(([, game]) => game.group === group)
                  .map(([name, { title, about }]) => (
                    <button aria-pressed={name === route.gameName} onClick={() => choose(name)}>
                      <strong>{title}</strong> <span class="hint">{about}</span>
                    </button>
                  ))}
              </div>
            </section>
          ))}
        </Dialog>
      )}
    </>
  );
}

/** Other rules keep the rows. In Jotto another list would have another secret, so it starts anew. */
function Rules({
  route,
  ownName,
  onEditList,
  onClose,
}: Props & { onClose: () => void }): JSX.Element {
  const chooseList = (list: string): void => {
    change((route.screen === "jotto" ? route.fresh() : route).with({ list }));
    if (list === OWN && !ownName) onClose();
  };
  const toggleMode = (): void =>
    change(isHard(route) ? withoutStars(route).with({ mode: null }) : route.with({ mode: "hard" }));
  return (
    <div class="rules">
      {route.list && (
        <Choice label="Words" options={LISTS} value={route.list} onChoose={chooseList} />
      )}
      {route.gameName === "mastermind" && (
        <Choice
          label="Size"
          options={SIZES}
          value={route.get("size") || USUAL_SIZE}
          onChoose={(size) => change(route.with({ size }))}
        />
      )}
      {route.game.hasHardMode && (
        <label class="check">
          <input type="checkbox" checked={isHard(route)} onChange={toggleMode} /> Hard mode
        </label>
      )}
      {route.list === OWN && (
        <button
          onClick={() => {
            onEditList();
            onClose();
          }}
        >
          Change or remove my list
        </button>
      )}
      {route.gameName === "absurdle" && <Target route={route} />}
    </div>
  );
}

interface ChoiceProps {
  label: string;
  options: Record<string, string>;
  value: string;
  onChoose: (value: string) => void;
}

function Choice({ label, options, value, onChoose }: ChoiceProps): JSX.Element {
  return (
    <label class="choice">
      {label}
      <select value={value} onChange={(event) => onChoose(event.currentTarget.value)}>
        {Object.entries(options).map(([name, title]) => (
          <option value={name}>{title}</option>
        ))}
      </select>
    </label>
  );
}

/** Absurdle's challenge mode. */
function Target({ route }: { route: Route }): JSX.Element {
  const [refusal, setRefusal] = useState<string | null>(null);
  const choose = async (target: string): Promise<boolean> => {
    const next = route.with({ target });
    setRefusal(null);
    try {
      if (route.list !== OWN) await run(setupOf(next, null), { kind: "about" });
      change(next);
      return true;
    } catch (error) {
      setRefusal((error as Error).message);
      return false;
    }
  };
  return (
    <div class="target">
      {route.get("target") ? (
        <button onClick={() => change(route.with({ target: null }))}>
          Stop forcing {route.get("target").toUpperCase()}
        </button>
      ) : (
        <WordForm label="Word to force, in challenge mode" action="Force it" onWord={choose} />
      )}
      <Refusal message={refusal} />
    </div>
  );
}
