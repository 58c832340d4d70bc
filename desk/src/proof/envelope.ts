/** The envelope: a signed text padded, encrypted with age and armoured, safe to post anywhere. */

import { Decrypter, Encrypter } from "age-encryption";

import { Refused, refuse } from "../errors.ts";
import { grease, identity, recipient } from "./age.ts";
import { armour } from "./armour.ts";
import type { PrivateKey, PublicKey } from "./keys.ts";

export const LABEL = "PBEM MESSAGE";
const SMALLEST = 2048;
const LINE_FEED = 10;

export class NotForThisKey extends Refused {}

export class NeedsKey extends Refused {
  constructor() {
    super("this mail is encrypted, and needs your key.");
  }
}

export async function enclose(plain: Uint8Array, readers: PublicKey[]): Promise<string> {
  // age does not hide length, and length would tell a long turn from a quiet one.
  let size = SMALLEST;
  while (size < plain.length) size *= 2;
  const padded = new Uint8Array(size).fill(LINE_FEED);
  padded.set(plain);
  const age = new Encrypter();
  for (const key of new Map(readers.map((key) => [key.line, key])).values()) {
    age.addRecipient(recipient(key));
  }
  age.addRecipient(grease);
  return armour(LABEL, await age.encrypt(padded));
}

/** What an envelope holds, with its padding. */
export async function disclose(encrypted: Uint8Array, key: PrivateKey): Promise<Uint8Array> {
  const [age, own] = [new Decrypter(), identity(key)];
  age.addIdentity({
    async unwrapFileKey(stanzas) {
      const fileKey = await own.unwrapFileKey(stanzas);
      if (fileKey) return fileKey;
      throw new NotForThisKey("it is encrypted to another key. Load the key that you joined with.");
    },
  });
  try {
    return await age.decrypt(encrypted);
  } catch (error) {
    if (error instanceof NotForThisKey) throw error;
    return refuse("the encrypted block is damaged. Copy it again, whole.");
  }
}
