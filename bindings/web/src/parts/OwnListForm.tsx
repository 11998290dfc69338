import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { run } from "../engine/client";
import type { About } from "../engine/generated";
import { setupOf, type OwnList, type OwnListStore } from "../state/lists";
import type { Route } from "../state/route";
import { counted, sentence } from "./format";
import { Refusal } from "./Status";
import { AS_TYPED } from "./WordForm";

const MOST_MEBIBYTES = 32;

interface Props {
  route: Route;
  store: OwnListStore;
  /** Of the list in use. */
  about: About | null;
}

/** The files are copied, since the originals may change or go. */
async function listOf(form: FormData): Promise<OwnList> {
  const text = (name: string): string => form.get(name) as string;
  const [answers, guesses] = [form.get("answers") as File, form.get("guesses") as File];
  const copy = async (file: File): Promise<Blob> => {
    if (file.size > MOST_MEBIBYTES << 20) {
      throw new Error(`${file.name} is too large for a browser, at over ${MOST_MEBIBYTES} MiB`);
    }
    return new Blob([await file.arrayBuffer()]);
  };
  return {
    version: 2,
    id: String(Date.now()),
    answers: await copy(answers),
    guesses: guesses.name ? await copy(guesses) : undefined,
    allowsUsualGuesses: form.has("usual"),
    reading: {
      answersName: answers.name,
      guessesName: guesses.name,
      length: text("length") ? Number(text("length")) : null,
      column: text("column"),
      fold: text("fold"),
      tiles: text("tiles"),
      encoding: text("encoding"),
      keepCapitalized: form.has("capitalized"),
    },
  };
}

export function OwnListForm({ route, store, about }: Props): JSX.Element {
  const [trouble, setTrouble] = useState<string | null>(null);
  const [isReading, setReading] = useState(false);
  const read = async (form: HTMLFormElement): Promise<void> => {
    const list = await listOf(new FormData(form));
    await run(setupOf(route, list), { kind: "about" });
    form.closest("details")?.removeAttribute("open");
    await store.keep(list).catch(() => {
      throw new Error("This browser will not keep the list, so it lasts only until you leave");
    });
  };
  const onSubmit = (event: Event): void => {
    event.preventDefault();
    setTrouble(null);
    setReading(true);
    read(event.currentTarget as HTMLFormElement)
      .catch((error: Error) => setTrouble(error.message))
      .finally(() => setReading(false));
  };
  const sizes =
    about && `: ${counted(about.answers, "answer")}, ${counted(about.guesses, "guess", "guesses")}`;
  return (
    <section class="card own-list" aria-label="Your own list">
      <details open={!store.own}>
        <summary>
          {store.own ? store.own.reading.answersName : "Choose a file of words"}
          {store.own && sizes}
        </summary>
        <form class="fields" onSubmit={onSubmit}>
          <p class="hint">
            Text, CSV, JSON or source code, in any alphabet. It stays on this device.
          </p>
          <label>
            The answers <input type="file" name="answers" required />
          </label>
          <label>
            Other legal guesses, if any <input type="file" name="guesses" />
          </label>
          <label class="check">
            <input type="checkbox" name="usual" /> Wordle’s guesses are legal too
          </label>
          <details open={trouble !== null || undefined}>
            <summary>How to read them</summary>
            <div class="fields">
              <label>
                Word length <input type="number" name="length" min="2" max="11" />
              </label>
              <label>
                Column or list, by name or number <input name="column" {...AS_TYPED} />
              </label>
              <label>
                Spellings to fold into one letter
                <input name="fold" placeholder="accents, finals, ё=е" {...AS_TYPED} />
              </label>
              <label>
                Spellings or signs that take one tile
                <input name="tiles" placeholder="ll, ch, '" {...AS_TYPED} />
              </label>
              <label>
                Encoding <input name="encoding" placeholder="koi8-r" {...AS_TYPED} />
              </label>
              <label class="check">
                <input type="checkbox" name="capitalized" /> Keep capitalized words
              </label>
            </div>
          </details>
          <button class="primary" disabled={isReading}>
            {isReading ? "Reading…" : "Use this list"}
          </button>
        </form>
      </details>
      <Refusal message={trouble} />
      {store.own && about?.notes.map((note) => <p class="hint">{sentence(note)}</p>)}
    </section>
  );
}
