import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { useWork } from "../engine/hooks";
import type { JottoGame, JottoTable } from "../engine/generated";
import { CopyButton } from "../parts/CopyButton";
import { counted } from "../parts/format";
import { Refusal, Status } from "../parts/Status";
import { useMoves } from "../state/moves";
import { go, type Route } from "../state/route";
import { MySide } from "./JottoMySide";
import { TheirSide } from "./JottoTheirSide";
import type { ScreenProps } from "./props";

const GAMES = [
  {
    title: "Guess my word",
    about: "With a paper to mark the letters on.",
    plays: true,
    opponent: null,
  },
  {
    title: "I guess your word",
    about: "Think of one, and score my guesses.",
    plays: false,
    opponent: "optimal",
  },
  {
    title: "Race the killer",
    about: "Head to head. It plays only words that could win.",
    plays: true,
    opponent: "killer",
  },
  {
    title: "Race the best",
    about: "Head to head, against a full search.",
    plays: true,
    opponent: "optimal",
  },
];

export function Jotto(props: ScreenProps): JSX.Element {
  return props.route.get("seed") ? (
    <Game key={props.route.get("seed")} {...props} />
  ) : (
    <Menu {...props} />
  );
}

function Menu({ route, about }: ScreenProps): JSX.Element {
  const begin = ({ plays, opponent }: (typeof GAMES)[number]): void => {
    const seed = String(crypto.getRandomValues(new Uint32Array(1))[0]);
    go(route.fresh().with({ seed, plays: plays ? "yes" : null, opponent }));
  };
  return (
    <section class="card">
      <h2>Jotto</h2>
      <p>No colours here: {about.houseRules}</p>
      <div class="menu">
        {GAMES.map((game) => (
          <button onClick={() => begin(game)}>
            <strong>{game.title}</strong> <span class="hint">{game.about}</span>
          </button>
        ))}
      </div>
    </section>
  );
}

function endingOf({ stage, player, opponent }: JottoTable): string | null {
  const guesses = counted((player ?? opponent?.board)?.rows.length ?? 0, "guess", "guesses");
  const word = player?.secret ? `My word was ${player.secret.toUpperCase()}.` : "";
  const endings = {
    yours: null,
    theirs: null,
    won: `You win in ${guesses}.`,
    drawn: `A draw: we each took ${guesses}.`,
    lost: `I found your word in ${guesses}. ${word}`,
    resigned: word,
  };
  return endings[stage];
}

function gameOf(route: Route): JottoGame {
  return {
    seed: route.get("seed"),
    plays: route.get("plays") === "yes",
    opponent: route.get("opponent") || null,
    moves: route.all("move"),
  };
}

function Game({ route, setup, about }: ScreenProps): JSX.Element {
  const game = gameOf(route);
  const work = useWork(setup, { kind: "jotto", ...game });
  const { add: tryMove, refusal } = useMoves(route, setup, "move", (next) => ({
    kind: "jotto",
    ...gameOf(next),
  }));
  const table = work.latest;

  // The program's search leaves out the paper, so that a mark does not start it again.
  const moves = game.moves.filter((move) => /^(guess|mine|ask|score) /.test(move));
  const hasGuessed = table?.opponent?.asked || moves.at(-1)?.startsWith("ask ");
  const mustGuess = table?.stage === "theirs" && !hasGuessed && table.opponent?.board.left;
  const thought = useWork(setup, mustGuess ? { kind: "jottoGuess", ...game, moves } : null);
  useEffect(() => {
    if (thought.value !== null) void tryMove(`ask ${thought.value}`);
  }, [thought.value]);

  const ending = table && endingOf(table);
  return (
    <div class="stack">
      {!table && <Status work={work} label="Loading" />}
      {ending && (
        <p class="card ending" role="status">
          {ending}
        </p>
      )}
      <Refusal message={refusal} />
      <div class={table?.player && table.opponent ? "columns" : "alone"}>
        {table?.player && (
          <MySide
            player={table.player}
            stage={table.stage}
            length={about.length}
            onMove={tryMove}
          />
        )}
        {table?.opponent && (
          <TheirSide table={table} opponent={table.opponent} length={about.length} onMove={tryMove}>
            <Status work={thought} label="Thinking" />
          </TheirSide>
        )}
      </div>
      <div class="buttons quiet centred">
        <button class={ending ? "primary" : ""} onClick={() => go(route.fresh())}>
          New game
        </button>
        <CopyButton label="Copy link" text={location.href} />
      </div>
    </div>
  );
}
