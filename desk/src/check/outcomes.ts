/** Checking all that was given. Nothing is left out in silence, and nobody is accused in vain. */

import { type Passed, audit } from "../audit/auditor.ts";
import {
  type Export,
  type Given,
  exportsAmong,
  gameOf,
  isTournament,
  readExport,
} from "../audit/export.ts";
import type { Finding } from "../audit/proofs.ts";
import type { Failure } from "../audit/verdict.ts";
import { Refused, refuse } from "../errors.ts";
import { Memory } from "../player/memory.ts";
import type { PrivateKey, PublicKey } from "../proof/keys.ts";
import type { Exhibit } from "./exhibits.ts";
import { holdOwnPart } from "./own-part.ts";
import { type Paper, holdPapers, papersIn } from "./papers.ts";
import { proofsIn } from "./proofs.ts";

/** `about` tells one of several outcomes from the others. */
export type Outcome = { about: string } &
  /** `own` is the fingerprint of the key that is loaded. */
  (
    | { is: "passed"; verdict: Passed; leftOut: string[]; own?: string }
    | { is: "failed"; failure: Failure }
    | { is: "holds"; finding: Finding }
    | { is: "false"; failure: Failure }
    /** It says nothing about the referee. */
    | { is: "unchecked"; why: string }
  );

type Pause = (done: number) => Promise<void> | void;

const NO_EXPORT =
  "a report or a receipt is checked against the game's export. Give that too. " +
  "To read the mail, paste it under Play.";
const TOURNAMENT =
  "this is a tournament's export. The desk checks games, and not a tournament's draws or " +
  "standings: pbem audit does that.";
const ITS_GAMES = "Give the files of one of its games, from the folder games, or a zip of it all.";

export async function check(
  exhibits: Exhibit[],
  own: PrivateKey | undefined,
  pause: Pause,
): Promise<Outcome[]> {
  const unusable = exhibits.filter((each) => each.is === "unusable");
  if (unusable.length) {
    return unusable.map(({ name, why }) => ({
      is: "unchecked",
      about: "",
      why: `${name}: ${why} ${exhibits[1] ? "Remove it to check the rest." : ""}`,
    }));
  }
  const posted = exhibits.filter((each) => each.is === "proofs");
  const proofs = posted.flatMap(({ name, text }) => proofOutcomes(posted[1] ? name : "", text));
  if (posted.length === exhibits.length) return proofs;
  return [...(await audits(exhibits, own, pause).catch((error) => [unchecked(error)])), ...proofs];
}

function unchecked(error: unknown, about = ""): Outcome {
  if (error instanceof Refused) return { is: "unchecked", about, why: error.message };
  throw error;
}

function proofOutcomes(name: string, text: string): Outcome[] {
  return proofsIn(text).map((found, at, all) => {
    const about = [name, all[1] && `Proof ${at + 1} of ${all.length}`].filter(Boolean).join(": ");
    if (found instanceof Refused) return unchecked(found, about);
    return "reason" in found
      ? { is: "false", about, failure: found }
      : { is: "holds", about, finding: found };
  });
}

async function audits(exhibits: Exhibit[], own: PrivateKey | undefined, pause: Pause) {
  const exports = exportsAmong(exhibits.filter((each) => each.is === "export"));
  if (!exports.size) {
    const letters = exhibits.some(({ is }) => is === "letter");
    refuse(letters ? NO_EXPORT : "there is no log.jsonl among these files. Is it the export?");
  }
  const papers: Paper[] = [];
  for (const { name, mail } of exhibits.filter((each) => each.is === "letter")) {
    papers.push(...(await papersIn(name, mail, own)));
  }
  const games = [...exports.values()].map(gameOf);
  const strays = exports.size > 1 ? papers.filter(({ game }) => !games.includes(game)) : [];
  const leftOut = [...exhibits.filter(({ is }) => is === "extra"), ...strays].map(
    ({ name }) => name,
  );
  const outcomeOf = async (files: Given[], about: string): Promise<Outcome> => {
    if (isTournament(files)) refuse(about ? TOURNAMENT : `${TOURNAMENT} ${ITS_GAMES}`);
    const its = papers.filter(({ game }) => !about || game === gameOf(files));
    const verdict = await wholeAudit(readExport(files), its, own?.public, pause);
    return "reason" in verdict
      ? { is: "failed", about, failure: verdict }
      : { is: "passed", about, verdict, leftOut, own: own?.public.fingerprint };
  };
  const outcomes: Outcome[] = [];
  for (const [folder, files] of exports) {
    const about = exports.size > 1 ? folder || "The export" : "";
    outcomes.push(await outcomeOf(files, about).catch((error) => unchecked(error, about)));
  }
  return outcomes;
}

/** The log against itself, then against the papers given, then against the player's own part. */
async function wholeAudit(
  files: Export,
  papers: Paper[],
  key: PublicKey | undefined,
  pause: Pause,
) {
  const against = new Map(
    papers.flatMap(({ name, evidence }) => (evidence ? [[name, evidence]] : [])),
  );
  const remembered = (game: string) => new Memory(game).checkpoints;
  const verdict = await audit(files, { against, remembered }, pause);
  if ("reason" in verdict) return verdict;
  return holdPapers(papers, verdict, files) ?? holdOwnPart(verdict, files, key) ?? verdict;
}
