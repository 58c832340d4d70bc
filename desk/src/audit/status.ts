/** Holding the entry that opens a turn, or ends the game, to what the rules say comes next. */

import { refuse } from "../errors.ts";
import { canonical } from "../proof/encoding.ts";
import type { Data, Entry } from "../proof/entries.ts";
import { listed } from "../text.ts";
import type { Status } from "../watchers/contract.ts";

export function checkStatus(
  status: Status,
  seats: string[],
  { type, data }: Entry<"turn" | "end">,
) {
  if (type === "turn") {
    if (status.result) refuse("it opens a turn, and by the rules the game is over.");
    if ([...status.due].sort().join() !== [...data.due].sort().join()) {
      refuse(`by the rules, orders are due from ${listed(status.due) || "nobody"}.`);
    }
  } else if (data.votes.size) {
    checkAgreement(seats.filter((seat) => !status.out.includes(seat)).sort(), data);
  } else if (canonical(status.result) !== canonical(data.result)) {
    const truth = status.result ? canonical(status.result) : "none yet";
    refuse(`its result is wrong. By the rules it is ${truth}.`);
  }
}

/** A draw takes every seat still in play; a win, the concession of all but one. */
function checkAgreement(playing: string[], { result, votes }: Data<"end">): void {
  const silent = playing.filter((seat) => !votes.has(seat));
  const draw = result.ending === "draw";
  const carried = draw ? playing.length && !silent.length : silent.length === 1 && playing[1];
  const agreed = { ending: result.ending, winners: draw ? playing : silent };
  if (!carried || canonical(agreed) !== canonical(result)) {
    refuse("its votes do not give that result: every seat in play must agree.");
  }
}
