import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { run } from "../engine/client";
import type { About } from "../engine/generated";
import { setupOf, type OwnList, type OwnListStore } from "../state/lists";
import type { Route } from "../state/route";
import { counted } from "../parts/format";
import { Sentence } from "../parts/Sentence";
import { Refusal } from "../parts/Status";
import { AS_TYPED } from "../parts/WordForm";

const MOST_MEBIBYTES = 32;

interface Props {
  route: Route;
  store: OwnListStore;
  /** Of the list in use. */
  about: About | null;
  /** Why the list that is kept cannot be read as it is, if it cannot. */
  refusal: string | null;
  onDone: () => void;
}

/**
 * The files are copied, since the originals may change or go. If no answers are chosen, the files
 * that are `kept` are read with the form's settings.
 */
async function listOf(form: FormData, kept: OwnList | null): Promise<OwnList> {
  const text = (name: string): string => form.get(name) as string;
  const [answers, guesses] = [form.get("answers") as File, form.get("guesses") as File];
  const copy = async (file: File): Promise<Blob> => {
    if (file.size > MOST_MEBIBYTES << 20) {
      throw new Error(`${file.name} is too large for a browser, at over ${MOST_MEBIBYTES} MiB`);
    }
    return new Blob([await file.arrayBuffer()]);
  };
  const old = answers.name ? null : kept;
  return {
    version: 3,
    id: String(Date.now()),
    answers: old?.answers ?? (await copy(answers)),
    guesses: guesses.name ? await copy(guesses) : old?.guesses,
    allowsUsualGuesses: form.has("usual"),
    reading: {
      answersName: old?.reading.answersName ?? answers.name,
      guessesName: guesses.name || (old?.reading.guessesName ?? ""),
      length: text("length") ? Number(text("length")) : null,
      column: text("column"),
      fold: text("fold"),
      tiles: text("tiles"),
      encoding: text("encoding"),
      keepCapitalized: form.has("capitalized"),
    },
  };
}

/** The settings of the kept list do not go with another file, unless the user has just typed them. */
function clearKeptSettings(event: Event): void {
  const { form } = event.currentTarget as HTMLInputElement;
  form?.querySelectorAll<HTMLInputElement>(".fields .fields input").forEach((input) => {
    if (input.value === input.defaultValue) input.value = "";
  });
}

export function OwnListForm({ route, store, about, refusal, onDone }: Props): JSX.Element {
  const kept = store.own ?? null;
  const settings = kept?.reading;
  const hasSettings =
    settings &&
    [
      settings.length,
      settings.column,
      settings.fold,
      settings.tiles,
      settings.encoding,
      settings.keepCapitalized,
    ].some(Boolean);
  const [trouble, setTrouble] = useState<string | null>(null);
  const [isReading, setReading] = useState(false);
  const read = async (form: HTMLFormElement): Promise<void> => {
    const list = await listOf(new FormData(form), kept);
    await run(setupOf(route, list), { kind: "about" });
    await store.keep(list).catch(() => {
      throw new Error("This browser will not keep the list, so it lasts only until you leave");
    });
    onDone();
  };
  const onSubmit = (event: Event): void => {
    event.preventDefault();
    setTrouble(null);
    setReading(true);
    read(event.currentTarget as HTMLFormElement)
      .catch((error: Error) => setTrouble(error.message))
      .finally(() => setReading(false));
  };
  const message = trouble ?? refusal;
  const keep = (list: OwnList | null): void => void store.keep(list).catch(() => {});
  return (
    <section class="card" aria-label="Your own list">
      <h2>Your own list</h2>
      {kept && about && (
        <p>
          {kept.reading.answersName}: {counted(about.answers, "answer")},{" "}
          {counted(about.guesses, "guess", "guesses")}
        </p>
      )}
      {about?.notes.map((note) => (
        <p class="hint">
          <Sentence text={note} />
        </p>
      ))}
      <div class="buttons">
        {kept && about && <button onClick={onDone}>Back to the game</button>}
        {kept && <button onClick={() => keep(null)}>Remove the list</button>}
        {store.earlier && (
          <button onClick={() => keep(store.earlier)}>
            Bring back {store.earlier.reading.answersName}
          </button>
        )}
      </div>
      <form class="fields" key={kept?.id} onSubmit={onSubmit}>
        <p class="hint">
          Text, CSV, JSON or source code, in any alphabet. It stays on this device.
          {kept && " To change only how the list is read, choose no file."}
        </p>
        <label>
          The answers{" "}
          <input type="file" name="answers" required={!kept} onChange={clearKeptSettings} />
        </label>
        <label>
          Other legal guesses, if any <input type="file" name="guesses" />
        </label>
        <label class="check">
          <input type="checkbox" name="usual" defaultChecked={kept?.allowsUsualGuesses} /> Wordle’s
          guesses are legal too
        </label>
        <details open={message !== null || hasSettings || undefined}>
          <summary>How to read them</summary>
          <div class="fields">
            <label>
              Word length{" "}
              <input
                type="number"
                name="length"
                min="2"
                max="11"
                defaultValue={String(settings?.length ?? "")}
              />
            </label>
            <label>
              Column or list, by name or number{" "}
              <input name="column" defaultValue={settings?.column} {...AS_TYPED} />
            </label>
            <label>
              Spellings to fold into one letter
              <input
                name="fold"
                defaultValue={settings?.fold}
                placeholder="é=e, ё=е"
                {...AS_TYPED}
              />
            </label>
            <label>
              Spellings or signs that take one tile
              <input
                name="tiles"
                defaultValue={settings?.tiles}
                placeholder="ll, ch, '"
                {...AS_TYPED}
              />
            </label>
            <label>
              Encoding{" "}
              <input
                name="encoding"
                defaultValue={settings?.encoding}
                placeholder="koi8-r"
                {...AS_TYPED}
              />
            </label>
            <label class="check">
              <input
                type="checkbox"
                name="capitalized"
                defaultChecked={settings?.keepCapitalized}
              />{" "}
              Keep capitalized words
            </label>
          </div>
        </details>
        <Refusal message={message} />
        <button class="primary" disabled={isReading}>
          {isReading ? "Reading…" : "Use this list"}
        </button>
      </form>
    </section>
  );
}
