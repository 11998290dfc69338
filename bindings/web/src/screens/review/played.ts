/** The games of a review, as a link has them: each is its clues, and then what else is known of it. */

import type { PlayedGame } from "../../engine/generated";
import type { Route } from "../../state/route";

const [FIELD, ANSWER, WINS_NEXT, STAR] = ["played", "answer:", "win", "hard"];

export function gamesOf(route: Route): PlayedGame[] {
  return route.all(FIELD).map((text) => {
    const items = text.split(" ");
    const answer = items.find((item) => item.startsWith(ANSWER));
    return {
      clues: items.filter((item) => ![answer, WINS_NEXT, STAR].includes(item)),
      answer: answer?.slice(ANSWER.length) ?? null,
      wins_next: items.includes(WINS_NEXT),
      is_starred: items.includes(STAR),
    };
  });
}

export function withGames(route: Route, games: PlayedGame[]): Route {
  const spelt = ({ clues, answer, wins_next, is_starred }: PlayedGame): string =>
    [...clues, wins_next && WINS_NEXT, answer && ANSWER + answer, is_starred && STAR]
      .filter(Boolean)
      .join(" ");
  return route.with({ [FIELD]: games.map(spelt) });
}

/** Whether there are games, and the share grid of each said that it was played in hard mode. */
export function isStarred(route: Route): boolean {
  const games = gamesOf(route);
  return games.length > 0 && games.every((game) => game.is_starred);
}

export function withoutStars(route: Route): Route {
  return withGames(
    route,
    gamesOf(route).map((game) => ({ ...game, is_starred: false })),
  );
}
