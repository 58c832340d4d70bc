/** The phases of a game, and which entries each may hold. */

import { refuse } from "../errors.ts";
import type { Type } from "./entries.ts";

const PHASES = {
  recruiting: { when: "before the first turn", holds: ["seat", "draw", "turn"] },
  open: {
    when: "while the turn is open",
    holds: ["seat", "orders", "extension", "ruling", "rollback", "lock", "end"],
  },
  locked: { when: "between the lock and the seed", holds: ["seed", "ruling"] },
  resolving: {
    when: "among the turn's results",
    holds: ["roll", "event", "seal", "opening", "turn", "ruling", "end"],
  },
  "rolled back": { when: "straight after a rollback", holds: ["turn"] },
  "ruled over": { when: "after the ruling that ends the game", holds: ["end"] },
  over: { when: "after the end", holds: [] },
} satisfies Record<string, { when: string; holds: Type[] }>;

export type Phase = keyof typeof PHASES;

export function checkPlace(type: Type, phase: Phase): void {
  if (!PHASES[phase].holds.some((allowed) => allowed === type)) outOfPlace(type, phase);
}

export function outOfPlace(type: Type, phase: Phase): never {
  return refuse(`a "${type}" entry cannot come ${PHASES[phase].when}.`);
}
