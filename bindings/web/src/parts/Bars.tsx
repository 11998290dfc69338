import type { JSX } from "preact";
import { number } from "./format";

interface Props {
  /** The games that were won with each number of guesses. */
  histogram: Record<string, number>;
  /** The bars go up to this many guesses. */
  most: number;
  lost: number;
  /** The games that a full bar stands for, where charts are to be compared. */
  scale?: number;
}

export function Bars({ histogram, most, lost, scale }: Props): JSX.Element {
  const lengths = Array.from({ length: most }, (_, index) => String(index + 1));
  const bars = [
    ...lengths.map((name) => [name, histogram[name] ?? 0] as const),
    ["Lost", lost] as const,
  ];
  const full = scale ?? Math.max(1, ...bars.map(([, games]) => games));
  return (
    <table class="bars">
      <thead>
        <tr>
          <th>Guesses</th>
          <th>Games</th>
        </tr>
      </thead>
      <tbody>
        {bars.map(([name, games]) => (
          <tr>
            <th scope="row">{name}</th>
            <td>
              <span class="bar" style={{ width: `${(78 * games) / full}%` }} /> {number(games)}
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
