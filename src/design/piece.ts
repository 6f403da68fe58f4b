/** A tile as an editor of levels sees it. */

import type { Items, TileSpec } from "../index.js";
import { namesIn, readItems } from "../level/items.js";

const LOCK_FIELDS = ["needs", "needsAny", "spends"];

export const itemsIn = (items: Items | undefined): string[] => namesIn(readItems(items, ""));

function saysNothing(field: string, value: unknown): boolean {
  if (field === "meta" || value === false || (field === "cost" && value === 1)) return true;
  const isItems = field === "gives" || field === "toll" || field === "forbids" || LOCK_FIELDS.includes(field);
  return isItems && field !== "needsAny" && itemsIn(value as Items).length === 0;
}

export class Piece {
  /** The fields that have an effect. */
  readonly fields: readonly string[];
  /** The same for pieces that act alike. */
  readonly key: string;
  readonly isBare: boolean;
  readonly isLock: boolean;
  /** It stays shut, unless the walker has breaks. */
  readonly isWall: boolean;

  constructor(readonly spec: TileSpec) {
    const entries = Object.entries(spec).filter(([field, value]) => !saysNothing(field, value));
    this.fields = entries.map(([field]) => field).sort();
    this.key = JSON.stringify(this.fields.map((field) => [field, spec[field as keyof TileSpec]]));
    this.isBare = entries.length === 0;
    this.isLock = this.has(...LOCK_FIELDS);
    this.isWall = this.has("wall") && !this.has("cycle");
  }

  /** Itself, and all that `cycle` and `becomes` make of it. */
  get forms(): TileSpec[] {
    const forms: TileSpec[] = [this.spec, ...(this.spec.cycle ?? [])];
    for (let form = this.spec.becomes; form !== undefined; form = form.becomes) forms.push(form);
    return forms;
  }

  /** This piece in the place of another, whose `meta` is the designer's and stays. */
  over({ spec: { meta } }: Piece): Piece {
    return meta === undefined ? this : new Piece({ ...this.spec, meta });
  }

  has(...fields: string[]): boolean {
    return this.fields.some((field) => fields.includes(field));
  }

  hasOnly(fields: readonly string[]): boolean {
    return this.fields.every((field) => fields.includes(field));
  }

  /** A piece with those of its fields that pass a test. */
  filter(test: (field: string) => boolean): Piece {
    return new Piece(Object.fromEntries(Object.entries(this.spec).filter(([field]) => test(field))));
  }
}

export const FLOOR: Piece = new Piece({});
export const WALL: Piece = new Piece({ wall: true });
