/** One roll, worked from its commitments to its faces. */

import { refuse } from "../errors.ts";
import { LAST_LINK, hashed } from "../proof/chain.ts";
import * as dice from "../proof/dice.ts";
import type { Entry } from "../proof/entries.ts";
import { checkJoin } from "../proof/filings.ts";
import { type Game, checkRound } from "../proof/game.ts";
import type { PublicKey } from "../proof/keys.ts";
import { listed } from "../text.ts";

export const THE_REFEREE = "the referee";

export interface Derivation {
  name: string;
  roll: Entry<"roll">;
  lock: Entry<"lock">;
  /** `signer` is the player's key that signed the anchor, if any did. */
  secrets: { owner: string; link: string; anchor: string; signer?: PublicKey }[];
  seedText: string;
  seed: string;
  dice: ReturnType<typeof dice.cast>[];
}

export const nameOf = ({ turn, data }: Entry<"roll">) => `${turn}.${data.index}`;

/** Refuses a seed that does not follow. `before` are entries of the log, up to the turn's seed. */
export function deriveSeed(game: Game, before: Entry[], turn: number) {
  const lock = before.findLast((entry) => entry.type === "lock");
  const seeded = before.findLast((entry) => entry.type === "seed");
  if (!lock || !seeded) refuse("it lacks the turn's lock or seed.");
  if (lock.turn !== turn || seeded.turn !== turn || seeded.n !== lock.n + 1 || turn > LAST_LINK) {
    refuse("its lock, seed and roll are not of one turn.");
  }
  const { referee, shares, seed } = seeded.data;
  const counts = (seat: string) => lock.data.orders.has(seat) && game.seats.includes(seat);
  const added = [...shares.keys()].filter((seat) => !counts(seat)).sort();
  if (added.length) refuse(`it has a share for ${listed(added)}, which does not count this turn.`);
  const anchors = new Map<string, { anchor: string; signer?: PublicKey }>();
  anchors.set(THE_REFEREE, { anchor: game.anchor });
  for (const { type, data } of before.filter((entry) => entry.turn < turn)) {
    if (type !== "seat" || !data.anchor) continue;
    const key = checkJoin(game.id, data);
    const signer = data.join && key.line !== game.referee.line ? key : undefined;
    anchors.set(data.seat, { anchor: data.anchor, signer });
  }
  const secrets = [[THE_REFEREE, referee] as const, ...shares].map(([owner, link]) => {
    const fixed = anchors.get(owner);
    if (fixed?.anchor === hashed(link, turn)) return { owner, link, ...fixed };
    return refuse(`the secret of ${owner} is not the one that its anchor fixed.`);
  });
  checkRound(game, lock.data, seeded.data);
  if (seed !== dice.turnSeed(game.id, turn, seeded.data)) {
    refuse("the seed is not the hash of the secrets.");
  }
  return { lock, secrets, seedText: dice.seedText(game.id, turn, seeded.data), seed };
}

/** Refuses a roll that does not follow. `entries` are in the log, and take in what it rests on. */
export function derive(game: Game, entries: Entry[], roll: Entry<"roll">): Derivation {
  const before = entries.filter(({ n }) => n < roll.n);
  const seeded = deriveSeed(game, before, roll.turn);
  const { index, sides, faces } = roll.data;
  if (index < 1 || index >= roll.n - seeded.lock.n) {
    refuse(`entry ${roll.n} cannot be roll ${index} of its turn.`);
  }
  if (!dice.follows(roll.data, seeded.seed)) refuse("the faces are not those that the seed gives.");
  const cast = faces.map((_, die) => dice.cast(seeded.seed, index, die, sides));
  return { ...seeded, name: nameOf(roll), roll, dice: cast };
}
