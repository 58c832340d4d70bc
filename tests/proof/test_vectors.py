"""Known answers published by others."""

import base64
import json

import pytest

from pbem.errors import Refused
from pbem.proof import beacon, chain, dice, tree
from pbem.proof.checkpoint import Checkpoint, InclusionProof
from pbem.proof.encoding import canonical
from pbem.proof.keys import PublicKey
from tests.proof.trees import grown


def load(path):
    return json.loads(path.read_text(encoding="utf-8"))


@pytest.fixture
def leaves(vectors):
    return [bytes.fromhex(leaf) for leaf in load(vectors / "rfc6962/roots.json")["leaves_hex"]]


@pytest.mark.parametrize("case", range(3))
def test_dice(vectors, case):
    known = load(vectors / "dice.json")[case]
    shares = {seat: pair["link"] for seat, pair in known["seats"].items()}
    beacon = known["beacon"] and known["beacon"]["signature"]
    parts = known["game"], known["turn"], known["referee"]["link"], shares, beacon
    assert dice.seed_text(*parts) == known["seed_text"]
    assert dice.turn_seed(*parts) == known["seed"]
    for pair in known["referee"], *known["seats"].values():
        assert chain.hashed(pair["link"], known["turn"]) == pair["anchor"]
    veiled = dice.veiled_seed(known["veil_secret"], known["seed"])
    for seed, rolls in (known["seed"], known["rolls"]), (veiled, known["veiled_rolls"]):
        for roll in rolls:
            faces = dice.faces(seed, roll["index"], roll["sides"], len(roll["faces"]))
            assert list(faces) == roll["faces"]


def test_tree_roots(vectors, leaves):
    roots = [grown(leaves[:size])[0].root().hex() for size in range(9)]
    assert roots == load(vectors / "rfc6962/roots.json")["root_hex_by_size"]


@pytest.mark.parametrize("case", range(5))
def test_inclusion_paths(vectors, leaves, case):
    known = load(vectors / f"rfc6962/inclusion-{case}.json")
    path = [base64.b64decode(node) for node in known["proof"] or ()]
    root, leaf = (base64.b64decode(known[key]) for key in ("root", "leafHash"))
    assert tree.inclusion_path(grown(leaves)[1], known["leafIdx"], known["treeSize"]) == path
    assert tree.includes(root, known["treeSize"], known["leafIdx"], leaf, path)


@pytest.mark.parametrize("case", range(5))
def test_consistency_paths(vectors, leaves, case):
    known = load(vectors / f"rfc6962/consistency-{case}.json")
    path = [base64.b64decode(node) for node in known["proof"] or ()]
    old, new = (base64.b64decode(known[key]) for key in ("root1", "root2"))
    assert tree.consistency_path(grown(leaves)[1], known["size1"], known["size2"]) == path
    assert tree.extends(new, known["size2"], old, known["size1"], path)


@pytest.mark.parametrize("name", ["arrays", "french", "structures", "unicode", "values", "weird"])
def test_canonical_json(vectors, name):
    expected = (vectors / f"rfc8785/output/{name}.json").read_bytes()
    assert canonical(load(vectors / f"rfc8785/input/{name}.json")) == expected


def verifier(path):
    name, _, key = path.read_text().strip().split("+", 2)
    return PublicKey(base64.b64decode(key)[1:]), name


@pytest.mark.parametrize("name", ["gosum-6476701", "gosum-35225469", "rekor-staging"])
def test_real_checkpoints_verify_until_changed(vectors, name):
    folder = vectors / "signed-note"
    note = (folder / f"{name}.checkpoint").read_text(encoding="utf-8")
    key = verifier(folder / ("gosum.vkey" if "gosum" in name else f"{name}.vkey"))
    checkpoint = Checkpoint.parse(note)
    assert checkpoint.signed_by(*key)
    assert not Checkpoint.parse(note.replace(f"\n{checkpoint.size}\n", "\n7\n")).signed_by(*key)


def test_a_real_tlog_proof(vectors):
    text = (vectors / "signed-note/rekor-staging.tlog-proof").read_text(encoding="utf-8")
    leaf = (vectors / "signed-note/rekor-staging.leaf").read_bytes()
    proof = InclusionProof.parse(text)
    assert str(proof) == text
    assert proof.proves(leaf)
    assert not proof.proves(leaf + b" ")


def test_real_beacon_rounds_verify_offline_and_only_as_themselves(vectors):
    info, rounds = (load(vectors / f"drand-quicknet/{name}.json") for name in ("info", "rounds"))
    assert (info["hash"], info["public_key"]) == (beacon.CHAIN, beacon.PUBLIC_KEY)
    assert beacon.due(2).timestamp() == info["genesis_time"] + info["period"]
    for known in rounds:
        number, signature = known["round"], known["signature"]
        assert beacon.signature_in(json.dumps(rounds), number) == signature
        for wrong in (number + 1, signature), (number, "c0" + "00" * 47), (number, signature[2:]):
            with pytest.raises(Refused, match="not the beacon's signature"):
                beacon.verify(*wrong)
