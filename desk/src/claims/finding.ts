/** Finding the documents in a file, a saved mail or a saved thread. */

import { Refused, attempt } from "../errors.ts";
import { blocks, isMention, lastBlock } from "../proof/armour.ts";
import { LABEL as CHECKPOINT } from "../proof/checkpoint.ts";
import { type Dispatch, dispatches, unseal } from "../proof/dispatch.ts";
import {
  LABEL,
  type SignedDocument,
  parseDocument,
  unpacked,
  verifyDocument,
  withoutBlocks,
} from "../proof/documents.ts";
import { NeedsKey, NotForThisKey } from "../proof/envelope.ts";
import { holdsEvidence } from "../proof/evidence.ts";
import type { PrivateKey, PublicKey } from "../proof/keys.ts";
import { type Json, Text, shaped } from "../proof/shapes.ts";
import { changeIn, squeezed, standsIn } from "./words.ts";

const FENCE_IN_PRESS = /^([> ]*\| .*)PBEM/gm;
const FENCE = /(BEGIN|END)[\s>]+PBEM/g;
const BANNER = /={20}[\s>]+[^\n]{1,200}: report \d/;

/** A document of an earlier release, or one that has lost its signature. */
export interface Unsigned {
  text: string;
  fields?: Json;
  /** Who signed it and encrypted it to the reader, as earlier releases did. */
  sealedBy?: PublicKey;
}

export interface Found {
  /** Of a document that came in text and in JSON, the copy that has its words. */
  signed: SignedDocument[];
  unsigned: Unsigned[];
  /** Why each block that might have been the reader's could not be used. */
  troubles: Refused[];
  /** Why each block that is encrypted stayed shut. */
  closed: Refused[];
  /** Whether the text stops in the middle of a document. */
  cut: boolean;
  /** How the words beside a block were changed, in sentences. */
  changes: string[];
  /** Whether the words beside a block are not all those that it signs. */
  otherWords: boolean;
}

export const isJsonText = (text: string) => text.trimStart().startsWith("{");

/** Whether there is a report, a receipt or a checkpoint in them, plain or encrypted. */
export function holdsDocuments(texts: string[]): boolean {
  return texts.some((text) =>
    isJsonText(text)
      ? /"(checkpoint|signature)"/.test(text)
      : holdsEvidence(text) || lastBlock(LABEL, text) || dispatches(text).length,
  );
}

/** Refuses texts in which something is there to be read, and nothing can be. */
export async function find(texts: string[], key: PrivateKey | undefined): Promise<Found> {
  const found: Found = {
    signed: [],
    unsigned: [],
    troubles: [],
    closed: [],
    cut: false,
    changes: [],
    otherWords: false,
  };
  const prose = texts.filter((text) => !isJsonText(text));
  const loose = texts.filter(isJsonText).map(parseDocument);
  for (const text of prose) plain(found, text);
  for (const fields of loose) if (fields.signature) add(found, verifyDocument(fields));
  const sealed = prose.map((text) => dispatches(withoutPress(text))).find((all) => all.length);
  for (const item of sealed ?? []) await encrypted(found, item, key);
  found.cut = isCut(withoutPress(prose[0] ?? ""));
  if (found.signed.length || found.unsigned.length) return found;
  const inClear = prose.find(holdsEvidence) ?? texts.find(isJsonText);
  const [why] = [...found.troubles, ...(key || !inClear ? found.closed : [])];
  if (why) throw why;
  if (inClear) found.unsigned.push({ text: isJsonText(inClear) ? "" : inClear, fields: loose[0] });
  return found;
}

/** Press is set behind a bar, and may imitate a fence. */
const withoutPress = (text: string) =>
  text.replace(FENCE_IN_PRESS, (line) => line.replaceAll("PBEM", "pbem"));

function add({ signed }: Found, document: SignedDocument): void {
  const at = signed.findIndex(({ digest }) => digest === document.digest);
  if (at < 0) signed.push(document);
  else if (!signed[at]?.fields.text) signed[at] = document;
}

function plain(found: Found, text: string): void {
  const all = blocks(LABEL, withoutPress(text)).filter((block) => !isMention(block));
  const opened = all.map((block) => attempt(() => verifyDocument(unpacked(block))));
  // Press that was copied from HTML has no bar, but the signed words show that it is press.
  const said = opened.map((each) =>
    each instanceof Refused ? "" : squeezed(String(each.fields.text)),
  );
  let start = 0;
  for (const [at, block] of all.entries()) {
    const [document, imitation] = [opened[at], squeezed(LABEL + block.body).slice(0, 50)];
    if (!document || said.slice(at + 1).some((words) => words.includes(imitation))) continue;
    if (document instanceof Refused) {
      found.troubles.push(document);
      continue;
    }
    // A mail's HTML has the blocks of its text, and the words set out otherwise.
    const known = found.signed.some(({ digest }) => digest === document.digest);
    if (!known) compareWords(found, document, text.slice(start, block.start));
    add(found, document);
    start = block.end;
  }
}

function compareWords(found: Found, { fields }: SignedDocument, before: string): void {
  const words = shaped(fields.text ?? "", Text);
  const shown = before.slice(0, lastBlock(CHECKPOINT, withoutPress(before))?.start);
  if (standsIn(words, shown)) return;
  const change = changeIn(words, withoutBlocks(shown));
  if (change) found.changes.push(change);
  found.otherWords = true;
}

async function encrypted(found: Found, item: Dispatch | Refused, key: PrivateKey | undefined) {
  try {
    if (item instanceof Refused) throw item;
    if (!key) throw new NeedsKey();
    const { text, key: sealedBy } = await unseal(item, key);
    const fields = parseDocument(text);
    if (fields.signature) add(found, verifyDocument(fields));
    else found.unsigned.push({ text: shaped(fields.text, Text), fields, sealedBy });
  } catch (error) {
    if (!(error instanceof Refused)) throw error;
    const shut = error instanceof NeedsKey || error instanceof NotForThisKey;
    (shut ? found.closed : found.troubles).push(error);
  }
}

/** It ends inside a block, or in the words of a document whose blocks never come. */
function isCut(text: string): boolean {
  const last = [...text.matchAll(FENCE)].at(-1);
  return last !== undefined && (last[1] === "BEGIN" || BANNER.test(text.slice(last.index)));
}
