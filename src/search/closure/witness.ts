/** Plays choices out move by move, fetching on the way the pickups that closures take for granted. */
import { ILLEGAL } from "../../game/game.js";
import type { PackedState } from "../../game/state.js";
import { Spread } from "../graph/spread.js";
import type { Meter, Work } from "../meter.js";
import { NO_HOOKS, PLAIN } from "../reduction/model.js";
import { SIMPLE } from "./areas.js";
import type { Closure } from "./closure.js";
import { sidestepFrom } from "./levers.js";
import { CYCLIC } from "./roles.js";

/** Where a walk is to end: with a choice, by entering the region of a lock from any side, at a node, or with the win. */
export type Aim = { readonly choice: number } | { readonly lock: number } | { readonly node: number } | "win";

/** A move from a place, which is a cell in a phase. */
interface Departure {
  readonly place: number;
  readonly action: number;
}

export class Witness {
  /** The game so far. */
  actions: number[] = [];
  readonly state: PackedState;
  /** Its nodes are `phase * size + cell`, each linked to the place before it. */
  private readonly spread: Spread;
  private readonly arrivals: Uint8Array;
  private readonly before: PackedState;
  private readonly after: PackedState;
  // What the last look around has found.
  private aimed: Departure | undefined;
  private readonly gains: (Departure & { roles: number })[] = [];
  /** The roles of what the aim lacks, and of what any gate on the way lacks. */
  private lackedByAim = 0;
  private lackedOnTheWay = 0;
  private leastLack = Infinity;

  constructor(
    private readonly closure: Closure,
    private readonly meter: Meter,
  ) {
    const { model } = closure.regions;
    const places = model.grid.board.size * closure.roles.phases;
    this.spread = new Spread(places, true, meter);
    meter.reserve(places);
    this.arrivals = new Uint8Array(places);
    this.state = model.first();
    this.before = model.first();
    this.after = model.first();
  }

  restart(): void {
    this.actions = [];
    this.state.copyFrom(this.closure.regions.model.first());
  }

  /** Takes every pickup of the closure first if `isGreedy`, and else only what is lacking. False if it finds no way. */
  *walk(aim: Aim, isGreedy: boolean): Work<boolean> {
    const { closure, state, gains } = this;
    // While much is known to be lacking, the next pickups are fetched with no new look at the component or the aim.
    let lacking = 0;
    for (let wanted = 0; ; ) {
      if (closure.regions.model.game.isWon(state)) return aim === "win";
      const isHurried = lacking-- > 0;
      if (!isHurried && !closure.regions.isTwoWay) yield* closure.find(state, false);
      if (!isGreedy && typeof aim === "object" && "node" in aim && closure.nodeOf(state) === aim.node) return true;
      yield* this.lookAround(aim, isGreedy ? -1 : isHurried ? wanted : 0);
      if (isHurried && !gains.some(({ roles }) => roles & wanted) && (isGreedy || this.aimed === undefined)) {
        lacking = 0;
        continue;
      }
      if (!isHurried) {
        wanted = isGreedy ? -1 : this.lackedByAim || this.lackedOnTheWay;
        lacking = isGreedy ? Infinity : wanted === 0 ? 0 : this.leastLack - 1;
      }
      const gain = gains.find(({ roles }) => roles & wanted) ?? gains[0];
      const departure = isGreedy ? (gain ?? this.aimed) : (this.aimed ?? gain);
      if (departure === undefined) return false;
      this.play(departure);
      if (departure === this.aimed) return true;
      this.meter.states++;
      if (this.meter.isDue() || this.meter.allowance(1) === 0) yield;
    }
  }

  /** Spreads over the moves that change nothing for good, and notes the aim and the nearest gain of each kind. It stops at a gain of the `sought` roles, or else at the aim. */
  private lookAround(aim: Aim, sought: number): Work<void> {
    const { spread, closure, before, after, state, gains } = this;
    const { regions, roles } = closure;
    const { grid, game, entryIds } = regions.model;
    const { size, settings } = grid.board;
    const isAim = this.testFor(aim);
    let gained = 0;
    let phaseBefore = roles.phaseOf(state);
    this.aimed = undefined;
    this.lackedByAim = 0;
    this.lackedOnTheWay = 0;
    this.leastLack = Infinity;
    gains.length = 0;
    after.copyFrom(before.copyFrom(state));
    spread.clear();
    spread.offer(phaseBefore * size + state.cell, 0, -1);

    const reach = (place: number, action: number, next: number): void => {
      if (spread.costs[next] === Infinity) this.arrivals[next] = action;
      spread.offer(next, spread.costs[place] + 1, place);
    };
    const tryMove = (place: number, cell: number, action: number): void => {
      after.cell = cell;
      const isLegal = game.step(after, action) !== ILLEGAL;
      const { changes } = after;
      const isAimed = isAim(cell, action, phaseBefore, isLegal);
      const isFree = isLegal && (changes & ~(closure.options.eager | CYCLIC)) === 0;
      if (!isLegal && action < settings.moves) this.noteLack(cell + grid.offsets[action], isAimed);
      else if (isLegal && isAimed) this.aimed ??= { place, action };
      const wins = isFree && game.isWon(after);
      const newRoles = changes & ~CYCLIC & ~gained;
      const isSwitchedOff = regions.model.entryAt(after.cell).toggles?.read(after) === 0 && !(changes & CYCLIC);
      if (
        isFree &&
        !wins &&
        newRoles !== 0 &&
        !isSwitchedOff &&
        (regions.isTwoWay || closure.holds(closure.nodeOf(after)))
      ) {
        gains.push({ place, action, roles: newRoles });
        gained |= newRoles;
      }
      if (isFree && !wins) reach(place, action, roles.phaseOf(after) * size + after.cell);
      if (changes !== 0) after.copyFrom(before);
    };
    const isByNode = aim !== "win" && "node" in aim;
    return spread.run((place) => {
      const phase = (place / size) | 0;
      const cell = place - phase * size;
      if (phase !== phaseBefore) {
        roles.setPhase(before, phase);
        after.copyFrom(before);
        phaseBefore = phase;
      }
      const isHooked = regions.model.hooksAt(cell) !== NO_HOOKS;
      for (let action = 0; action < (isHooked ? game.actions.length : settings.moves); action++) {
        if (action < settings.moves && ((grid.out[cell] >> action) & 1) === 0) continue;
        const next = cell + grid.offsets[action];
        const isBare = !isHooked && entryIds[next] === PLAIN && regions.model.hooksAt(next) === NO_HOOKS;
        const isWithin = isBare && !isByNode && regions.areas.numbers[next] === regions.areas.numbers[cell];
        if (isWithin) reach(place, action, phase * size + next);
        else tryMove(place, cell, action);
      }
      return (gained & (sought | this.lackedByAim)) !== 0 || (sought !== -1 && this.aimed !== undefined);
    });
  }

  /** The test is given a move that has just been tried on `after`. */
  private testFor(aim: Aim): (cell: number, action: number, phase: number, isLegal: boolean) => boolean {
    const { closure, after } = this;
    const { regions, edgeCount } = closure;
    const { game, grid } = regions.model;
    if (aim === "win") return (_cell, _action, _phase, isLegal) => isLegal && game.isWon(after);
    if ("node" in aim) {
      const isFree = (): boolean => (after.changes & ~(closure.options.eager | CYCLIC)) === 0;
      return (_cell, _action, _phase, isLegal) => isLegal && isFree() && closure.nodeOf(after) === aim.node;
    }
    const entersRegion = (cell: number, action: number, region: number): boolean => {
      const next = cell + grid.offsets[action];
      const isHooked = regions.model.hooksAt(cell) !== NO_HOOKS || regions.model.hooksAt(next) !== NO_HOOKS;
      const isSimple = !isHooked && regions.model.entryAt(next).jump < 0;
      return isSimple && regions.regionOf(cell) !== region && regions.regionOf(next) === region;
    };
    if ("lock" in aim) return (cell, action) => entersRegion(cell, action, aim.lock);
    const aimedPhase = Math.floor(aim.choice / edgeCount);
    const edge = aim.choice - aimedPhase * edgeCount;
    const source = regions.sources[edge];
    return (cell, action, phase) => {
      if (phase !== aimedPhase) return false;
      if (!(regions.kinds[edge] & SIMPLE)) return cell === source && action === regions.actions[edge];
      // The way to another side may leave the component, and so be a choice itself.
      const isSameSide = regions.isTwoWay || regions.regionOf(cell) === regions.regionOf(source);
      return isSameSide && entersRegion(cell, action, regions.targets[edge]);
    };
  }

  private noteLack(cell: number, isAimed: boolean): void {
    const { model } = this.closure.regions;
    if (!(cell >= 0 && cell < model.entryIds.length)) return;
    const { needs, firstPrice } = model.entryAt(cell);
    for (const { counter, count } of [...needs, ...firstPrice]) {
      if (counter.read(this.before) >= count) continue;
      if (isAimed || needs.length > 0) this.leastLack = Math.min(this.leastLack, count - counter.read(this.before));
      if (isAimed) this.lackedByAim |= counter.role;
      else if (needs.length > 0) this.lackedOnTheWay |= counter.role;
    }
  }

  private play(last: Departure): void {
    const { spread, state, closure } = this;
    const { model } = closure.regions;
    const actions = [last.action];
    for (let place = last.place; spread.links[place] >= 0; place = spread.links[place])
      actions.push(this.arrivals[place]);
    for (const action of actions.reverse()) {
      this.make(action);
      const { toggles } = model.entryAt(state.cell);
      if (toggles === undefined || !(toggles.role & closure.options.eager) || toggles.read(state) === 1) continue;
      const aside = sidestepFrom(model, state.cell);
      this.make(aside);
      this.make(aside ^ 1);
    }
  }

  private make(action: number): void {
    const { game } = this.closure.regions.model;
    if (game.isWon(this.state)) return;
    this.meter.reserve(8);
    this.actions.push(action);
    if (game.step(this.state, action) === ILLEGAL) throw new Error("A witness made an illegal move.");
  }
}
