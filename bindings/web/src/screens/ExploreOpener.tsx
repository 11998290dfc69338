import type { JSX } from "preact";
import { useWork } from "../engine/hooks";
import type { Advice, Sheet } from "../engine/generated";
import { counted, number } from "../parts/format";
import { Status } from "../parts/Status";
import { Tiles } from "../parts/Tiles";
import { WordForm } from "../parts/WordForm";
import { update, type Route } from "../state/route";
import type { ScreenProps } from "./props";

export function ExploreOpener({ route, setup }: ScreenProps): JSX.Element {
  const word = route.get("opener");
  const best = useWork(setup, word ? { kind: "advise", clues: [] } : null);
  const work = useWork(setup, word ? { kind: "sheet", word } : null);
  const choose = (opener: string): boolean => {
    update(route.with({ opener, opening: route.get("opening") && opener }));
    work.retry();
    return false;
  };
  return (
    <section class="card" aria-label="Opener">
      <h2>How good is your opener?</h2>
      <WordForm key={word} label="A first guess" action="Rate it" initial={word} onWord={choose} />
      <Status work={work} label="Solving each reply" />
      <div role="status">
        {work.value && <Total report={work.value.report} advice={best.value} />}
      </div>
      {work.value && <h3>What to play after each of its {work.value.rows.length} replies</h3>}
      {work.value && <CheatSheet sheet={work.value} route={route} />}
    </section>
  );
}

interface TotalProps {
  report: Sheet["report"];
  advice: Advice | null;
}

function Total({ report, advice }: TotalProps): JSX.Element {
  const { total, mean, candidates } = report;
  if (total === null || mean === null) {
    return (
      <p class="notice">
        After some replies to {report.word.toUpperCase()}, no play is sure to win in time.
      </p>
    );
  }
  const best = advice?.basis === "proven" ? advice.guesses[0] : undefined;
  const behind = best?.total ? total - best.total : null;
  return (
    <>
      <p class="headline">
        <strong>{mean.toFixed(4)}</strong> guesses a game
      </p>
      <p>
        With perfect play it takes exactly {number(total)} guesses to find all{" "}
        {counted(candidates, "answer")}. {behind === 0 && "No opener is better."}
        {!!behind && `That is ${number(behind)} more than the best, ${best?.word.toUpperCase()}.`}
      </p>
    </>
  );
}

function CheatSheet({ sheet, route }: { sheet: Sheet; route: Route }): JSX.Element {
  return (
    <div class="scroller" role="region" aria-label="Cheat sheet" tabIndex={0}>
      <table>
        <thead>
          <tr>
            <th>Reply</th>
            <th class="number">Left</th>
            <th>Play next</th>
            <th class="number">To go</th>
          </tr>
        </thead>
        <tbody>
          {sheet.report.replies.map(({ candidates, best, mean }, index) => {
            const { word, reply, tiles } = sheet.rows[index]!;
            const position = route.fresh("help").with({ clue: `${word}=${reply}` });
            return (
              <tr>
                <td>
                  <Tiles tiles={tiles} size="small" />
                </td>
                <td class="number">{number(candidates)}</td>
                <td>
                  {best ? (
                    <a class="word" href={position.hash}>
                      {best}
                    </a>
                  ) : (
                    "You won"
                  )}
                </td>
                <td class="number">{mean?.toFixed(2) ?? "unsure"}</td>
              </tr>
            );
          })}
        </tbody>
      </table>
    </div>
  );
}
