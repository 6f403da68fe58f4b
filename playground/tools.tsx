/** The brushes, and what each paints. */
import type { Direction, Point, TileSpec } from "latchpath";
import { OUTLINES } from "latchpath/render";
import type { JSX } from "preact";
import type { Drawing, Theme } from "./drawing.js";

export interface Tool {
  name: string;
  item: string;
  number: number;
  direction: Direction;
  custom: string;
  /** The target of the next teleporter. */
  target?: Point;
}

export const FIRST_TOOL: Tool = {
  name: "Wall",
  item: "a",
  number: 2,
  direction: "right",
  custom: '{"spends": "key", "group": "gate"}',
};

type Option = "item" | "number" | "direction" | "custom";

const BRUSHES: Record<string, [paint: (tool: Tool) => TileSpec, option?: Option]> = {
  Pan: [() => ({})],
  Floor: [() => ({})],
  Wall: [() => ({ wall: true })],
  Bedrock: [() => ({ wall: true, unbreakable: true })],
  Start: [() => ({ start: true })],
  Exit: [() => ({ exit: true })],
  Key: [({ item }) => ({ gives: item }), "item"],
  Door: [({ item }) => ({ needs: item }), "item"],
  "Small key": [() => ({ gives: "key" })],
  Lock: [() => ({ spends: "key" })],
  Bomb: [() => ({ gives: "bomb" })],
  Rubble: [() => ({ spends: "bomb" })],
  Checkpoint: [({ number }) => ({ checkpoint: number }), "number"],
  Cost: [({ number }) => ({ cost: number }), "number"],
  Toll: [({ item }) => ({ toll: item }), "item"],
  Switch: [({ item }) => ({ toggles: item }), "item"],
  Ban: [({ item }) => ({ forbids: item }), "item"],
  "One-way": [({ direction }) => ({ enter: direction, leave: direction }), "direction"],
  Teleporter: [({ target = { x: 0, y: 0 } }) => ({ teleport: target })],
  "Any tile": [({ custom }) => JSON.parse(custom), "custom"],
};

export const tileOf = (tool: Tool): TileSpec => BRUSHES[tool.name][0](tool);

interface Props {
  tool: Tool;
  drawing: Drawing;
  theme: Theme;
  onChange(tool: Tool): void;
}

function Swatch({ name, tool, drawing, theme }: Props & { name: string }): JSX.Element {
  const tile = name === "Any tile" ? {} : tileOf({ ...tool, name });
  const [mark] = drawing.marksOf(tile);
  return (
    <svg width="20" height="20" aria-hidden="true">
      <path
        d={OUTLINES[mark?.shape ?? "door"]}
        fill={mark?.color ?? drawing.colorOf(tile, theme)}
        stroke={mark ? "none" : "#8888"}
      />
      <text
        x="10"
        y={mark?.shape === "lock" ? 16 : 14}
        font-size="11"
        font-weight="700"
        text-anchor="middle"
        fill={mark ? "#fff" : "currentColor"}
      >
        {mark?.label ?? { Pan: "↔", "Any tile": "{}" }[name] ?? tile.cost}
      </text>
    </svg>
  );
}

export function Tools(props: Props): JSX.Element {
  const { tool, onChange } = props;
  const [, option] = BRUSHES[tool.name];
  const set = (value: string): void =>
    onChange({ ...tool, [option as Option]: option === "number" ? Number(value) : value || "a" });
  const field =
    option === "direction" ? (
      <label class="field">
        Direction
        <select value={tool.direction} onChange={(event) => set(event.currentTarget.value)}>
          {["up", "down", "left", "right", "up-left", "up-right", "down-left", "down-right"].map((way) => (
            <option key={way}>{way}</option>
          ))}
        </select>
      </label>
    ) : (
      option && (
        <label class="field">
          {{ item: "Item", number: "Number", custom: "Tile as JSON" }[option]}
          <input
            inputMode={option === "number" ? "decimal" : "text"}
            value={tool[option]}
            onChange={(event) => set(event.currentTarget.value)}
          />
        </label>
      )
    );
  return (
    <nav class="tools card" aria-label="Brushes">
      {Object.keys(BRUSHES).flatMap((name) => [
        <button
          key={name}
          type="button"
          class="brush"
          aria-pressed={name === tool.name}
          onClick={() => onChange({ ...tool, name, target: undefined })}
        >
          <Swatch {...props} name={name} />
          {name}
        </button>,
        name === tool.name && field,
      ])}
    </nav>
  );
}
