/** What is learnt as the maps of one level are read: which of them belong to it, what matched, and what is doubtful. */

import { MOST_MAPS } from "../../level/atlas.js";
import { LevelError } from "../../level/errors.js";
import { pointLabel } from "../../level/phrases.js";
import type { Doubt, FindingCode, Point } from "../../level/types.js";
import { eachOnce } from "./doubts.js";
import type { Mapping, Rule } from "./mapping.js";
import { OtherEnds } from "./other-end.js";
import { References } from "./references.js";
import { describeThing, type Placed, type Scene, type Site, type Thing } from "./scene.js";
import { soundsLikeExit } from "./words.js";

interface Remark {
  readonly code: FindingCode;
  readonly scene: Scene;
  readonly at: Point | undefined;
  readonly isHarmless?: boolean;
  /** `place` is "" where there is none. */
  says(place: string): string;
}

export class Reading {
  /** It grows as warps lead on. */
  readonly scenes: Set<Scene>;
  readonly usedRules = new Set<Rule>();
  /** What no rule of the mapping took. */
  readonly unmatched: Thing[] = [];
  /** How often each kind of thing meant something. */
  readonly matched = new Map<string, number>();
  hasMetGoal = false;
  /** The tile fields that anything has. */
  readonly fields = new Set<string>();
  /** The first thing that sounds like an exit, and yet means nothing. */
  likelyExit: Thing | undefined;
  /** A world has one start, which is that of the first map that has any. */
  startScene: Scene | undefined;
  groupCount = 0;
  coveredCells = 0;
  private readonly remarks: Remark[] = [];
  private readonly references = new Map<Scene | undefined, References>();
  private readonly ends = new Map<Scene, OtherEnds>();

  /** `goalName` picks the exits by their class, their name or the value of a property. */
  constructor(
    readonly site: Site,
    readonly mapping: Mapping,
    readonly goalName: string | undefined,
  ) {
    this.scenes = new Set(site.scenes);
  }

  get isWorld(): boolean {
    return this.scenes.size > 1;
  }

  visit(scene: Scene): void {
    this.scenes.add(scene);
    if (this.scenes.size > MOST_MAPS)
      throw new LevelError("too-large", "The warps lead to more than 10,000 maps. Pick one with --level.");
  }

  referencesFor(scene: Scene): References {
    const { site, mapping, references } = this;
    const key = site.all === undefined ? scene : undefined;
    if (!references.has(key))
      references.set(key, new References(site.all?.().keys() ?? [scene], site.scenes[0], mapping));
    return references.get(key) as References;
  }

  endsIn(scene: Scene): OtherEnds {
    if (!this.ends.has(scene)) this.ends.set(scene, new OtherEnds(scene));
    return this.ends.get(scene) as OtherEnds;
  }

  passOver(thing: Thing): void {
    if (this.likelyExit === undefined && soundsLikeExit(thing)) this.likelyExit = thing;
  }

  tally(thing: Thing, meaning: string, times: number): void {
    const key = `${describeThing(thing)} → ${meaning}`;
    this.matched.set(key, (this.matched.get(key) ?? 0) + times);
  }

  doubtAt(code: FindingCode, scene: Scene, at: Point | undefined, says: Remark["says"]): undefined {
    this.remarks.push({ code, scene, at, says });
  }

  /** A doubt about a whole map that cannot change the verdict, although others of its code can. */
  mention(code: FindingCode, scene: Scene, message: string): void {
    this.remarks.push({ code, scene, at: undefined, says: () => message, isHarmless: true });
  }

  /** `says` gets the thing in words, with its place if it has one. */
  doubt(code: FindingCode, scene: Scene, thing: Thing | undefined, says: (what: string) => string): undefined {
    const what = thing === undefined ? "" : describeThing(thing);
    this.doubtAt(code, scene, (thing as Placed | undefined)?.anchor, (place) =>
      says(place ? `${what} at ${place}` : what),
    );
  }

  /** Only at the end is it known whether places have to name their maps. */
  get doubts(): Doubt[] {
    const doubts = this.remarks.map(({ code, scene, at, says, isHarmless }): Doubt => {
      if (at === undefined)
        return {
          code,
          message: `${this.isWorld ? `In ${scene.key}: ` : ""}${says("")}`,
          ...(isHarmless && { isHarmless }),
        };
      const point = this.isWorld ? { map: scene.key, ...at } : at;
      return { code, message: says(pointLabel(point)), at: point };
    });
    return eachOnce(doubts);
  }
}
