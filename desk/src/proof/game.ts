/** A game as entry 0 fixes it. */

import { refuse } from "../errors.ts";
import * as beacon from "./beacon.ts";
import { fromTimestamp, toHex, utf8 } from "./encoding.ts";
import { type Data, FORMAT, parseEntry } from "./entries.ts";
import { PublicKey } from "./keys.ts";
import { leafHash } from "./tree.ts";

export const INVITATION = "PBEM INVITATION";

export interface Game extends Omit<Data<"game">, "referee"> {
  id: string;
  referee: PublicKey;
}

export const idOf = (first: string) => toHex(leafHash(utf8(first)));

export function readGame(line: string): Game {
  const { n, turn, type, data } = parseEntry(line);
  if (type !== "game" || n || turn) {
    refuse('a log must begin with its "game" entry, number 0 of turn 0.');
  }
  if (data.format !== FORMAT) {
    refuse(`it is in format ${data.format}, and this desk reads ${FORMAT}. Get a newer desk.`);
  }
  if (data.beacon && data.beacon.chain !== beacon.CHAIN) {
    refuse("its beacon is not drand's quicknet, the only one that the desk can check.");
  }
  return { ...data, id: idOf(line), referee: PublicKey.parse(data.referee) };
}

/** A beacon game's lock names one round, and its seed has that round's signature. */
export function checkRound(game: Game, lock: Data<"lock">, seed?: Data<"seed">): void {
  const round = game.beacon && beacon.roundFor(fromTimestamp(lock.at), game.beacon.margin);
  if (lock.beacon_round !== round) refuse(`the lock's beacon round should be ${round}.`);
  if (seed && (round === null) !== (seed.beacon === null)) {
    refuse("a seed has the beacon's signature in a beacon game, and only there.");
  }
  if (seed && round) beacon.verify(round, seed.beacon ?? "");
}
