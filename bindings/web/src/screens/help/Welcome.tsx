import type { JSX } from "preact";
import type { Game } from "../../state/games";

/** What stands in the place of the rows until there are some. */
export function Welcome({ game }: { game: Game }): JSX.Element {
  const boards = game.options.boards ? ", board by board" : "";
  return (
    <section class="welcome" aria-label="How it works">
      <h2>
        Not a good guess. <em>The best one.</em>
      </h2>
      <p>
        Other helpers estimate. jottle searches {game.title} to the end wherever that can be done,
        and tells you when its guess is proven.
      </p>
      <ol>
        <li>Play the suggested {game.noun}, or your own</li>
        <li>
          {game.counters
            ? "Set the two counts that you got"
            : `Tap its tiles to match your game${boards}`}
        </li>
        <li>Get the best next guess</li>
      </ol>
    </section>
  );
}
