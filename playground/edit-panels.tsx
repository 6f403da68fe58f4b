/** The level's rules as a form, and the whole level as text. */
import type { Corners, LevelDocument } from "latchpath";
import { parseLevel } from "latchpath/formats";
import type { JSX } from "preact";
import { useMemo, useRef, useState } from "preact/hooks";
import { stringify } from "yaml";
import { type Settings, Sheet } from "./sheet.js";

interface Props {
  sheet: Sheet;
  document: LevelDocument;
  onEdit(sheet: Sheet): void;
}

const MOST_SIDE = 2000;

export function RulesPanel({ sheet, onEdit }: Props): JSX.Element {
  const { settings, width, height } = sheet;
  const set = (change: Settings): void => onEdit(sheet.copy({ ...settings, ...change }));
  const number = (
    label: string,
    value: number,
    least: number,
    most: number,
    step: string,
    apply: (value: number) => void,
  ): JSX.Element => (
    <label class="field">
      {label}
      <input
        type="number"
        required
        {...{ value, step }}
        min={least}
        max={most}
        onChange={({ currentTarget: input }) => input.reportValidity() && apply(input.valueAsNumber)}
      />
    </label>
  );
  const choice = (
    label: string,
    value: string,
    options: Record<string, string>,
    apply: (value: string) => void,
  ): JSX.Element => (
    <label class="field">
      {label}
      <select value={value} onChange={(event) => apply(event.currentTarget.value)}>
        {Object.entries(options).map(([key, words]) => (
          <option key={key} value={key}>
            {words}
          </option>
        ))}
      </select>
    </label>
  );
  const { inventory = [], collect } = settings;
  const held =
    typeof inventory === "string" || Array.isArray(inventory)
      ? [inventory].flat()
      : Object.entries(inventory).map(([item, count]) => `${item}:${count}`);
  const hold = (text: string): void => {
    const counts = new Map<string, number>();
    for (const [, item, count = 1] of text.matchAll(/([^,\s][^,]*?)(?::\s*(\d+))?\s*(?:,|$)/g))
      counts.set(item, (counts.get(item) ?? 0) + Number(count));
    set({ inventory: Object.fromEntries(counts) });
  };
  return (
    <>
      <label class="field">
        Name
        <input value={settings.name ?? ""} onChange={(event) => set({ name: event.currentTarget.value })} />
      </label>
      {number("Width", width, 1, MOST_SIDE, "1", (value) => onEdit(sheet.copy(settings, value, height)))}
      {number("Height", height, 1, MOST_SIDE, "1", (value) => onEdit(sheet.copy(settings, width, value)))}
      {number("Walls that may be broken", settings.breaks ?? 0, 0, 1e6, "1", (breaks) => set({ breaks }))}
      {choice("Moves", String(settings.moves ?? 4), { 4: "4 directions", 8: "8 directions" }, (value) =>
        set({ moves: Number(value) as 4 | 8 }),
      )}
      {settings.moves === 8 &&
        number("Cost of a diagonal", settings.diagonal ?? Math.SQRT2, 1, 2, "any", (diagonal) => set({ diagonal }))}
      {settings.moves === 8 &&
        choice(
          "Cutting corners",
          settings.corners ?? "never",
          { never: "Never", one: "Past one obstacle", always: "Always" },
          (value) => set({ corners: value as Corners }),
        )}
      {choice(
        "Pickups",
        Array.isArray(collect) ? "list" : String(collect ?? ""),
        {
          "": "Optional, if there is another goal",
          all: "All must be collected",
          ...(Array.isArray(collect) && { list: "As listed in the text" }),
        },
        (value) => set({ collect: value === "all" ? value : undefined }),
      )}
      <label class="field">
        Held at the start, as in key:2, lamp
        <input value={held.join(", ")} onChange={(event) => hold(event.currentTarget.value)} />
      </label>
    </>
  );
}

export function TextPanel({ sheet, document, onEdit }: Props): JSX.Element {
  const area = useRef<HTMLTextAreaElement>(null);
  // What was typed stays as it is until the picture changes.
  const [typed, setTyped] = useState<{ sheet: Sheet; text: string; error?: string }>();
  const written = useMemo(
    () =>
      stringify(
        { ...document, map: `${(document.map as string[]).join("\n")}\n` },
        { lineWidth: 0, blockQuote: "literal", aliasDuplicateObjects: false },
      ),
    [document],
  );
  const { text, error } = typed?.sheet === sheet ? typed : { text: written, error: undefined };
  const type = (text: string): void => {
    try {
      const next = Sheet.from(parseLevel(text));
      setTyped({ sheet: next, text });
      onEdit(next);
    } catch (fault) {
      setTyped({ sheet, text, error: (fault as Error).message });
    }
  };
  const [, line, column = 1] = /line (\d+)(?:, column (\d+))?/.exec(error ?? "") ?? [];
  // Faults in the map count their lines from the map's own first one.
  const lines = text.split("\n");
  const row =
    Number(line) -
    1 +
    (/of the map|in the map/.test(error?.split(". ")[0] ?? "")
      ? lines.findIndex((one) => one.startsWith("map:")) + 1
      : 0);
  const indent = row === Number(line) - 1 ? 0 : Math.max(0, lines[row]?.search(/\S/) ?? 0);
  const show = (): void => {
    const start = lines.slice(0, row).join("\n").length + Math.min(row, 1) + indent + Number(column) - 1;
    area.current?.focus();
    area.current?.setSelectionRange(start, start + 1);
  };
  return (
    <>
      <textarea
        ref={area}
        aria-label="The level as text"
        aria-invalid={error !== undefined}
        rows={20}
        wrap="off"
        spellcheck={false}
        value={text}
        onInput={(event) => type(event.currentTarget.value)}
      />
      {error && (
        <p role="alert" class="bad">
          ✕ {error}
        </p>
      )}
      {error && lines[row] !== undefined && (
        <button type="button" class="entry" onClick={show}>
          Go to <code>{lines[row].slice(0, 40)}</code>
        </button>
      )}
    </>
  );
}
