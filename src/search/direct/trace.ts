/** A state that holds no values. It answers each first read from an assumption, and notes what is written. */
import { type CellSet, Counter, type PackedState, type Shift, type Trace } from "../../game/state.js";

/** A counter, or one cell of a set. */
export class Variable {
  /** The values that it may have, as they were found. The first is that of the first state. */
  readonly values: number[];
  /** The run in which its value before the move is `assumed`. */
  run = -1;
  assumed = 0;

  constructor(
    readonly id: number,
    private readonly owner: Counter | CellSet,
    /** -1 for a counter. */
    readonly cell: number,
    first: PackedState,
  ) {
    this.values = [this.valueIn(first)];
  }

  get most(): number {
    return this.owner instanceof Counter ? this.owner.most : 1;
  }

  valueIn(state: PackedState): number {
    return this.owner instanceof Counter ? this.owner.read(state) : +this.owner.has(state, this.cell);
  }

  after(value: number, shifts: readonly Shift[]): number {
    return shifts.reduce((count: number, shift) => (this.owner as Counter).after(count, shift), value);
  }
}

/** A new value, or the shifts of a value that was never read. */
export type Change = number | readonly Shift[];

/** What one run of a move has assumed of the state before it. */
export class Assumptions {
  readonly variables: Variable[] = [];
  /** The variables that this run has read with no assumption, in order. Each was taken to have its first value. */
  readonly guessed: Variable[] = [];
  private readonly byOwner = new Map<Counter | CellSet, Map<number, Variable>>();
  private run = 0;

  constructor(private readonly first: PackedState) {}

  clear(): void {
    this.run++;
    this.guessed.length = 0;
  }

  variableOf(owner: Counter | CellSet, cell: number): Variable {
    const known = this.byOwner.get(owner)?.get(cell);
    if (known !== undefined) return known;
    const variable = new Variable(this.variables.length, owner, cell, this.first);
    this.variables.push(variable);
    this.byOwner.set(owner, (this.byOwner.get(owner) ?? new Map()).set(cell, variable));
    return variable;
  }

  assume(variable: Variable, value: number): void {
    variable.run = this.run;
    variable.assumed = value;
  }

  isAssumed(variable: Variable): boolean {
    return variable.run === this.run;
  }

  valueOf(variable: Variable): number {
    if (this.isAssumed(variable)) return variable.assumed;
    this.assume(variable, variable.values[0]);
    this.guessed.push(variable);
    return variable.assumed;
  }
}

export class MoveTrace implements Trace {
  constructor(
    private readonly assumptions: Assumptions,
    readonly changes = new Map<Variable, Change>(),
  ) {}

  valueOf(variable: Variable): number {
    const change = this.changes.size === 0 ? undefined : this.changes.get(variable);
    if (typeof change === "number") return change;
    const before = this.assumptions.valueOf(variable);
    return change === undefined ? before : variable.after(before, change);
  }

  read(owner: Counter | CellSet, cell: number): number {
    return this.valueOf(this.assumptions.variableOf(owner, cell));
  }

  write(owner: Counter | CellSet, cell: number, value: number): void {
    this.changes.set(this.assumptions.variableOf(owner, cell), value);
  }

  shift(counter: Counter, shift: Shift): void {
    const variable = this.assumptions.variableOf(counter, -1);
    const change = this.changes.get(variable) ?? [];
    this.changes.set(variable, typeof change === "number" ? counter.after(change, shift) : [...change, shift]);
  }

  clone(): MoveTrace {
    return new MoveTrace(this.assumptions, new Map(this.changes));
  }

  equals(other: Trace): boolean {
    const that = other as MoveTrace;
    const isSame = (variable: Variable): boolean =>
      this.changes.get(variable) === that.changes.get(variable) || this.valueOf(variable) === that.valueOf(variable);
    return [...this.changes.keys(), ...that.changes.keys()].every(isSame);
  }
}
