/** Checking all that was given. Nothing is left out in silence, and nobody is accused in vain. */

import { type Passed, audit } from "../audit/auditor.ts";
import { type Given, exportsAmong, gameOf, isTournament, readExport } from "../audit/export.ts";
import { type Finding, weighAll } from "../audit/proofs.ts";
import type { Failure } from "../audit/verdict.ts";
import { Refused, blame, refuse } from "../errors.ts";
import { Memory } from "../player/memory.ts";
import { evidenceIn } from "../player/reading.ts";
import type { Evidence } from "../proof/evidence.ts";
import type { PrivateKey } from "../proof/keys.ts";
import type { Exhibit } from "./exhibits.ts";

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
  return weighAll(text).map((found, at, all) => {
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
  const letters = await lettersIn(exhibits, own);
  const leftOut = exhibits.filter(({ is }) => is === "extra").map(({ name }) => name);
  const games = [...exports.values()].map(gameOf);
  for (const [name, { checkpoint }] of exports.size > 1 ? letters : []) {
    if (!games.includes(checkpoint.game)) leftOut.push(name);
  }
  const outcomeOf = async (files: Given[], about: string): Promise<Outcome> => {
    if (isTournament(files)) refuse(about ? TOURNAMENT : `${TOURNAMENT} ${ITS_GAMES}`);
    const mine = [...letters].filter(
      ([, each]) => !about || each.checkpoint.game === gameOf(files),
    );
    const remembered = (game: string) => new Memory(game).checkpoints;
    const verdict = await audit(readExport(files), { against: new Map(mine), remembered }, pause);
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

async function lettersIn(exhibits: Exhibit[], own: PrivateKey | undefined) {
  const letters = new Map<string, Evidence>();
  for (const { name, mail } of exhibits.filter((each) => each.is === "letter")) {
    const found = await evidenceIn(mail, own).catch((error) => blame(name, error));
    found.forEach((evidence, at) => letters.set(at ? `${name} (${at + 1})` : name, evidence));
  }
  return letters;
}
