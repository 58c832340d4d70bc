/** The words posted with a proof. A true proof can stand under a summary that lies. */

import { refuse } from "../errors.ts";
import { fold, printable, typewriter } from "../text.ts";
import { RULESETS } from "../watchers/rulesets.ts";
import type { Claim } from "./proofs.ts";

/** As gists: what tells a summary of ours, whole or in part, from somebody's own words. */
const OUR_WORDS = new RegExp(
  "roll\\d+\\.\\d+_\\d+d\\d|checkthatitsid|werefixedbeforehand|bywayoftheseed|forturn\\d+werefiled|" +
    "isentry\\d+ofthelog|noothersealisopened|therefereeskeysignedboth",
);
const HOW_TO_CHECK = "To check it, save all this text and run: pbem audit FILE";
const SHARE = "(?:about)?(?:under|over)?\\d+\\.\\d%";

/**
 * Letters, digits and signs, however a forum has wrapped and quoted them. What parts two digits
 * is kept, or 6.25 could pass for 62.5, and a 1 and a 2 for 12.
 */
function gist(text: string): string {
  return fold(printable(typewriter(text)))
    .replace(/(?<!\S)-(?!\S)|_/g, " ")
    .replace(/(?<=\d)(?!\.\d)[^\p{L}\p{N}+%-]+(?=\d)/gu, "_")
    .replace(/(?<!\d)\.|\.(?!\d)|[^\p{L}\p{N}_.+%-]/gu, "");
}

export const holdsSummary = (text: string) => OUR_WORDS.test(gist(text));

/** Refuses a summary that is not the claim's own, word for word. Returns what it leaves unchecked. */
export function checkSummary(text: string, claim: Claim): string[] {
  const [posted, others] = [gist(text), "the other words posted with it"];
  if (!holdsSummary(text)) return posted ? [others] : [];
  const { headline, shown, quoted = "", game, derivation, result = "" } = claim;
  const lie = (): never =>
    refuse(
      `its words are not what its proof shows, which begins: ${headline}. ${shown[0]} ${result} ` +
        `It is of the game ${game.name}, whose referee's key is ${game.referee.fingerprint}.`,
    );
  const whose =
    `In the game ${game.name}. Check that its id and its referee's key are yours: ` +
    `${game.id} ${game.referee.fingerprint}`;
  const told = [headline, ...shown, quoted, whose];
  // A roll's odds come after its purpose.
  const split = derivation ? 2 : told.length;
  const [head, tail] = [gist(told.slice(0, split).join(" ")), gist(told.slice(split).join(" "))];
  const from = posted.indexOf(head);
  const to = posted.indexOf(tail, from + head.length);
  if (from < 0 || to < 0) lie();
  const odds = posted.slice(from + head.length, to);
  if (odds && !oddsFit(odds, claim)) lie();
  const around =
    posted.slice(0, from) + posted.slice(to + tail.length).replace(gist(HOW_TO_CHECK), "");
  if (OUR_WORDS.test(around)) lie();
  return [...(odds ? ["the odds posted with it"] : []), ...(around ? [others] : [])];
}

/** The desk counts no odds, but they must be those of what was rolled. */
function oddsFit(odds: string, { game, derivation, result }: Claim): boolean {
  if (!RULESETS.has(game.rules)) return true; // It may word them as it likes.
  const pips = derivation?.roll.data.faces.reduce((sum, face) => sum + face);
  const of = (lead: string, value: unknown) =>
    new RegExp(
      `^${lead}fairdicegive${value}ormore${SHARE}ofthetimeand${value}orless${SHARE}$`,
    ).test(odds);
  return of("", pips) || (result !== undefined && of(gist(result), /-?\d+/.exec(result)?.[0]));
}
