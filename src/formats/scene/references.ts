/** References between objects, and the items that stand for them. */

import { pointLabel } from "../../level/phrases.js";
import type { Mapping } from "./mapping.js";
import { propertyOf } from "./match.js";
import { Filled } from "./placeholders.js";
import { type Placed, Reference, type Scene } from "./scene.js";
import { statedFor } from "./stated.js";

/** The fields that bring an item. All others want it. */
export const GIVING = ["gives", "toggles", "plate", "sets"];

function* referencesIn(value: unknown): Generator<Reference> {
  if (value instanceof Reference) yield value;
  const parts = value instanceof Filled ? value.entries : Array.isArray(value) ? value : [];
  for (const part of parts) yield* referencesIn(part);
}

export class References {
  private readonly byId = new Map<string, Placed>();
  private readonly scenes = new Map<Placed, Scene>();
  /** The objects whose item something gives, and those whose item something wants. */
  private named: Record<"given" | "wanted", Set<string>> | undefined;

  /** The ids of `scope` are one set. The items of `home` have no map in their names. */
  constructor(
    scope: Iterable<Scene>,
    private readonly home: Scene,
    private readonly mapping: Mapping,
  ) {
    for (const scene of scope) {
      for (const object of scene.objects) {
        this.byId.set(object.id, object);
        this.scenes.set(object, scene);
      }
    }
  }

  withId(id: string): Placed | undefined {
    return this.byId.get(id);
  }

  sceneOf(object: Placed): Scene | undefined {
    return this.scenes.get(object);
  }

  /** The item that stands for an object, such as "Door 18,7". */
  itemFor(object: Placed): string {
    const { classes, name, anchor } = object;
    const scene = this.sceneOf(object) ?? this.home;
    const place = scene === this.home ? `${anchor.x},${anchor.y}` : pointLabel({ ...anchor, map: scene.key });
    return `${classes[0] ?? name ?? "object"} ${place}`;
  }

  /** The objects for which a reference stands, through any relays. `onMissing` hears of each id that is nobody's. */
  follow(reference: Reference, onMissing?: (id: string) => void): Placed[] {
    const targets: Placed[] = [];
    const passed = new Set<Placed>();
    for (const waiting = [reference]; waiting.length > 0; ) {
      const { id } = waiting.pop() as Reference;
      const target = this.byId.get(id);
      if (target === undefined) onMissing?.(id);
      if (target === undefined || passed.has(target)) continue;
      const relay = statedFor(this.mapping, target).rule?.relay;
      if (relay === undefined) targets.push(target);
      else {
        passed.add(target);
        for (const next of [...referencesIn(propertyOf(target, relay))].reverse()) waiting.push(next);
      }
    }
    return targets;
  }

  /** Whether "{self}" stands for anything in a field. A door that nothing opens is no door. */
  isNamed(object: Placed, field: string): boolean {
    this.named ??= this.findNamed();
    const item = this.itemFor(object);
    return this.named.given.has(item) || (GIVING.includes(field) && this.named.wanted.has(item));
  }

  private findNamed(): Record<"given" | "wanted", Set<string>> {
    const named = { given: new Set<string>(), wanted: new Set<string>() };
    for (const object of this.scenes.keys()) {
      for (const [field, value] of Object.entries(statedFor(this.mapping, object).fields)) {
        if (field === "teleport" || field === "meta") continue;
        const items = GIVING.includes(field) ? named.given : named.wanted;
        for (const reference of referencesIn(value))
          for (const target of this.follow(reference)) items.add(this.itemFor(target));
        if (field === "sets" && value instanceof Filled)
          for (const key of value.entries.flatMap(([keys]) => keys)) if (typeof key === "string") items.add(key);
      }
    }
    return named;
  }
}
