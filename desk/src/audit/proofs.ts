/** Proofs that stand alone: of a roll, of a filing, of a secret, and of two histories. */

import { Refused, attempt, refuse } from "../errors.ts";
import { isMention } from "../proof/armour.ts";
import { due } from "../proof/beacon.ts";
import { Checkpoint } from "../proof/checkpoint.ts";
import { canonical, equal, fromHex, fromTimestamp, toTimestamp } from "../proof/encoding.ts";
import type { Entry } from "../proof/entries.ts";
import { type Proof, proofBlocks, readProof, verifyExcerpt } from "../proof/excerpts.ts";
import { checkFiling } from "../proof/filings.ts";
import type { Game } from "../proof/game.ts";
import type { PublicKey } from "../proof/keys.ts";
import { type Opening, isTrue } from "../proof/seals.ts";
import { fromRecord } from "../proof/signed.ts";
import { extendsTree } from "../proof/tree.ts";
import { figure, listed, plural, quoted } from "../text.ts";
import { RULESETS } from "../watchers/rulesets.ts";
import { type Derivation, THE_REFEREE, derive } from "./derivation.ts";
import { checkSummary, holdsSummary } from "./summaries.ts";
import type { Failure } from "./verdict.ts";

const MOST_PROOFS = 100;
const TIMES = "its time, and that the game has no other history";
const BLOCKLESS = "a proof's summary stands here without its block. Copy all of it.";

/** What a proof shows, worked out from the proof and not from the words around it. */
interface Shown {
  headline: string;
  shown: string[];
  notShown?: string;
  quoted?: string;
  derivation?: Derivation;
  /** What a roll comes to, where that is more than its faces. */
  result?: string;
  /** Why the referee could have made it up alone. */
  doubts?: string[];
  unchecked?: string[];
  /** By seat, the key that signed for it. */
  signers?: Map<string, PublicKey>;
}
export type Claim = Shown & { game: Game };
export type Finding = Claim & { unchecked: string[] };

/** Each proof in a text, under the words before it: it holds, it fails, or it cannot be read. */
export function weighAll(text: string): (Finding | Failure | Refused)[] {
  const found = proofBlocks(text).filter((block, at, all) => !(all[at + 1] && isMention(block)));
  if (found.length > MOST_PROOFS) return [new Refused(`give up to ${MOST_PROOFS} proofs at once.`)];
  const after = text.slice(found.at(-1)?.end);
  const stray = holdsSummary(after);
  const weighed = found.map((block, at) => {
    const before = text.slice(found[at - 1]?.end ?? 0, block.start);
    const proof = attempt(() => readProof(block));
    if (proof instanceof Refused) return proof;
    const finding = attempt(() => weigh(proof, found[at + 1] || stray ? before : before + after));
    return finding instanceof Refused ? { reason: finding.message } : finding;
  });
  return stray ? [...weighed, new Refused(BLOCKLESS)] : weighed;
}

function weigh(proof: Proof, words: string): Finding {
  const head = new Checkpoint(proof.checkpoint);
  const { game, entries } = verifyExcerpt(proof.excerpt, head);
  const shown = proof.fork ? ofFork(game, head, proof.fork) : ofEntry(game, entries, proof.opening);
  const claim = { ...shown, game };
  return { ...claim, unchecked: [...(claim.unchecked ?? []), ...checkSummary(words, claim)] };
}

const inUtc = (time: string) => toTimestamp(fromTimestamp(time));

function ofEntry(game: Game, entries: Entry[], opening: Opening | null | undefined): Shown {
  const last = entries.at(-1);
  if (last?.type === "roll") {
    const result = RULESETS.get(game.rules)?.result?.(last.data);
    return { ...ofRoll(derive(game, entries, last)), result };
  }
  if (last?.type === "orders") return ofFiling(game, last, opening);
  if (last?.type === "seal" && opening) {
    return {
      headline: `The seal ${last.data.label} of turn ${last.turn} is opened`,
      shown: [`Entry ${last.n} of the log fixed this, and no other seal is opened with it:`],
      notShown: "that this is what the orders and the rules called for",
      quoted: canonical(opened(opening, last.data.seal)),
    };
  }
  return refuse("it makes no claim that this desk can check.");
}

function ofFiling(game: Game, entry: Entry<"orders">, opening: Opening | null | undefined): Shown {
  const { seat, revision, at, seal } = entry.data;
  const filed = {
    headline: `Orders of ${seat} for turn ${entry.turn} were filed`,
    shown: [`Revision ${revision} is entry ${entry.n} of the log, dated ${inUtc(at)}.`],
    notShown: "that no later revision replaced them, and that they were carried out",
  };
  if (!opening) return { ...filed, unchecked: ["who signed the orders", TIMES] };
  const { text, key } = fromRecord(opened(opening, seal));
  checkFiling(game.id, entry, text);
  return {
    ...filed,
    shown: [...filed.shown, `They are signed by ${key.fingerprint}.`],
    quoted: text,
    signers: new Map([[seat, key]]),
    doubts: key.line === game.referee.line ? ["The referee signed these orders."] : [],
    unchecked: [`that this key held the seat ${seat}`, TIMES],
  };
}

function opened(opening: Opening, seal: string): unknown {
  if (opening.seal === seal && isTrue(opening)) return opening.value;
  return refuse("its opening is not that of the seal in the log.");
}

function ofRoll(derivation: Derivation): Shown {
  const { faces, sides, purpose } = derivation.roll.data;
  const { orders, at, forced, beacon_round: round } = derivation.lock.data;
  const owners = derivation.secrets.map(({ owner }) => owner);
  const sharers = owners.slice(1).sort();
  const seats = [...orders.keys()].sort();
  const unshared = seats.filter((seat) => !sharers.includes(seat));
  const shown = [
    `For: ${quoted(purpose, 600)}`,
    `The secrets of ${listed([THE_REFEREE, ...sharers])} were fixed beforehand.`,
    `Entry ${derivation.lock.n} locked the orders of ${listed(seats) || "nobody"} at ${inUtc(at)}` +
      (forced ? ", by force." : "."),
  ];
  if (round) {
    shown.push(
      `It named the beacon's round ${round}, unknown to all until ${toTimestamp(due(round))}.`,
    );
  } else if (!sharers.length) {
    shown.push("WARNING: no player's secret counted, so the referee could foresee the dice.");
  }
  if (unshared.length) shown.push(`No secret of ${listed(unshared)} went into the dice.`);
  return {
    headline: `Roll ${derivation.name}: ${faces.length}d${sides} showed ${faces.join(" ")}`,
    shown: [...shown, `Together they give these faces, by way of the seed ${derivation.seed}`],
    notShown:
      "that no roll was skipped or added, that these were each seat's first anchors, " +
      "and that this roll was the one that the orders and the rules called for",
    derivation,
    ...ofAnchors(derivation),
  };
}

/** A proof shows that a key signed an anchor. Only the whole log shows whose seat's key that is. */
function ofAnchors({ secrets: [, ...shares], lock }: Derivation) {
  const unsigned = shares.filter(({ signer }) => !signer).map(({ owner }) => owner);
  const signers = new Map(shares.flatMap(({ owner, signer }) => (signer ? [[owner, signer]] : [])));
  const keys = [...signers].map(([seat, { fingerprint }]) => `${fingerprint} for ${seat}`);
  const doubts = [];
  if (unsigned.length) {
    doubts.push(
      `Nothing in it shows that a player signed the anchor of ${listed(unsigned)}. The referee ` +
        "could have made it up, and so picked these dice. Audit the whole export.",
    );
  } else if (!shares.length && !lock.data.beacon_round) {
    doubts.push("The referee's secret alone made these dice.");
  }
  const whose = `that these keys are the players' own: ${listed(keys)}`;
  return {
    doubts,
    signers,
    unchecked: [...(keys.length ? [whose] : []), "that no rollback has made the turn void", TIMES],
  };
}

function ofFork(game: Game, head: Checkpoint, fork: NonNullable<Proof["fork"]>): Shown {
  const [other, root] = [new Checkpoint(fork.other), fromHex(fork.root)];
  if (other.origin !== head.origin || !other.signedBy(game.referee)) {
    refuse("its second checkpoint is not signed by the game's referee.");
  }
  if (
    equal(root, other.root) ||
    !extendsTree(head, { size: other.size, root }, fork.path.map(fromHex))
  ) {
    refuse("it does not show that the two checkpoints disagree.");
  }
  const words =
    `One checkpoint is of ${plural(other.size, "entry")}. Another is of a log of ` +
    `${figure(head.size)} that begins with different ones. The referee's key signed both.`;
  return { headline: "The referee signed two histories", shown: [words] };
}
