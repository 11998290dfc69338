import type { JSX } from "preact";
import { useWork } from "../../engine/hooks";
import type { Advice, Sheet } from "../../engine/generated";
import { counted, number } from "../../parts/format";
import { Row, shown } from "../../parts/Row";
import { Status } from "../../parts/Status";
import { WordForm } from "../../parts/WordForm";
import { change } from "../../state/history";
import type { Route } from "../../state/route";
import type { ScreenProps } from "../props";

export function Opener({ route, setup }: ScreenProps): JSX.Element {
  const word = route.get("opener");
  const best = useWork(setup, word ? { kind: "advise", rows: [] } : null);
  const work = useWork(setup, word ? { kind: "sheet", word } : null);
  const choose = (opener: string): boolean => {
    change(route.with({ opener, opening: route.get("opening") && opener }));
    work.retry();
    return false;
  };
  return (
    <section class="card" aria-label="Opener">
      <h2>How good is your opener?</h2>
      <WordForm key={word} label="A first guess" action="Rate it" initial={word} onWord={choose} />
      <Status work={work} label="Solving each result" />
      <div role="status">
        {work.value && <Total report={work.value.report} advice={best.value} />}
      </div>
      {work.value && <h3>What to play after each of its {work.value.rows.length} results</h3>}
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
        After some results of {report.word.toUpperCase()}, no play is sure to win in time.
      </p>
    );
  }
  const best = advice?.basis === "proven" ? advice.guesses[0] : undefined;
  const behind = best?.total ? total - best.total : null;
  return (
    <>
      <p class="headline">{mean.toFixed(4)} guesses a game</p>
      <p>
        With perfect play it takes exactly {number(total)} guesses to find all{" "}
        {counted(candidates, "answer")}. {behind === 0 && "No opener is better."}
        {!!behind &&
          `That is ${number(behind)} more than the best, ${best?.guess.word.toUpperCase()}.`}
      </p>
    </>
  );
}

function CheatSheet({ sheet, route }: { sheet: Sheet; route: Route }): JSX.Element {
  return (
    <ol class="cheat-sheet" aria-label="Cheat sheet" tabIndex={0}>
      {sheet.report.replies.map(({ candidates, best, mean }, index) => {
        const row = sheet.rows[index]!;
        const position = route.fresh("help").with({ row: `${row.word}=${row.reply}` });
        return (
          <li>
            <a href={position.hash}>
              <Row {...shown(row)} size="small" /> <span class="word">{best ?? "Solved"}</span>{" "}
              {best && (
                <span class="hint">
                  {number(candidates)} left,{" "}
                  {mean ? `${mean.toFixed(2)} guesses to go` : "no sure win"}
                </span>
              )}
            </a>
          </li>
        );
      })}
    </ol>
  );
}
