/** The whole level as text. What is typed is a draft: it is kept and shown, and replaces the level only when it is applied. */

import { dump } from "js-yaml";
import type { LevelDocument } from "latchpath";
import type { JSX } from "preact";
import { useMemo, useRef } from "preact/hooks";
import type { Editor } from "../model/editor.js";

function toYaml(document: LevelDocument): string {
  const joinRows = (key: string, value: unknown): unknown =>
    key === "map" && Array.isArray(value) ? `${value.join("\n")}\n` : value;
  const { meta, legend, ...rest } = document;
  const drawn = JSON.parse(JSON.stringify(rest, joinRows));
  return dump({ ...drawn, legend, meta }, { quoteStyle: "double", lineWidth: -1, noRefs: true, skipInvalid: true });
}

/** The line that an error names, and its place in the text. */
function locate(error: string, text: string): { line: string; start: number } | undefined {
  const [, number, column = 1] = /line (\d+)(?:, column (\d+))?/.exec(error) ?? [];
  const lines = text.split("\n");
  // Faults in the map count their lines from the map's own first one.
  const above = /(of|in) the map/.test(error.split(". ")[0])
    ? lines.findIndex((line) => line.startsWith("map:")) + 1
    : 0;
  const row = above + Number(number) - 1;
  if (lines[row] === undefined) return undefined;
  const indent = above === 0 ? 0 : Math.max(0, lines[row].search(/\S/));
  return {
    line: lines[row],
    start: lines.slice(0, row).join("\n").length + Math.min(row, 1) + indent + Number(column) - 1,
  };
}

export function TextPanel({ editor }: { editor: Editor }): JSX.Element {
  const area = useRef<HTMLTextAreaElement>(null);
  const { sheet, draft } = editor;
  const text = useMemo(() => draft?.text ?? toYaml(sheet.document), [sheet, draft]);
  const place = draft?.error === undefined ? undefined : locate(draft.error, text);
  const apply = (): void => editor.draft?.sheet && editor.edit(editor.draft.sheet);
  const goTo = (start: number): void => {
    area.current?.focus();
    area.current?.setSelectionRange(start, start + 1);
  };
  return (
    <>
      <div class="row">
        <button type="button" class="primary" title="Ctrl-Enter" aria-disabled={!draft?.sheet} onClick={apply}>
          Apply
        </button>
        <button type="button" aria-disabled={!draft} onClick={() => draft && editor.type(undefined)}>
          Discard
        </button>
        <span class="soft end">{draft && "A draft, not yet applied"}</span>
      </div>
      <textarea
        ref={area}
        aria-label="The level as text"
        aria-invalid={draft?.error !== undefined}
        wrap="off"
        spellcheck={false}
        value={text}
        onInput={(event) => editor.type(event.currentTarget.value)}
        onKeyDown={(event) => event.key === "Enter" && (event.ctrlKey || event.metaKey) && apply()}
      />
      {draft?.error && (
        <p role="alert" class="bad">
          ✕ {draft.error}
        </p>
      )}
      {place && (
        <button type="button" class="entry" onClick={() => goTo(place.start)}>
          Go to <code>{place.line.slice(0, 40)}</code>
        </button>
      )}
    </>
  );
}
