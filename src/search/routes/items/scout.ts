/** Looks for any winning route, with no bounds to wait for: it gains as much and spends as little as it can, nearest first. */
import { Frontier, type Setting } from "./frontier.js";
import { SCORE } from "./labels.js";

/** A gain outweighs a payment, so that a lock with one pickup behind it is not held against the route. */
const GAIN = 2;
const PAYMENT = 1;

export class Scout extends Frontier {
  /** More than any walk costs. */
  private readonly unit: number;
  private score = 0;

  constructor(setting: Setting) {
    super(setting, false);
    const { board, prices } = setting.model.grid;
    this.unit = 2 * board.size * prices.most;
  }

  protected admit(): boolean {
    return true;
  }

  protected keyOf(_cell: number, entered: number, cost: number, hasChanged: boolean): number {
    const { model, now, next } = this;
    this.score = this.labels.get(this.current, SCORE);
    if (hasChanged) {
      const { stage } = model.parts;
      const entry = model.entryAt(entered);
      const isPickup = (entry.collected !== undefined || entry.gives.length > 0) && entry.isPending(now);
      if (isPickup || stage.read(next) > stage.read(now)) this.score += GAIN;
      else if (entry.firstPrice.length > 0) this.score -= PAYMENT;
    }
    return model.game.isWon(next) ? -Number.MAX_VALUE : cost - this.score * this.unit;
  }

  protected note(label: number): void {
    this.labels.set(label, SCORE, this.score);
  }
}
