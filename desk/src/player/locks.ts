/** A beacon protects only a player who held a turn's lock before its round was due. */

import { due } from "../proof/beacon.ts";
import { toTimestamp } from "../proof/encoding.ts";
import type { Entry } from "../proof/entries.ts";
import type { Assurance, Reader } from "./assurance.ts";
import type { Memory } from "./memory.ts";

/** Only this device's clock is remembered. A `Received:` line is text that anyone can type. */
export function timeLock(
  { notes, warnings }: Assurance,
  { record }: Memory,
  { n, turn, type, data }: Entry,
  { now, received }: Reader,
): void {
  if (type !== "lock" || !data.beacon_round) return;
  const [size, when] = [String(n + 1), toTimestamp(due(data.beacon_round))];
  const earliest = (...times: (string | undefined)[]) => times.filter(Boolean).sort()[0] ?? "";
  const held = earliest(record.locksRead.get(size), toTimestamp(now));
  const said = earliest(held, record.locks.get(size), toTimestamp(received ?? now));
  const lock = `this lock, of turn ${turn},`;
  record.locksRead.set(size, held);
  if (held < when) {
    notes.push(`You held ${lock} at ${held}, before its round was due at ${when}.`);
  } else if (said < when) {
    warnings.push(
      `Unchecked: a "Received:" line or an earlier desk says that ${lock} came at ${said}, before ` +
        `its round was due at ${when}. Anyone can type such a line. It counts only if your own ` +
        "mail program saved this file, and shows the same time.",
    );
  } else {
    warnings.push(
      `The desk first saw ${lock} at ${said}, after its round was due at ${when}, so it does not ` +
        "show that the referee locked before knowing the dice. Your mail program shows when it came.",
    );
  }
}
