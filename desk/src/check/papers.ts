/** Holding a log that has passed its audit to the reports and receipts that a player gave. */

import type { Passed } from "../audit/auditor.ts";
import type { Export } from "../audit/export.ts";
import type { Failure } from "../audit/verdict.ts";
import { type Claim, Contradiction, contradict } from "../claims/claim.ts";
import { portable } from "../claims/disputes.ts";
import { checkpointIn, examine, gameOf } from "../claims/examining.ts";
import { type Unsigned, find } from "../claims/finding.ts";
import { hold } from "../claims/log.ts";
import { checkTurn, ownSecrets, seatOpened } from "../claims/turns.ts";
import { Refused, attempt, blame, reading, refuse } from "../errors.ts";
import type { Mail } from "../player/mail.ts";
import { examineUnsigned } from "../player/unsigned.ts";
import type { SignedDocument } from "../proof/documents.ts";
import { utf8 } from "../proof/encoding.ts";
import { type Entry, parseEntry } from "../proof/entries.ts";
import { type Evidence, evidenceOf, readEvidence } from "../proof/evidence.ts";
import { cutExcerpt } from "../proof/excerpts.ts";
import type { PrivateKey } from "../proof/keys.ts";
import { Tree } from "../proof/tree.ts";
import { listed } from "../text.ts";

/** `evidence` is what the audit proper holds the log to: a checkpoint, and the seat's seals. */
export type Paper = { name: string; game?: string; evidence?: Evidence } & (
  { signed: SignedDocument } | { unsigned: Unsigned }
);

export async function papersIn(name: string, mail: Mail, own: PrivateKey | undefined) {
  const found = await find(mail.texts, own).catch((error) => blame(name, error));
  return reading(name, (): Paper[] => {
    if (found.changes[0]) refuse(`${found.changes[0]} Ask for it again.`);
    if (found.troubles[0]) throw found.troubles[0];
    if (found.cut) refuse("it is cut off. Give all of it.");
    const signed = found.signed.map((signed) => {
      const checkpoint = checkpointIn(signed.fields);
      // One that is false in itself is shown to be so afterwards, with a proof.
      const sound =
        signed.kind === "report" && !(attempt(() => examine(signed)) instanceof Refused);
      const evidence = sound
        ? evidenceOf(signed.fields)
        : checkpoint && { checkpoint, openings: [] };
      return { signed, game: gameOf(signed.fields), evidence };
    });
    const unsigned = found.unsigned.map((unsigned) => {
      const evidence = unsigned.fields ? evidenceOf(unsigned.fields) : readEvidence(unsigned.text);
      return { unsigned, game: evidence.checkpoint.game, evidence };
    });
    return [...unsigned, ...signed].map((paper, at) => ({
      ...paper,
      name: at ? `${name} (${at + 1})` : name,
    }));
  });
}

/** The log's entries, but for the results of turns that no paper is about. */
function entriesFor(papers: Paper[], { outline }: Passed, { log }: Export): Entry[] {
  const turnAt = (size: number) => outline.findLast(({ n }) => n < size)?.turn ?? 0;
  const turns = papers.flatMap(({ evidence }) =>
    evidence ? turnAt(evidence.checkpoint.size) : [],
  );
  const wanted = new Set(turns.flatMap((turn) => [turn - 1, turn]));
  return outline.flatMap((entry, at) => {
    const results = wanted.has(entry.turn) ? log.slice(entry.n + 1, outline[at + 1]?.n) : [];
    return [entry, ...results.map(parseEntry)];
  });
}

/** Adds to the verdict what the log bears out, or returns why it does not. */
export function holdPapers(papers: Paper[], verdict: Passed, files: Export): Failure | undefined {
  const known = entriesFor(papers, verdict, files);
  const [unchecked, worded] = [new Set<string>(), [] as string[]];
  for (const paper of papers) {
    try {
      if ("signed" in paper) {
        holdSigned(paper.signed, verdict, known).unchecked.forEach((words) => unchecked.add(words));
      } else {
        holdUnsigned(paper.unsigned, known);
        if (!/^(pbem|c2sp\.org)\//.test(paper.unsigned.text)) worded.push(paper.name);
      }
    } catch (error) {
      if (!(error instanceof Contradiction)) blame(paper.name, error);
      const proof = "signed" in paper ? disputed(paper.signed, error, files) : undefined;
      return { reason: `${paper.name} is false: ${error.message}`, proof };
    }
  }
  const names = papers.filter((paper) => "signed" in paper).map(({ name }) => name);
  if (worded.length) {
    verdict.notices.unshift(
      `The words of ${listed(worded)} are UNCHECKED, and may have been changed. Only the proofs that stand among them were checked.`,
    );
  }
  if (names.length) {
    const question = "your mail's wording or position";
    verdict.checks.push(
      {
        name: "Documents",
        question: "",
        proved: true,
        words: `The log bears out the orders, rolls, events and seals in ${listed(names)}.`,
      },
      {
        name: "Wording",
        question,
        proved: false,
        words: `On the referee's word: ${listed([...unchecked, "that the words tell the data truly"])}. pbem audit --against checks those too.`,
      },
    );
  }
  return undefined;
}

function holdSigned(document: SignedDocument, { game }: Passed, known: Entry[]): Claim {
  if ((gameOf(document.fields) ?? game.id) !== game.id) refuse("it is of another game.");
  if (document.key.line !== game.referee.line)
    refuse("it is not signed by the referee whom entry 0 names.");
  const claim = examine(document);
  hold(claim, known);
  return claim;
}

function holdUnsigned(paper: Unsigned, known: Entry[]): void {
  const {
    evidence: { checkpoint, openings },
    report,
  } = examineUnsigned(paper);
  const last = known.find(({ n }) => n === checkpoint.size - 1);
  if (!last || !(report || openings.length)) return;
  const number = last.turn - Number(last.type === "turn");
  const turn = known.filter((entry) => entry.turn === number);
  if (!report) ownSecrets(turn, seatOpened(turn, openings), openings);
  else if (report.turn !== number) contradict(`its checkpoint is that of report ${number}.`);
  else checkTurn(report, turn);
}

export function disputed(
  { fields }: SignedDocument,
  found: Contradiction,
  { log, checkpoint }: Export,
) {
  const tree = new Tree();
  for (const line of log) tree.append(utf8(line));
  // A document's own entries are under its own checkpoint, which the log has been found to extend.
  const excerpt = cutExcerpt(log[0] ?? "", found.entries, tree);
  return portable({ documents: [fields], checkpoint: checkpoint.note, excerpt });
}
