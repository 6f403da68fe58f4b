import type { State } from "latchpath";
import type { JSX } from "preact";

export function listCarried({ inventory, broken, checkpoints }: State): string[] {
  return [
    ...Object.entries(inventory).map(([item, count]) => (count === 1 ? item : `${item} × ${count}`)),
    ...(broken.length > 0 ? [`broke ${broken.map(({ x, y }) => `(${x},${y})`).join(" ")}`] : []),
    ...(checkpoints > 0 ? [`checkpoints: ${checkpoints}`] : []),
  ];
}

export function Inventory({ state }: { state: State }): JSX.Element {
  const carried = listCarried(state);
  return (
    <section aria-label="Carrying">
      <h2>Carrying</h2>
      <div class="row">
        {carried.length === 0 ? (
          <span class="soft">nothing</span>
        ) : (
          carried.map((text) => (
            <span key={text} class="chip">
              {text}
            </span>
          ))
        )}
      </div>
    </section>
  );
}
