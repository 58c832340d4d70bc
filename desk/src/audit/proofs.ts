/** Proofs that stand alone: of a roll, of a filing, of a secret, and of two histories. */

import { Refused, attempt, refuse } from "../errors.ts";
import { due } from "../proof/beacon.ts";
import { Checkpoint } from "../proof/checkpoint.ts";
import { canonical, equal, fromHex, toTimestamp } from "../proof/encoding.ts";
import type { Entry } from "../proof/entries.ts";
import { type Proof, proofBlocks, readProof, verifyExcerpt } from "../proof/excerpts.ts";
import type { Game } from "../proof/game.ts";
import { type Opening, isTrue } from "../proof/seals.ts";
import { fromRecord } from "../proof/signed.ts";
import { extendsTree } from "../proof/tree.ts";
import { figure, listed, plural, quoted } from "../text.ts";
import { RULESETS } from "../watchers/rulesets.ts";
import { type Derivation, THE_REFEREE, derive } from "./derivation.ts";
import { checkSummary, holdsSummary } from "./summaries.ts";
import type { Failure } from "./verdict.ts";

const MOST_PROOFS = 100;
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
}
export type Claim = Shown & { game: Game };
export type Finding = Claim & { unchecked: string[] };

/** Each proof in a text, under the words before it: it holds, it fails, or it cannot be read. */
export function weighAll(text: string): (Finding | Failure | Refused)[] {
  const found = proofBlocks(text);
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
  return { ...claim, unchecked: checkSummary(words, claim) };
}

function ofEntry(game: Game, entries: Entry[], opening: Opening | null | undefined): Shown {
  const last = entries.at(-1);
  if (last?.type === "roll") {
    const result = RULESETS.get(game.rules)?.result?.(last.data);
    return { ...ofRoll(derive(game, entries, last)), result };
  }
  if (last?.type === "orders") {
    const { seat, revision, at, seal } = last.data;
    const signed = opening && fromRecord(opened(opening, seal));
    return {
      headline: `Orders of ${seat} for turn ${last.turn} were filed`,
      shown: [
        `Revision ${revision} is entry ${last.n} of the log, dated ${at}.`,
        ...(signed ? [`They are signed by ${signed.key.fingerprint}.`] : []),
      ],
      notShown: "that no later revision replaced them, and that they were carried out",
      quoted: signed?.text,
    };
  }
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
    `Entry ${derivation.lock.n} locked the orders of ${listed(seats) || "nobody"} at ${at}` +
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
