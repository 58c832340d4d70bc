/** Holding a log that has passed its audit to the player's key, and to what the desk remembers. */

import type { Passed } from "../audit/auditor.ts";
import type { Export } from "../audit/export.ts";
import type { Failure } from "../audit/verdict.ts";
import { Contradiction } from "../claims/claim.ts";
import { examine } from "../claims/examining.ts";
import { hold } from "../claims/log.ts";
import { attempt } from "../errors.ts";
import { Memory } from "../player/memory.ts";
import { votesTakenBack } from "../player/ownership.ts";
import { verifyDocument } from "../proof/documents.ts";
import { PublicKey } from "../proof/keys.ts";
import { listed } from "../text.ts";
import { disputed } from "./papers.ts";

const MOST_NAMED = 10;

/** Adds to the verdict what the player should know, or returns how the log wrongs them. */
export function holdOwnPart(
  verdict: Passed,
  files: Export,
  loaded?: PublicKey,
): Failure | undefined {
  const { game, outline, gravest, notices, over } = verdict;
  const memory = new Memory(game.id);
  const { withdrawals, caught, seats } = memory.record;
  const seen = memory.checkpoints.at(-1)?.size ?? 0;
  if (over && seen > files.log.length) {
    return { reason: `this log ends the game, and you have seen one of ${seen} entries.` };
  }
  for (const answer of [...withdrawals.values()].map(verifyDocument)) {
    const found = attempt(() => hold(examine(answer), outline));
    if (found instanceof Contradiction)
      return { reason: found.message, proof: disputed(answer, found, files) };
  }
  const used = new Set([...seats.values()].flatMap(({ key }) => key ?? []));
  const keys = used.size || !loaded ? [...used].map(PublicKey.parse) : [loaded];
  for (const key of keys) {
    const wrong = holdSeats(verdict, memory, key);
    if (wrong) return wrong;
  }
  const doubts = votesTakenBack(memory, outline);
  gravest.push(...doubts, ...(caught ? [`This desk has found that ${caught}`] : []));
  const lost = neverLogged(memory, verdict).slice(-MOST_NAMED);
  if (lost.length) {
    notices.push(
      `You signed ${listed(lost)}, which this log does not hold. With no receipt, nothing shows that you sent it.`,
    );
  }
  return undefined;
}

function holdSeats(verdict: Passed, { record }: Memory, key: PublicKey): Failure | undefined {
  const { holders, gravest, notices, checks } = verdict;
  const now = new Map(holders.map((held) => [held.seat, held]));
  const ever = new Set(
    holders.filter((held) => held.key === key.fingerprint).map(({ seat }) => seat),
  );
  const wanted = [...record.seats].filter(([, own]) => own.key === key.line);
  const held = [...ever].filter((seat) => now.get(seat)?.key === key.fingerprint);
  for (const seat of [...ever].filter((seat) => !held.includes(seat))) {
    gravest.push(`The seat ${seat} is NO LONGER your key's, from entry ${now.get(seat)?.entry}.`);
  }
  if (held.length) {
    checks.unshift({
      name: "Your seat",
      question: "",
      proved: true,
      words: `Your key holds ${listed(held)}.`,
    });
  }
  if (ever.size) return undefined;
  const seats = listed(
    wanted.map(([seat]) => seat),
    "or",
  );
  if (wanted.some(([, { revisions }]) => revisions.size)) {
    return {
      reason: `the seat ${seats} is not this key's, and never was, though you signed orders for it. Yours is ${key.fingerprint}.`,
    };
  }
  if (wanted.length && wanted.every(([seat]) => now.has(seat))) {
    gravest.push(`You asked for the seat ${seats}, and it is NOT your key's: another holds it.`);
  } else {
    notices.push("Your key has no seat in this game.");
  }
  return undefined;
}

/** Revisions that were signed here, in turns that the log has closed, and that it lacks. */
function neverLogged({ record }: Memory, { outline, over }: Passed): string[] {
  const open = over ? Infinity : (outline.at(-1)?.turn ?? 0);
  const filings = outline.filter((entry) => entry.type === "orders");
  const logged = new Set(filings.map(({ turn, data }) => [data.seat, turn, data.revision].join()));
  return [...record.seats].flatMap(([seat, { revisions }]) =>
    [...revisions]
      .filter(
        ([turn, revision]) => Number(turn) < open && !logged.has([seat, turn, revision].join()),
      )
      .map(([turn, revision]) => `revision ${revision} for turn ${turn}`),
  );
}
