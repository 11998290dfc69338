/** A game of Jotto, as a link has it. */

import type { JottoGame } from "../../engine/generated";
import type { Route } from "../../state/route";

export function gameOf(route: Route): JottoGame {
  const letters = (name: string): string[] => route.get(name).split(" ").filter(Boolean);
  return {
    seed: route.get("seed"),
    plays: route.get("plays") === "yes",
    opponent: route.get("opponent"),
    guesses: route.all("guess"),
    lettersIn: letters("in"),
    lettersOut: letters("out"),
    hasRevealed: route.get("shown") === "yes",
    hasResigned: route.get("resigned") === "yes",
    rows: route.all("row"),
    asked: route.get("asked"),
  };
}

export function withGame(route: Route, game: JottoGame): Route {
  const yes = (isSo: boolean): string => (isSo ? "yes" : "");
  return route.fresh().with({
    seed: game.seed,
    words: route.get("words"),
    plays: yes(game.plays),
    opponent: game.opponent,
    guess: game.guesses,
    in: game.lettersIn.join(" "),
    out: game.lettersOut.join(" "),
    shown: yes(game.hasRevealed),
    resigned: yes(game.hasResigned),
    row: game.rows,
    asked: game.asked,
  });
}
