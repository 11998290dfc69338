/** The address holds a screen and all of its game: `#help?v=2&game=wordle&row=crane%3DBBBBB`. */

import { GAMES, SCREENS, type Game, type GameName, type Screen } from "./games";
import { upgrade } from "./migration";

export const VERSION = "2";

/** The fields that say which game this is. All others are its moves. */
const RULES = ["v", "game", "list", "mode", "size", "target"];

/** A list gives its name several values. Null, like an empty string or list, takes it away. */
export type Changes = Record<string, string | string[] | null>;

export class Route {
  private constructor(
    readonly screen: Screen,
    private readonly fields: URLSearchParams,
  ) {}

  static parse(hash: string): Route {
    // A link at the end of a sentence often takes its punctuation along.
    const [name = "", ...query] = hash.replace(/^#|[.,;:!)\]>]+$/g, "").split("?");
    const screen = Object.hasOwn(SCREENS, name) ? (name as Screen) : "help";
    return new Route(screen, upgrade(screen, new URLSearchParams(query.join("?"))));
  }

  static start(screen: Screen, game?: GameName): Route {
    return new Route(screen, new URLSearchParams(game ? { game } : {}));
  }

  get(name: string): string {
    return this.fields.get(name) ?? "";
  }

  all(name: string): string[] {
    return this.fields.getAll(name);
  }

  get gameName(): GameName {
    const name = this.get("game") as GameName;
    const isServed = Object.hasOwn(GAMES, name) && GAMES[name].screens.includes(this.screen);
    return isServed ? name : this.screen === "jotto" ? "jotto" : "wordle";
  }

  get game(): Game {
    return GAMES[this.gameName];
  }

  /** Whether this version of the page knows its format and its game. */
  get isKnown(): boolean {
    return ["", VERSION].includes(this.get("v")) && ["", this.gameName].includes(this.get("game"));
  }

  /** It is empty in a game that has no choice. */
  get list(): string {
    return this.game.list ? this.get("list") || this.game.list : "";
  }

  get isHard(): boolean {
    return Boolean(this.game.hasHardMode) && this.get("mode") === "hard";
  }

  /** It is empty if none have been made. */
  get moves(): string {
    return String(new URLSearchParams([...this.fields].filter(([name]) => !RULES.includes(name))));
  }

  get rules(): string {
    const usual: Changes = { v: VERSION, game: this.gameName, list: this.list };
    const values = RULES.map((name) => [name, this.get(name) || String(usual[name] ?? "")]);
    return String(new URLSearchParams(values.filter(([, value]) => value)));
  }

  get hash(): string {
    const fields = [this.rules, this.moves].filter(Boolean).join("&");
    return `#${this.screen}?${fields.replaceAll(".", "%2E")}`;
  }

  with(changes: Changes): Route {
    const fields = new URLSearchParams(this.fields);
    for (const [name, values] of Object.entries(changes)) {
      fields.delete(name);
      for (const value of [values].flat()) if (value) fields.append(name, value);
    }
    return new Route(this.screen, fields);
  }

  /** The start of a screen, with these rules if it serves the game. */
  fresh(screen = this.screen): Route {
    const isServed = this.isKnown && this.game.screens.includes(screen);
    return isServed ? new Route(screen, new URLSearchParams(this.rules)) : Route.start(screen);
  }
}
