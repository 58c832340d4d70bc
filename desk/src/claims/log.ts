/** Holding a document to entries that it does not carry: an export's, or another document's. */

import { hashOfText } from "../proof/encoding.ts";
import type { Entry } from "../proof/entries.ts";
import { type Json, Texts, isJson, shaped } from "../proof/shapes.ts";
import { type Claim, contradict } from "./claim.ts";
import { votesBehind } from "./turns.ts";

const NEWS = ["seat", "draw", "extension", "ruling", "rollback", "end"];

export const provedBy = ({ entries, holder }: Claim) => [...entries, ...(holder ? [holder] : [])];

/** By the hash of its text, each vote that these entries rest on. */
export function votesIn(entries: Entry[]): Map<string, { seat: string; entry: Entry }> {
  const behind = (entry: Entry) =>
    [...votesBehind(entry)].map(
      ([seat, { text }]) => [hashOfText(String(text)), { seat, entry }] as const,
    );
  return new Map(entries.flatMap(behind));
}

/** The hashes of the votes that an answer says no longer stand. */
export const withdrawnBy = ({ kind, withdraws }: Json) =>
  kind === "notice" ? shaped(withdraws ?? [], Texts) : [];

/** `known` are some or all of a log's entries, in order. */
export function hold(claim: Claim, known: Entry[]): void {
  const { source, holder, checkpoint } = claim;
  const lines = new Map(provedBy(claim).map(({ n, line }) => [n, line]));
  for (const entry of known) {
    const { n, type, data, line } = entry;
    if ((lines.get(n) ?? line) !== line) {
      contradict(`the referee has signed two different logs: they differ at entry ${n}.`, [entry]);
    }
    const since = holder && checkpoint && holder.n < n && n < checkpoint.size;
    if (
      since &&
      type === "seat" &&
      data.seat === holder.data.seat &&
      data.key !== holder.data.key
    ) {
      contradict(`the seat ${data.seat} had gone to another key, in entry ${n}.`, [entry]);
    }
  }
  if (source.kind === "report") holdReport(claim, known, lines);
  if (source.kind === "receipt" && source.fields.stands) holdReceipt(claim, known);
  const withdrawn = withdrawnBy(source.fields);
  for (const [digest, { seat, entry }] of withdrawn.length ? votesIn(known) : []) {
    if (!withdrawn.includes(digest)) continue;
    const act = entry.type === "end" ? "the game is ended" : "turns are undone";
    contradict(
      `${act} in entry ${entry.n} on a vote of ${seat} that the referee acknowledged as withdrawn.`,
      [entry],
    );
  }
}

function holdReport({ source, holder }: Claim, known: Entry[], own: Map<number, string>): void {
  const [{ seat, next }, number] = [source.fields, Number(source.fields.turn)];
  for (const entry of known) {
    const { n, turn, type, data } = entry;
    if (!holder && type === "seat" && data.seat === seat && turn <= number) {
      contradict(`it hides who holds ${seat}: see entry ${n}.`, [entry]);
    }
    if (n && turn === number && !own.has(n)) {
      const what = type === "orders" ? `the receipted orders in entry ${n}` : `entry ${n}`;
      contradict(`report ${number} leaves out ${what}, which is of its turn.`, [entry]);
    }
  }
  const run = closedTurn(known, number + 1);
  const given = isJson(next) ? (next.deadline ?? null) : undefined;
  const had = ({ turn, type, data }: Entry) =>
    turn === number + 1 && (type === "turn" || type === "extension") && data.deadline === given;
  if (run && given !== undefined && !run.some(had)) {
    contradict(`turn ${number + 1} never had the deadline it gives.`, run);
  }
  if (
    run &&
    isJson(next) &&
    String(next.notices ?? "") &&
    !run.some(({ type }) => NEWS.includes(type))
  ) {
    contradict(`it tells of news in turn ${number + 1}, which had none.`, run);
  }
}

/** All of a turn and the entry that closes it, if none is missing. */
function closedTurn(known: Entry[], number: number): Entry[] | undefined {
  const run = known.filter(
    ({ turn, type }) => turn === number || (turn === number + 1 && type === "turn"),
  );
  const [first, last] = [run[0], run.at(-1)];
  const closed =
    first?.type === "turn" && first !== last && (last?.type === "turn" || last?.type === "end");
  return closed && last.n - first.n === run.length - 1 ? run : undefined;
}

function holdReceipt({ entries: [own], holder }: Claim, known: Entry[]): void {
  if (own?.type !== "orders" || !holder) return;
  for (const entry of known.filter((entry) => entry.type === "orders")) {
    const { seat, revision } = entry.data;
    const earlier = entry.turn === own.turn && holder.n < entry.n && entry.n < own.n;
    if (earlier && seat === own.data.seat && revision > own.data.revision) {
      contradict(
        `revision ${own.data.revision} is said to stand, and entry ${entry.n} had filed revision ${revision}.`,
        [entry],
      );
    }
  }
}
