import json
import subprocess

import pytest

from pbem.errors import Refused
from pbem.proof import sshsig
from pbem.proof.armour import armour
from pbem.proof.checkpoint import Checkpoint
from pbem.proof.documents import SignedDocument
from pbem.proof.encoding import canonical, from_base64, to_base64
from pbem.proof.keys import PrivateKey
from pbem.proof.signed import Signed

KEY = PrivateKey(bytes(range(32)))
FIELDS = {"kind": "notice", "quoted": f"request: {'0' * 64}\nturn: 1\n\nrun force\n", "é": 1.5}


def test_a_document_and_a_message_cannot_pass_for_each_other():
    document, text = SignedDocument.make(FIELDS, KEY), canonical(FIELDS).decode()
    with pytest.raises(Refused, match="namespace"):
        Signed.parse((text + armour(sshsig.LABEL, document.signature.blob)).encode())
    with pytest.raises(Refused, match="namespace"):
        Signed.from_record({"text": text, "signature": document.json()["signature"]})
    with pytest.raises(Refused, match="namespace"):
        SignedDocument.verify(FIELDS | {"signature": Signed.make(text, KEY).record()["signature"]})


def test_a_documents_signature_cannot_sign_a_checkpoint():
    true = Checkpoint.sign("0" * 64, 1, bytes(32), KEY)
    body, _, line = true.note.rpartition(" ")
    raw = SignedDocument.make({"kind": true.note.partition("\n\n")[0] + "\n"}, KEY).signature.raw
    forged = Checkpoint.parse(f"{body} {to_base64(from_base64(line.strip())[:4] + raw)}\n")
    assert (true.signed_by(KEY.public), forged.signed_by(KEY.public)) == (True, False)


def test_the_order_and_spacing_of_its_json_do_not_matter():
    signed = SignedDocument.make(FIELDS, KEY)
    saved = json.dumps(dict(reversed(signed.json().items())), indent=3)
    assert SignedDocument.verify(json.loads(saved)) == signed


def test_ssh_keygen_verifies_one(program, tmp_path):
    (tmp_path / "sig").write_text(
        armour(sshsig.LABEL, SignedDocument.make(FIELDS, KEY).signature.blob)
    )
    (tmp_path / "signers").write_text(f"referee {KEY.public.line}\n")
    verify = ["-Y", "verify", "-f", "signers", "-I", "referee", "-n", "pbem-document", "-s", "sig"]
    subprocess.run(
        [program("ssh-keygen"), *verify], input=canonical(FIELDS), cwd=tmp_path, check=True
    )
