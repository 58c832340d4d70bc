/** Opening and verifying what a player has been sent, or has sent. */

import { Refused, reading, refuse } from "../errors.ts";
import { type Phrasebook, phrasebookIn } from "../orders/phrasebook.ts";
import { blocks, dataOf, lastBlock } from "../proof/armour.ts";
import { contentsOf, dispatches, unseal } from "../proof/dispatch.ts";
import { fromUtf8, parseJson } from "../proof/encoding.ts";
import type { Entry } from "../proof/entries.ts";
import * as envelope from "../proof/envelope.ts";
import { type Evidence, holdsEvidence, readEvidence } from "../proof/evidence.ts";
import { Excerpt, verifyExcerpt } from "../proof/excerpts.ts";
import { type Game, readGame } from "../proof/game.ts";
import type { PrivateKey, PublicKey } from "../proof/keys.ts";
import { holdsKey } from "../proof/openssh.ts";
import { Json, Text, shaped } from "../proof/shapes.ts";
import { type Signed, fromPlain } from "../proof/signed.ts";
import { type Form, formIn } from "./form.ts";
import type { Mail } from "./mail.ts";
import { Memory } from "./memory.ts";
import { type Assurance, unverified, weigh } from "./weighing.ts";

export class NeedsKey extends Refused {}

/** A report, a receipt, a notice or a bare form. */
export interface Letter {
  text: string;
  /** The same document as JSON, if it came that way. */
  fields?: Json;
  assurance: Assurance;
  /** Weighs it again, once its game's referee is known. */
  reweigh(): Assurance;
  evidence?: Evidence;
  form?: Form;
  phrasebook?: Phrasebook;
  /** The entries behind its turn's rolls, which come with a report's JSON. */
  dice?: { game: Game; entries: Entry[] };
}

export type Contents = { invitation: Game } | { letters: Letter[] };

const isJson = (text: string) => text.trimStart().startsWith("{");
const fieldsOf = (text: string) => shaped(parseJson(text), Json);

/** What a mail or a saved thread holds for this key, oldest first. */
export async function read(mail: Mail, key: PrivateKey | undefined): Promise<Contents> {
  const arrived = mail.received ?? Date.now();
  const prose = mail.texts.filter((text) => !isJson(text));
  const json = mail.texts.find(isJson);
  const document = prose.find(holdsEvidence) ?? json;
  const sealed = prose.map(dispatches).find((found) => found.length);
  if (sealed && (key || !document)) {
    const opened = await openEach(sealed, key, unseal);
    return { letters: opened.map((signed) => dispatched(signed, arrived)) };
  }
  if (document) {
    const letter = letterOf(
      document,
      json ? fieldsOf(json) : undefined,
      readEvidence(document),
      arrived,
    );
    if (sealed)
      letter.assurance.warnings.push("Private reports came with it. Load your key to read yours.");
    return { letters: [letter] };
  }
  const [text = ""] = prose;
  const invitation = lastBlock("PBEM INVITATION", text);
  if (invitation) {
    const first = fromUtf8(dataOf(invitation));
    return { invitation: reading("The invitation cannot be used", () => readGame(first)) };
  }
  const own = blocks(envelope.LABEL, text).map(contentsOf);
  if (own.length) {
    const opened = await openEach(own, key, envelope.disclose);
    return { letters: opened.map((plain) => sent(fromPlain(plain), key)) };
  }
  if (holdsKey(text)) refuse("this is a private key. Load it under Key, and show it to nobody.");
  const form = formIn(text) ?? refuse(NOTHING);
  return {
    letters: [{ ...vouchedFor("", unverified(BARE_FORM)), form, phrasebook: phrasebookIn(text) }],
  };
}

/** Whether a mail has a report, a receipt or a checkpoint in it, plain or encrypted. */
export function holdsLetter({ texts }: Mail): boolean {
  const holds = (text: string) =>
    isJson(text) ? text.includes('"checkpoint"') : holdsEvidence(text) || dispatches(text).length;
  return texts.some(holds);
}

/** What a mail gives an audit to hold the log to. The audit itself checks whose word it is. */
export async function evidenceIn(
  { texts }: Mail,
  key: PrivateKey | undefined,
): Promise<Evidence[]> {
  const plain = texts.find(holdsEvidence);
  const sealed = texts.map(dispatches).find((found) => found.length);
  if (!sealed || (plain && !key)) return [readEvidence(plain ?? "")];
  return (await openEach(sealed, key, unseal)).map(({ text }) => readEvidence(text));
}

const NOTHING =
  "it holds no invitation, report or receipt. Select all of the mail, down to its last END line, " +
  "and copy it again.";
const BARE_FORM =
  "This is a form without the blocks that end its report, so nothing vouches for it.";

/** Opens all that this key can. If it can open none, damage is the likelier cause to give. */
async function openEach<S, T>(
  found: (S | Refused)[],
  key: PrivateKey | undefined,
  open: (data: S, key: PrivateKey) => Promise<T>,
): Promise<T[]> {
  const [opened, refusals]: [T[], Refused[]] = [[], []];
  for (const item of found) {
    try {
      if (item instanceof Refused) throw item;
      if (!key) throw new NeedsKey("this mail is encrypted, and needs your key.");
      opened.push(await open(item, key));
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      refusals.push(error);
    }
  }
  if (opened.length) return opened;
  throw refusals.find((refusal) => !(refusal instanceof envelope.NotForThisKey)) ?? refusals[0];
}

function vouchedFor(text: string, assurance: Assurance): Letter {
  return { text, assurance, reweigh: () => assurance };
}

const byStranger = (key: PublicKey) =>
  unverified(`It is signed by a STRANGER, ${key.fingerprint}.`);

function sent({ text, key }: Signed, own: PrivateKey | undefined): Letter {
  if (key.line !== own?.public.line) return vouchedFor(text, byStranger(key));
  return vouchedFor(text, { verified: true, headline: "You signed this", notes: [], warnings: [] });
}

/** Anyone can encrypt to a player, so it counts only if the game's referee signed it. */
function dispatched({ text: json, key }: Signed, arrived: number): Letter {
  const fields = fieldsOf(json);
  const text = shaped(fields.text, Text);
  if (fields.checkpoint) return letterOf(text, fields, readEvidence(json), arrived, key);
  if (Memory.games().some((game) => new Memory(game).record.referee === key.line)) {
    const headline = "A referee of yours signed all of this";
    return vouchedFor(text, { verified: true, headline, notes: [], warnings: [] });
  }
  return vouchedFor(text, byStranger(key));
}

function letterOf(
  text: string,
  fields: Json | undefined,
  evidence: Evidence,
  arrived: number,
  signer?: PublicKey,
): Letter {
  const reweigh = () => weigh(evidence, arrived, signer);
  const assurance = reweigh();
  const form = fields ? formIn(shaped(fields.form ?? "", Text)) : formIn(text);
  if (form && form.game !== evidence.checkpoint.game) {
    refuse("its order form is for another game than its checkpoint. Do not act on it.");
  }
  const phrasebook = phrasebookIn(text, fields);
  const excerpt = fields?.checkpoint === evidence.checkpoint.note && fields.excerpt;
  const dice = excerpt ? verifyExcerpt(shaped(excerpt, Excerpt), evidence.checkpoint) : undefined;
  return {
    text: isJson(text) ? "" : text,
    fields,
    assurance,
    reweigh,
    evidence,
    form,
    phrasebook,
    dice,
  };
}

/** The address that a mail says to answer. */
export function replyAddress({ texts, replyTo }: Mail): string {
  const said = [...(texts[0] ?? "").matchAll(/^[ >]*Replies go to\s+(\S+@\S+)[ ]*$/gm)].at(-1)?.[1];
  return said ?? replyTo ?? "";
}
