/** Holding a report to the entries of its turn, all of which it carries. */

import { deriveSeed } from "../audit/derivation.ts";
import { type Checkpoint, seen } from "../proof/checkpoint.ts";
import type { SignedDocument } from "../proof/documents.ts";
import { toBase64 } from "../proof/encoding.ts";
import type { Entry } from "../proof/entries.ts";
import { Excerpt, verifyExcerpt } from "../proof/excerpts.ts";
import { checkVotes } from "../proof/filings.ts";
import type { Game } from "../proof/game.ts";
import { Sheet } from "../proof/headers.ts";
import { PublicKey } from "../proof/keys.ts";
import { isRunnerLabel } from "../proof/seals.ts";
import { type Json, Text, isJson, shaped } from "../proof/shapes.ts";
import { plural } from "../text.ts";
import { type Claim, contradict, mustAgree, vouching } from "./claim.ts";
import { holderIn, signedOrders } from "./seats.ts";
import { Report, checkTurn, lockedOrders, votesBehind } from "./turns.ts";

export function examineReport(source: SignedDocument, head: Checkpoint): Claim {
  const { fields } = source;
  const report = shaped(fields, Report);
  const { seat, played } = report;
  if (!fields.excerpt) contradict("it does not carry the entries of its turn.");
  const { game, entries } = verifyExcerpt(shaped(fields.excerpt, Excerpt), head);
  mustAgree(fields, { game: game.id, rules: game.rules });
  if (seat !== null && !game.seats.includes(seat)) {
    contradict("it is for a seat that the game does not have.");
  }
  const { turn, last } = wholeTurn(entries, report.turn, head);
  const secrets = [...checkTurn(report, turn)].filter(([label]) => !isRunnerLabel(label));
  if (played) vouching(() => deriveSeed(game, entries, report.turn));
  mustAgree(fields, { result: last.type === "end" ? last.data.result : null });
  checkNext(fields, last, game, head);
  const seated = entries.some(
    ({ type, data }) => (type === "seat" || type === "orders") && data.seat === seat,
  );
  const holder =
    seat && (fields.holder || seated) ? holderIn(fields, head, game.referee) : undefined;
  const filed = holder && ordersPlayed(game, fields.filed, turn, holder);
  if (holder) checkOwnVotes(game, turn, holder);
  if ((fields.filed && played && !filed) || (fields.holder && !holder)) {
    contradict("it shows orders or a holder that its seat did not have.");
  }
  const rolls = plural(played?.rolls.length ?? 0, "roll");
  const checked = [
    ...(played
      ? [
          `The events and ${rolls} that it carries are the log's, and the rolls follow from secrets fixed beforehand.`,
        ]
      : []),
    ...(filed ? [`Revision ${filed.revision} was played, just as it was signed.`] : []),
  ];
  const unchecked = ["the position that it shows"];
  return { source, checkpoint: head, game, entries, holder, filed, secrets, checked, unchecked };
}

/** From the entry that opened the turn to the one before the next, or to the game's end. */
function wholeTurn(entries: Entry[], number: number, head: Checkpoint) {
  const run = entries.filter(({ turn }) => turn >= number);
  const [first, last] = [run[0], run.at(-1)];
  const turn = last?.type === "end" ? run : run.slice(0, -1);
  const [opened, locks = 0, seeds] = ["turn", "lock", "seed"].map(
    (type) => turn.filter((entry) => entry.type === type).length,
  );
  const whole =
    first &&
    (number ? first.type === "turn" && first.turn === number : first.n === 1) &&
    (last?.type === "end" || (last?.type === "turn" && last.turn === number + 1)) &&
    last.n === head.size - 1 &&
    last.n - first.n === run.length - 1 &&
    turn.every((entry) => entry.turn === number) &&
    opened === Math.min(number, 1) &&
    locks <= opened &&
    (locks === seeds || (!seeds && last.type === "end")); // A ruling may end a locked turn.
  if (whole) return { turn, last };
  return contradict(`the entries that it carries are not the whole of turn ${number}.`);
}

/** What a player will sign must be for this game, seat and history. */
function checkNext({ next, form, seat }: Json, last: Entry, game: Game, head: Checkpoint): void {
  if (last.type !== "turn" || !isJson(next)) {
    if (last.type === "turn" || next || form)
      contradict("it is wrong about whether the game goes on.");
    return;
  }
  const truth = { turn: last.turn, seen: seen(head), referee: toBase64(game.referee.raw) };
  mustAgree(next, { ...truth, due: last.data.due }, "next.");
  // Among any news of the next turn may be an extension.
  if (!String(next.notices ?? "")) mustAgree(next, { deadline: last.data.deadline }, "next.");
  const sheet = new Sheet(shaped(form ?? "", Text));
  for (const [name, value] of Object.entries({
    game: game.id,
    seat,
    rules: game.rules,
    ...truth,
  })) {
    if (!sheet.has(name)) continue;
    const said =
      name === "referee" ? toBase64(PublicKey.parse(sheet.value(name)).raw) : sheet.value(name);
    if (said !== String(value))
      contradict(`its order form has a false "${name}:". Do not sign it.`);
  }
}

/** Of all that the seat filed in the turn, what stood must be what was played. */
function ordersPlayed(game: Game, filed: unknown, turn: Entry[], holder: Entry<"seat">) {
  const { seat, key, anchor } = holder.data;
  let [stands, whose]: [Entry<"orders">?, Entry<"seat">?] = [];
  for (const entry of turn) {
    if (entry.type === "orders" && entry.data.seat === seat) {
      if (entry.data.revision >= (stands?.data.revision ?? 0)) stands = entry;
    } else if (entry.type === "seat" && entry.data.seat === seat) {
      [stands, whose] = [entry.data.reseat ? undefined : stands, entry];
    }
  }
  if (whose && whose.n > holder.n && whose.data.key !== key) {
    contradict(`the seat ${seat} had changed hands, in entry ${whose.n}.`);
  }
  const seed = turn.find((entry) => entry.type === "seed");
  if (!seed) return undefined;
  if (turn.find((entry) => entry.type === "lock")?.data.orders.get(seat) !== stands?.n) {
    contradict(`its turn was not played with the orders of ${seat} that stood.`);
  }
  const locked = lockedOrders(turn, seat);
  if (!locked || (!filed && holder.n > locked.n)) return undefined; // An earlier holder's are not shown.
  const signed = signedOrders(game.id, locked, filed, holder);
  const share = seed.data.shares.get(seat) ?? null;
  if ((share || (anchor && holder.turn < locked.turn)) && share !== signed.share) {
    contradict(`its dice were not made with the secret that ${seat} sent.`);
  }
  return signed;
}

function checkOwnVotes({ id }: Game, turn: Entry[], holder: Entry<"seat">): void {
  const { seat } = holder.data;
  const holders = new Map([[seat, holder.data]]);
  for (const entry of turn.filter(({ n }) => n > holder.n)) {
    const vote = votesBehind(entry).get(seat);
    if (!vote) continue;
    const drawn = entry.type === "end" && entry.data.result.ending === "draw";
    const motion =
      entry.type === "rollback" ? `rollback to ${entry.data.to}` : drawn ? "draw" : "concede";
    vouching(() => checkVotes(new Map([[seat, vote]]), motion, { id, turn: entry.turn, holders }));
  }
}
