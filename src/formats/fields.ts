/** Reads the fields of an editor's file, whose shape cannot be trusted. Numbers may be text, as they are in XML. */
import { LevelError } from "../level/errors.js";
import { show } from "../level/phrases.js";

export class Fields {
  private readonly values: Readonly<Record<string, unknown>>;

  /** `place` names the object in messages. */
  constructor(
    value: unknown,
    readonly place: string,
  ) {
    if (typeof value !== "object" || value === null || Array.isArray(value)) throw damaged(place, "an object", value);
    this.values = value as Record<string, unknown>;
  }

  get(name: string): unknown {
    return (Object.hasOwn(this.values, name) ? this.values[name] : undefined) ?? undefined;
  }

  has(name: string): boolean {
    return this.get(name) !== undefined;
  }

  entries(): [string, unknown][] {
    return Object.entries(this.values);
  }

  text(name: string, usual?: string): string {
    const value = this.get(name) ?? usual;
    if (typeof value === "string" || typeof value === "number") return String(value);
    throw damaged(`"${name}" in ${this.place}`, "text", value);
  }

  number(name: string, usual?: number): number {
    const value = this.get(name) ?? usual;
    const number = typeof value === "string" && value.trim() !== "" ? Number(value) : value;
    if (typeof number === "number" && Math.abs(number) < 2 ** 40) return number;
    throw damaged(`"${name}" in ${this.place}`, "a number", value);
  }

  whole(name: string, least: number, usual?: number): number {
    const number = this.number(name, usual);
    if (Number.isInteger(number) && number >= least) return number;
    throw damaged(
      `"${name}" in ${this.place}`,
      least === -Infinity ? "a whole number" : `a whole number of at least ${least}`,
      number,
    );
  }

  array(name: string): readonly unknown[] {
    const value = this.get(name) ?? [];
    if (Array.isArray(value)) return value;
    throw damaged(`"${name}" in ${this.place}`, "a list", value);
  }

  /** A missing list is empty. */
  list(name: string, each: string): Fields[] {
    return this.array(name).map((entry, index) => new Fields(entry, `${each} ${index + 1} of ${this.place}`));
  }

  /** A missing object is empty. */
  child(name: string): Fields {
    return new Fields(this.get(name) ?? {}, `"${name}" in ${this.place}`);
  }

  /** These fields, and those of `defaults` where they are missing. */
  over(defaults: Fields): Fields {
    return new Fields({ ...defaults.values, ...this.values }, this.place);
  }
}

export function damaged(place: string, wanted: string, found: unknown): LevelError {
  const cause = found === undefined ? "is missing" : `must be ${wanted}, but it is ${show(found)}`;
  return new LevelError("bad-value", `The file is damaged: ${place} ${cause}. Save it again from the editor.`);
}
