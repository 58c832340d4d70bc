"""Commands that settle disputes: audit, prove and odds."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, NoReturn

import typer

from pbem import files
from pbem.cli.app import AsJson, HomeOption, Output, UnusedHome, app, note, rendered, show, spare
from pbem.cli.player.letters import KEY, load_key
from pbem.errors import Refused, WrongUse, reading

if TYPE_CHECKING:
    from pbem.audit.export import Export
    from pbem.audit.verdict import Verdict
    from pbem.proof.evidence import Evidence
    from pbem.proof.excerpts import Proof
    from pbem.tournament.audit import Verdict as TournamentVerdict

Against = Annotated[
    list[Path] | None,
    typer.Option(metavar="FILE", help="A checkpoint, receipt or report that it must contain."),
]
Full = Annotated[bool, typer.Option("--full", help="Fail if any check cannot be made.")]
RollName = Annotated[str | None, typer.Option("--roll", metavar="T.K", help="Turn and number.")]


def _evidence(path: Path) -> "Evidence":
    from pbem.mail.parts import parts_of
    from pbem.proof.evidence import Evidence

    with reading(path):
        texts = [part.text() for part in parts_of(files.read_bytes(path, files.MAIL_LIMIT))] or [""]
        # In a saved mail, the attached JSON says more than the text.
        return Evidence.read(next((text for text in texts if text.startswith("{")), texts[0]))


def proof_text(proof: "Proof") -> str:
    """A proof under its own summary. Making one checks it."""
    from pbem.audit.proofs import weigh

    return rendered(replace(weigh(proof), block=proof.block()))


@contextmanager
def _progress(size: int) -> Iterator[Callable[[int], None]]:
    bar = typer.progressbar(
        length=size,
        label="Auditing",
        file=sys.stderr,
        hidden=not sys.stderr.isatty(),
        update_min_steps=size // 200 + 1,
    )
    with bar:
        yield bar.update
        bar.finish()
        bar.render_progress()


def _audited(export: "Export", against: "dict[str, Evidence] | None" = None) -> "Verdict":
    from pbem.audit import auditor

    with _progress(export.size()) as advance:
        return auditor.audit(export, against, advance)


def audited_tournament(folder: Path, against: list[Path] | None = None) -> "TournamentVerdict":
    from pbem.audit.export import Export
    from pbem.tournament import audit as tournament

    export, evidence = Export(folder), {str(path): _evidence(path) for path in against or ()}
    if _begins_with(export, "game"):
        raise WrongUse(f"{folder} is one game, and not a tournament. Run: pbem audit {folder}")
    games = (Export(path).size() for path in export.folder.glob("games/*") if path.is_dir())
    with _progress(sum(games)) as advance:
        return tournament.audit(export, evidence, advance)


def _begins_with(export: "Export", entry_type: str) -> bool:
    with suppress(Refused):  # The audit proper will name the fault.
        return next(export.log(), b"").endswith(f'"type":"{entry_type}"}}'.encode())
    return False


def _one_game(folder: Path) -> "Export":
    from pbem.audit.export import Export

    if _begins_with(export := Export(folder), "tournament"):
        raise WrongUse(f"{folder} is a tournament. Give one game, as in {folder / 'games' / '1.1'}")
    return export


def conclude(verdict: "Verdict | TournamentVerdict", full: bool) -> NoReturn:
    if full and not (verdict.failure or verdict.complete):
        note("pbem: --full was asked for, and not every check could be made.")
    raise typer.Exit(bool(verdict.failure or (full and not verdict.complete)))


def _audit_proof(path: Path, as_json: bool, output: Path | None) -> None:
    from pbem.audit import proofs
    from pbem.audit.verdict import Failure, Verdict
    from pbem.mail.parts import all_text
    from pbem.proof.excerpts import Proof

    data = files.read_bytes(path, files.MAIL_LIMIT)
    try:
        finding = proofs.weigh(Proof.read(text := all_text(data)))
        proofs.check_prose(text, finding)
    except Refused as refusal:
        show(rendered(Verdict(failure=Failure(refusal.message)), as_json=as_json), output)
        raise typer.Exit(1) from None
    show(rendered(finding, as_json=as_json), output)


@app.command()
def audit(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="An export; or a proof's file.")],
    roll: RollName = None,
    against: Against = None,
    full: Full = False,
    as_json: AsJson = False,
    output: Output = None,
    home: UnusedHome = None,
) -> None:
    """Check an export or a proof, trusting nobody."""
    from pbem.audit import derivation, proving
    from pbem.audit.export import Export
    from pbem.proof.encoding import to_json
    from pbem.reports import render

    spare(output, folder, *(against or ()))
    if folder == files.STANDARD_INPUT or files.as_typed(folder).is_file():
        if roll or against or full:
            raise WrongUse("--roll, --against and --full need an export's folder, not a file.")
        _audit_proof(folder, as_json, output)
        return
    if not roll and _begins_with(Export(folder), "tournament"):
        show(rendered(whole := audited_tournament(folder, against), as_json=as_json), output)
        conclude(whole, full)
    export, wanted = _one_game(folder), derivation.roll_name(roll) if roll else None
    evidence = {str(path): _evidence(path) for path in against or ()}
    verdict = _audited(export, evidence)
    if verdict.failure and (
        fork := proving.fork(export, [e.checkpoint for e in evidence.values()])
    ):
        with suppress(Refused):  # A checkpoint that the referee did not sign proves nothing.
            verdict.fork = proof_text(fork)
    if wanted and not verdict.failure:
        steps = derivation.derive(export.log(), *wanted)
        show(render.as_json(to_json(steps)) if as_json else derivation.explain(steps), output)
        note("The log that holds this roll passes its audit.")
    else:
        show(rendered(verdict, as_json=as_json), output)
    conclude(verdict, full)


@app.command()
def prove(
    source: Annotated[
        Path, typer.Argument(metavar="FROM", help="An export, your report in JSON, or a receipt.")
    ],
    roll: RollName = None,
    seal: Annotated[
        str | None, typer.Option(metavar="LABEL", help="Open this seal of yours, and no other.")
    ] = None,
    orders: Annotated[
        Path | None, typer.Option(metavar="SIGNED", help="Show what the receipt's orders were.")
    ] = None,
    key: Annotated[Path | None, KEY] = None,
    output: Output = None,
    home: HomeOption = None,
) -> None:
    """Make a proof to post: of a roll, a filed order or a secret."""
    from pbem.audit import derivation, proving
    from pbem.player.reading import own_messages

    if bool(roll) + bool(seal) + bool(orders) > 1:
        raise WrongUse("give only one of --roll, --seal and --orders.")
    spare(output, source, orders, key)
    wanted, signed = derivation.roll_name(roll) if roll else None, None
    if orders:
        with reading(orders):
            signed = own_messages(
                files.read_bytes(orders, files.MAIL_LIMIT), load_key(key) if key else None
            )[-1]
    with reading(source):
        if files.as_typed(source).is_dir():
            if not wanted:
                raise WrongUse("from an export, say which roll: --roll T.K")
            proof = proving.Source.of_export(_one_game(source)).roll(*wanted)
        elif wanted:
            proof = proving.Source.of_report(_evidence(source)).roll(*wanted)
        elif seal:
            report = _evidence(source)
            proof = proving.Source.of_report(report).seal(seal, report.openings)
        else:
            proof = proving.filing(_evidence(source), signed)
        show(proof_text(proof), output)
    if signed:
        note("Warning: it shows your orders and your share of the dice. Post it after the turn.")


@app.command()
def odds(
    about: Annotated[
        list[str], typer.Argument(metavar="WHAT...", help="Dice, orders, or an export's folder.")
    ],
    report: Annotated[
        Path | None, typer.Option(metavar="REPORT.json", help="The position for the orders.")
    ] = None,
    enemy: Annotated[
        list[str] | None, typer.Option(metavar="ORDER", help="A standing order to suppose.")
    ] = None,
    roll: RollName = None,
    as_json: AsJson = False,
    output: Output = None,
    home: UnusedHome = None,
) -> None:
    """Exact odds before or after a battle, and each seat's luck.

    \b
    pbem odds 3d6+1
    pbem odds --report report.json attack Kazakh from Tibet with 4 armies
    pbem odds EXPORT --roll 3.2
    pbem odds EXPORT
    """
    from pbem.audit import derivation, luck
    from pbem.player import checking
    from pbem.player.odds import foresee

    words = " ".join(about)
    path = files.as_typed(Path(words[:200]))
    if path.is_dir() or roll:
        export, wanted = _one_game(path), derivation.roll_name(roll) if roll else None
        if _audited(export).failure:
            raise Refused(
                f"this export fails its audit, which matters more. Run: pbem audit {path}"
            )
        found = luck.hindsight(export.log(), *wanted) if wanted else luck.luck(export.log())
        return show(rendered(found, as_json=as_json), output)
    own = None
    if report:
        with reading(report):
            own = checking.read_report(files.read_text(report, files.MAIL_LIMIT))
    text = files.read_text(path) if path.is_file() else words.replace(";", "\n")
    return show(rendered(foresee(text, own, enemy or ()), as_json=as_json), output)
