/**
 * Each screen has a saved game, and the games before it, to which Undo returns. An installed app has
 * no Back, so every change goes through here.
 *
 * A game that came by link is a *visit*. It leaves the saved game alone until a move is made in it.
 */

import { useLayoutEffect, useState } from "preact/hooks";
import type { Screen } from "./games";
import { Route } from "./route";
import { load, save } from "./storage";

const MOST_STEPS = 100;

/** Reviews of many games are long, and a browser stores only a few million characters. */
const MOST_CHARACTERS = 200_000;

type Direction = "undo" | "redo";

function steps(direction: Direction, screen: Screen): string[] {
  return load(`${direction}.${screen}`)?.split("\n").filter(Boolean) ?? [];
}

function setSteps(direction: Direction, screen: Screen, hashes: string[]): void {
  const kept = hashes.slice(-MOST_STEPS);
  while (kept.join().length > MOST_CHARACTERS && kept.length > 1) kept.shift();
  save(`${direction}.${screen}`, kept.join("\n"));
}

function push(direction: Direction, route: Route): void {
  setSteps(direction, route.screen, [...steps(direction, route.screen), route.hash]);
}

function saved(screen: Screen): Route | null {
  const hash = load(screen);
  return hash ? Route.parse(hash) : null;
}

/** The saved game of a screen, if it has moves and is not the one that is shown. */
function setAside(screen: Screen): Route | null {
  const own = saved(screen);
  return own?.moves && own.hash !== current().hash ? own : null;
}

export function current(): Route {
  return Route.parse(location.hash || (load("last") ?? ""));
}

/** Another screen as it was left or, if nothing was played there, with the rules of `route`. */
export function resume(route: Route, screen: Screen): Route {
  const own = saved(screen);
  return own && (own.moves || !route.game.screens.includes(screen)) ? own : route.fresh(screen);
}

/** Saves `next`, unless it is the same visit under other rules. */
function keep(next: Route): void {
  const [now, own] = [current(), setAside(next.screen)];
  if (own && now.screen === next.screen && now.moves === next.moves) return;
  if (own) push("undo", own);
  save(next.screen, next.hash);
}

function show(route: Route): void {
  history.replaceState(null, "", route.hash);
  dispatchEvent(new HashChangeEvent("hashchange"));
}

/** Goes on to `next`, from which Undo returns. */
export function change(next: Route): void {
  const now = current();
  if (next.hash === now.hash) return;
  keep(next);
  if (next.screen === now.screen) push("undo", now);
  setSteps("redo", next.screen, []);
  show(next);
}

/** Makes a change that is not the player's own, and so is no step. */
export function amend(next: Route): void {
  if (!setAside(next.screen)) save(next.screen, next.hash);
  show(next);
}

/** Where a step would lead, and what takes it. From a visit, Undo returns to the saved game. */
export function stepOf(direction: Direction): (() => void) | null {
  const now = current();
  const [hashes, own] = [steps(direction, now.screen), setAside(now.screen)];
  const last = hashes.length > 0 ? Route.parse(hashes.at(-1)!) : null;
  const endsVisit = direction === "undo" && own && last?.moves !== now.moves;
  const next = endsVisit ? own : last;
  if (!next) return null;
  return () => {
    if (!endsVisit) {
      setSteps(direction, now.screen, hashes.slice(0, -1));
      keep(next);
    }
    push(direction === "undo" ? "redo" : "undo", now);
    show(next);
  };
}

export function useRoute(): Route {
  const [route, setRoute] = useState(current);
  useLayoutEffect(() => {
    const follow = (): void => {
      const route = current();
      // Back must find this game, and not whichever was saved last.
      if (location.hash !== route.hash) history.replaceState(null, "", route.hash);
      save("last", (saved(route.screen) ?? route.fresh()).hash);
      setRoute(route);
    };
    follow();
    addEventListener("hashchange", follow);
    return () => removeEventListener("hashchange", follow);
  }, []);
  return route;
}
