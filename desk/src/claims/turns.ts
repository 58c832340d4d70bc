/** Holding what a report says was played to its turn's entries and the seat's own seals. */

import * as v from "valibot";

import * as dice from "../proof/dice.ts";
import { type Entry, Roll } from "../proof/entries.ts";
import { Opening, isRunnerLabel, isTrue, seatLabel } from "../proof/seals.ts";
import { Counter, Flag, Hash, Json, Text, Whole, shaped } from "../proof/shapes.ts";
import { quoted } from "../text.ts";
import { contradict, mustAgree } from "./claim.ts";

const Outcomes = v.array(
  v.object({
    line: Whole,
    order: Text,
    fate: Text,
    words: Text,
    rule: v.optional(Text, ""),
    contingent: Flag,
  }),
);
const SeatSecrets = v.object({
  events: v.array(v.object({ after: Counter, event: Json })),
  orders: Outcomes,
});
const Rolls = v.array(v.object({ ...Roll.entries, seat: v.nullish(Text, null) }));

/** The fields that any release's report has. */
export const Report = v.object({
  turn: Counter,
  seat: v.nullable(Text),
  played: v.nullable(v.looseObject({ seed: Hash, rolls: Rolls, orders: Outcomes })),
  openings: v.array(Opening),
});
export type Report = v.InferOutput<typeof Report>;

export function checkRolls({ turn, played }: Report): void {
  played?.rolls.forEach((roll, at) => {
    const name = `${turn}.${at + 1}`;
    if (roll.index !== at + 1) contradict(`its roll ${name} is missing or out of place.`);
    if (dice.follows(roll, played.seed)) return;
    const shown = roll.faces.slice(0, 20);
    const given = dice.faces(played.seed, roll.index, roll.sides, shown.length);
    contradict(`its roll ${name} shows ${shown.join(" ")}, and the seed gives ${given.join(" ")}.`);
  });
}

const labelsIn = (turn: Entry[]) =>
  new Map(turn.flatMap(({ type, data }) => (type === "seal" ? [[data.seal, data.label]] : [])));

/** By label. Each must open a `seal` entry of this very turn, and none that is another's. */
export function ownSecrets(turn: Entry[], seat: string | null, openings: Opening[]) {
  const [labels, own, mine] = [labelsIn(turn), new Map<string, unknown>(), seatLabel(seat ?? "")];
  for (const opening of openings) {
    if (!isTrue(opening)) contradict("an opening in it does not hash to its seal.");
    const label =
      labels.get(opening.seal) ??
      contradict(
        "it opens a seal that is not among its turn's results: its secrets are false.",
        turn,
      );
    if (!seat || (isRunnerLabel(label) && label !== mine)) {
      contradict(`it opens the seal ${quoted(label)}, which is not its own.`, turn);
    }
    own.set(label, opening.value);
  }
  const count = [...labels.values()].filter((label) => label === mine).length;
  if (seat && labels.size && !(count === 1 && own.has(mine))) {
    contradict(`it leaves the seal ${mine} unopened.`, turn);
  }
  return own;
}

/** Whose report it is, by the one seat's seal among its openings. */
export function seatOpened(turn: Entry[], openings: Opening[]): string {
  const [labels, prefix] = [labelsIn(turn), seatLabel("")];
  const [label, another] = openings
    .flatMap(({ seal }) => labels.get(seal) ?? [])
    .filter((label) => label.startsWith(prefix));
  if (label && !another) return label.slice(prefix.length);
  return contradict("it does not open one seat's seal of its turn: its secrets are false.");
}

/** The `orders` entry that was played for a seat. */
export function lockedOrders(turn: Entry[], seat: string | null) {
  const n = turn.find((entry) => entry.type === "lock")?.data.orders.get(seat ?? "");
  return turn.filter((entry) => entry.type === "orders").find((entry) => entry.n === n);
}

/** Returns the seat's secrets, by label. */
export function checkTurn(report: Report, turn: Entry[]): Map<string, unknown> {
  const { seat, played } = report;
  const own = ownSecrets(turn, seat, report.openings);
  const opened = turn.find((entry) => entry.type === "turn")?.data;
  const lock = turn.find((entry) => entry.type === "lock")?.data;
  const seed = turn.find((entry) => entry.type === "seed")?.data;
  if (!seed !== !played) contradict("it is wrong about whether its turn was played.", turn);
  if (!(played && opened && lock && seed)) return own;
  mustAgree(played, { seed: seed.seed }, "played.");
  checkRolls(report);
  const secrets = shaped(seat ? own.get(seatLabel(seat)) : { events: [], orders: [] }, SeatSecrets);
  // A secret event comes before the public one whose place it names.
  const events = [
    ...secrets.events.map(({ after, event }) => ({ after, event: { ...event, secret: true } })),
    ...turn
      .filter((entry) => entry.type === "event")
      .map(({ data }, after) => ({ after, event: { ...data, secret: false } })),
  ];
  const truth = {
    missed: opened.due.filter((due) => !lock.orders.has(due)),
    forced: lock.forced,
    revision: lockedOrders(turn, seat)?.data.revision,
    orders: secrets.orders.sort((a, b) => a.line - b.line),
    events: events.sort((a, b) => a.after - b.after).map(({ event }) => event),
    shares: [...seed.shares.keys()].sort(),
    beacon_round: lock.beacon_round,
    rolls: shaped(
      turn.flatMap(({ type, data }) => (type === "roll" ? [data] : [])),
      Rolls,
    ),
  };
  mustAgree(played, truth, "played.");
  return own;
}

/** By seat, the signed votes on which an ending or a rollback rests. */
export function votesBehind({ type, data }: Entry): ReadonlyMap<string, Json> {
  return type === "end" ? data.votes : type === "rollback" ? data.consents : new Map();
}
