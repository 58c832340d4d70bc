/** SSHSIG, the signature that `ssh-keygen -Y sign -n pbem` makes. */

import { sha256, sha512 } from "@noble/hashes/sha2.js";

import { refuse } from "../errors.ts";
import { quoted } from "../text.ts";
import { equal, joined, utf8 } from "./encoding.ts";
import { KEY_TYPE, type PrivateKey, PublicKey } from "./keys.ts";
import { Wire, strings } from "./wire.ts";

const NAMESPACE = "pbem";
const MAGIC = utf8("SSHSIG");
const PREAMBLE = joined(MAGIC, Uint8Array.of(0, 0, 0, 1));
const DAMAGED = "the signature is damaged.";

function signedData(
  algorithm: "sha256" | "sha512",
  text: string,
  namespace = NAMESPACE,
): Uint8Array {
  const digest = { sha256, sha512 }[algorithm](utf8(text));
  return joined(MAGIC, strings(namespace, "", algorithm, digest));
}

export function signatureOf(text: string, key: PrivateKey): Uint8Array {
  const signature = strings(KEY_TYPE, key.sign(signedData("sha512", text)));
  return joined(PREAMBLE, strings(key.public.blob, NAMESPACE, "", "sha512", signature));
}

/** The key that signed `text`. Whose key that is, the caller must check. */
export function signerOf(text: string, blob: Uint8Array, expected = NAMESPACE): PublicKey {
  const wire = new Wire(blob, DAMAGED);
  if (!equal(wire.take(PREAMBLE.length), PREAMBLE)) refuse(DAMAGED);
  const key = PublicKey.fromBlob(wire.bytes());
  const [namespace, , algorithm] = [wire.text(), wire.bytes(), wire.text()];
  const signature = wire.inner();
  const [kind, raw] = [signature.text(), signature.bytes()];
  wire.end();
  signature.end();
  if (namespace !== expected) refuse(`it is signed for the namespace ${quoted(namespace)}.`);
  if (kind !== KEY_TYPE || (algorithm !== "sha256" && algorithm !== "sha512")) refuse(DAMAGED);
  const holds = key.verifies(raw, signedData(algorithm, text, expected));
  return holds ? key : refuse("the signature does not match the text.");
}
