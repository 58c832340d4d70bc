/** What the public log alone can show of a table game. */

import * as v from "valibot";

import { refuse } from "../errors.ts";
import { canonical } from "../proof/encoding.ts";
import type { Data } from "../proof/entries.ts";
import type { Game } from "../proof/game.ts";
import { Counter, type Of, Text, Texts, Whole, shaped } from "../proof/shapes.ts";
import { Throw } from "./citations.ts";
import type { Status, Watcher } from "./contract.ts";

const OrZero = v.optional(Whole, 0);
// `keep` is the highest so many, or below zero the lowest. `hit` counts the dice that reach it,
// or below zero those that do not pass it.
const Dice = v.object({ count: Whole, sides: Whole, modifier: OrZero, keep: OrZero, hit: OrZero });
const Rolled = v.object({
  dice: Dice,
  words: Text,
  purpose: Text,
  throw: v.nullable(Throw),
  result: v.nullable(Whole),
});
const Picked = v.object({ items: Texts, chosen: Texts, throws: v.array(Throw) });
const Opened = v.object({ of: Counter, name: Text, words: Text });

function inWords({ count, sides, modifier, keep, hit }: Of<typeof Dice>): string {
  return (
    `${count}d${sides}${modifier > 0 ? "+" : ""}${modifier || ""}` +
    (keep ? ` keep ${keep > 0 ? "highest" : "lowest"} ${Math.abs(keep)}` : "") +
    (hit ? ` hits ${Math.abs(hit)}${hit > 0 ? "+" : "-"}` : "")
  );
}

/** The total plus the modifier; or the hits, with the modifier on each die. */
function resultOf({ modifier, keep, hit }: Of<typeof Dice>, faces: number[]): number {
  const sorted = [...faces].sort((a, b) => (keep > 0 ? b - a : a - b));
  const kept = keep ? sorted.slice(0, Math.abs(keep)) : sorted;
  if (!hit) return kept.reduce((sum, face) => sum + face, modifier);
  return kept.filter((face) => (hit > 0 ? face + modifier >= hit : face + modifier <= -hit)).length;
}

const NOTATION =
  /^\S+ rolls (\d+)d(\d+)([+-]\d+)?(?: keep (highest|lowest) (\d+))?(?: hits (\d+)([+-]))? for /;

/** A roll's purpose names its dice, as `inWords` writes them. */
export function resultInWords({ purpose, sides, faces }: Data<"roll">): string | undefined {
  const [, count, of, modifier = 0, end, keep = 0, hit = 0, way] = NOTATION.exec(purpose) ?? [];
  if (Number(count) !== faces.length || Number(of) !== sides) return undefined;
  const dice = {
    count: faces.length,
    sides,
    modifier: Number(modifier),
    keep: end === "lowest" ? -keep : Number(keep),
    hit: way === "-" ? -hit : Number(hit),
  };
  return `The result is ${resultOf(dice, faces)}${hit ? " hits" : ""}.`;
}

export class TableWatcher implements Watcher {
  private journal: number;
  private readonly lastEntry: number;
  private readonly rolls = new Map<string, Data<"roll">>();
  private readonly opened = new Map<string, unknown>();

  constructor(game: Game) {
    this.journal = shaped(game.public_position?.journal, OrZero);
    this.lastEntry = shaped(game.options.last_entry, OrZero);
  }

  status(): Status {
    const closed = 0 < this.lastEntry && this.lastEntry <= this.journal;
    return {
      due: [],
      result: closed ? { ending: "closing the table", winners: [] } : null,
      out: [],
    };
  }

  findings(): string[] {
    return ["The journal has no gaps, and its results, picks and opened secrets are right."];
  }

  roll(name: string, roll: Data<"roll">): void {
    this.rolls.set(name, roll);
  }

  event(event: Data<"event">): void {
    if (event.number !== ++this.journal) {
      refuse(`it is not entry ${this.journal} of the journal, which is due.`);
    }
    if (!this.isRight(event)) {
      refuse(`entry ${this.journal} of the journal is not what was rolled or sealed.`);
    }
  }

  private isRight(event: Data<"event">): boolean {
    if (event.kind === "rolled") {
      const { dice, words, purpose, throw: thrown, result } = shaped(event, Rolled);
      if (!thrown) return true;
      const roll = this.rolls.get(thrown.roll);
      const sameDice = dice.count === roll?.faces.length && dice.sides === roll.sides;
      const said = words === inWords(dice) && roll?.purpose.endsWith(` for ${purpose}`);
      return Boolean(sameDice && said) && result === resultOf(dice, thrown.faces);
    }
    if (event.kind === "picked") {
      const { items: left, chosen, throws } = shaped(event, Picked);
      const right = ({ roll, faces: [face = 0] }: Of<typeof Throw>, at: number) =>
        this.rolls.get(roll)?.sides === left.length && left.splice(face - 1, 1)[0] === chosen[at];
      return chosen.length === throws.length && throws.every(right);
    }
    if (event.kind === "opened") {
      const { of, name, words } = shaped(event, Opened);
      const sealed = this.opened.get(`entry-${of}`) ?? null;
      return this.opened.delete(`entry-${of}`) && canonical(sealed) === canonical({ name, words });
    }
    return true;
  }

  seal(label: string): void {
    if (label !== `entry-${this.journal}`)
      refuse("no entry of the journal accounts for this seal.");
  }

  opening(label: string, value: unknown, toAll: boolean): void {
    if (toAll) this.opened.set(label, value);
  }
}
