import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { prepareSearches } from "../engine/client";
import { useWork, type Work } from "../engine/hooks";
import type { About } from "../engine/generated";
import { Icon } from "../parts/Icon";
import { Refusal, Status } from "../parts/Status";
import { Explore } from "../screens/explore/Explore";
import { Help } from "../screens/help/Help";
import { Jotto } from "../screens/jotto/Jotto";
import { Review } from "../screens/review/Review";
import { OWN, SCREENS, type Screen } from "../state/games";
import { resume, useRoute } from "../state/history";
import { setupOf, useOwnList } from "../state/lists";
import type { Route } from "../state/route";
import { GamePicker } from "./GamePicker";
import { OwnListForm } from "./OwnListForm";
import { Settings } from "./Settings";
import { Toolbar } from "./Toolbar";

const VIEWS = { help: Help, review: Review, jotto: Jotto, explore: Explore };

export function App(): JSX.Element {
  const route = useRoute();
  useEffect(() => {
    document.title = `${SCREENS[route.screen]} · jottle`;
  }, [route.screen]);
  const isOwn = route.list === OWN;
  const store = useOwnList(isOwn);
  const setup = setupOf(route, store.own ?? null);
  const isReady = route.isKnown && (!isOwn || Boolean(store.own));
  const about = useWork(setup, isReady ? { kind: "about" } : null);
  useLayoutEffect(() => {
    if (isReady) prepareSearches(setup);
  }, [setup.key, isReady]);
  const [isEditingList, setEditingList] = useState(false);
  const [unsaved, setUnsaved] = useState<{ discard: () => void } | null>(null);

  const { outcome } = about;
  const refusal = outcome.state === "failed" && !outcome.canRetry ? outcome.message : null;
  const showsForm = isOwn && store.own !== undefined && (isEditingList || !store.own || refusal);
  const View = VIEWS[route.screen];
  return (
    <>
      <header>
        <h1>
          <Logo /> <span>jottle</span>
        </h1>
        <GamePicker
          route={route}
          ownName={store.own?.reading.answersName}
          onEditList={() => setEditingList(true)}
        />
        <Settings cap={about.value?.cap ?? null} />
      </header>
      <main>
        <Toolbar route={route} discard={unsaved?.discard} />
        {showsForm ? (
          <div class="scroll narrow">
            <OwnListForm
              route={route}
              store={store}
              about={about.value}
              refusal={refusal}
              onDone={() => setEditingList(false)}
            />
          </div>
        ) : about.value ? (
          <View
            key={setup.key}
            route={route}
            setup={setup}
            about={about.value}
            onUnsaved={setUnsaved}
          />
        ) : (
          <Loading route={route} work={about} />
        )}
      </main>
      <Tabs route={route} />
    </>
  );
}

function Logo(): JSX.Element {
  return (
    <svg class="logo" viewBox="0 0 32 32" aria-hidden="true">
      <rect class="grey" x="1" y="1" width="14" height="14" rx="4" />
      <rect class="yellow" x="17" y="1" width="14" height="14" rx="4" />
      <rect class="green" x="1" y="17" width="14" height="14" rx="4" />
      <rect class="green" x="17" y="17" width="14" height="14" rx="4" />
    </svg>
  );
}

function Loading({ route, work }: { route: Route; work: Work<About> }): JSX.Element {
  return (
    <div class="scroll narrow">
      {!route.isKnown && <Refusal message="This link is from a later version of jottle." />}
      <Status work={work} label="Loading" />
    </div>
  );
}

function Tabs({ route }: { route: Route }): JSX.Element {
  return (
    <nav aria-label="Screens">
      {(Object.keys(SCREENS) as Screen[]).map((screen) => {
        const isHere = screen === route.screen;
        return (
          <a href={(isHere ? route : resume(route, screen)).hash} aria-current={isHere && "page"}>
            <Icon name={screen} />
            {SCREENS[screen]}
          </a>
        );
      })}
    </nav>
  );
}
