import type { JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { run } from "../../engine/client";
import { useWork } from "../../engine/hooks";
import { Sentence } from "../../parts/Sentence";
import { Refusal, Status } from "../../parts/Status";
import { useAttempts } from "../../state/attempts";
import { OWN } from "../../state/games";
import { amend, change } from "../../state/history";
import type { ScreenProps } from "../props";
import { gameOf, withGame } from "./game";
import { Sheet } from "./Sheet";
import { Turn } from "./Turn";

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

/** The person's own word for each seed, if it was told. It is never stored, so it goes with the tab. */
const secrets = new Map<string, string>();

export function Jotto(props: ScreenProps): JSX.Element {
  const { route, about } = props;
  if (!route.get("seed")) return <Menu {...props} />;
  // The seed draws another word from another list.
  if (["", about.fingerprint].includes(route.get("words")))
    return <Game key={route.get("seed")} {...props} />;
  return (
    <div class="scroll narrow">
      <Refusal message="This game was played with another list of words. Load that list to go on with it." />
      <button onClick={() => change(route.fresh())}>New game</button>
    </div>
  );
}

function Menu({ route, about }: ScreenProps): JSX.Element {
  const begin = ({ plays, opponent }: (typeof GAMES)[number]): void => {
    const seed = String(crypto.getRandomValues(new Uint32Array(1))[0]);
    const words = route.list === OWN ? about.fingerprint : null;
    change(route.fresh().with({ seed, words, plays: plays ? "yes" : null, opponent }));
  };
  return (
    <div class="scroll narrow">
      <section class="card">
        <h2 class="headline">Jotto: Wordle with no colours</h2>
        <p class="hint">
          <Sentence text={about.houseRules ?? ""} />
        </p>
        <div class="menu wide">
          {GAMES.map((game) => (
            <button onClick={() => begin(game)}>
              <strong>{game.title}</strong> <span class="hint">{game.about}</span>
            </button>
          ))}
        </div>
      </section>
    </div>
  );
}

function Game({ route, setup, about, onUnsaved }: ScreenProps): JSX.Element {
  const game = gameOf(route);
  const [secret, setSecret] = useState((game.plays && secrets.get(game.seed)) || null);
  // A link of version 1 has the moves that were made, in place of the game that they led to.
  const oldMoves = route.all("move");
  const work = useWork(setup, { kind: "jotto", game, secret, moves: oldMoves });
  const table = work.latest;
  useLayoutEffect(() => {
    if (!work.value || oldMoves.length === 0) return;
    const told = oldMoves.findLast((move) => move.startsWith("mine "));
    if (told) keepSecret(told.slice("mine ".length));
    amend(withGame(route, work.value.game));
  }, [work.value]);

  const { attempt, refusal, forget } = useAttempts(route);
  const move = (text: string, go = change): Promise<boolean> =>
    attempt(async (now) => {
      if (now.get("seed") !== game.seed) return;
      const next = await run(setup, { kind: "jotto", game: gameOf(now), secret, moves: [text] });
      go(withGame(now, next.game));
    });
  const keepSecret = (word: string | null): void => {
    if (word) secrets.set(game.seed, word);
    else secrets.delete(game.seed);
    setSecret(word);
  };
  const tell = async (word: string): Promise<boolean> => {
    const isTaken = await move(`mine ${word}`);
    if (isTaken) keepSecret(word);
    return isTaken;
  };

  // The program's search leaves out the person's side, so that a mark does not start it again.
  const opponent =
    work.value?.stage === "theirs" && oldMoves.length === 0 ? work.value.opponent : null;
  const mustGuess = opponent && !opponent.asked && opponent.board.left > 0;
  const own = {
    ...game,
    plays: false,
    guesses: [],
    lettersIn: [],
    lettersOut: [],
    hasRevealed: false,
  };
  const thought = useWork(setup, mustGuess ? { kind: "jottoGuess", game: own, moves: [] } : null);
  useLayoutEffect(() => {
    if (thought.value !== null) void move(`ask ${thought.value}`, amend);
  }, [thought.value]);

  // The row whose score is being corrected. Any move ends that, but for the program's next guess,
  // which may arrive at any moment.
  const [edited, setEdited] = useState<number | null>(null);
  useLayoutEffect(() => setEdited(null), [route.with({ asked: null }).hash]);
  useLayoutEffect(() => {
    onUnsaved(edited === null ? null : { discard: () => setEdited(null) });
    return () => onUnsaved(null);
  }, [edited]);

  if (!table) {
    return (
      <div class="scroll narrow">
        <Status work={work} label="Loading" />
      </div>
    );
  }
  return (
    <div class="play">
      <Sheet
        {...{ route, table, edited }}
        onMove={move}
        onEdit={setEdited}
        onTell={tell}
        onForget={() => keepSecret(null)}
      />
      <Turn
        {...{ route, about, table, edited, refusal, thought }}
        onMove={move}
        onEdit={setEdited}
        onType={forget}
      />
    </div>
  );
}
