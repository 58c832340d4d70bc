"""Holding a document to who its reader is, and to what that reader has signed."""

from collections.abc import Iterator

from pbem.claims.claim import Claim
from pbem.claims.log import Known
from pbem.claims.seats import seat_in
from pbem.errors import Refused
from pbem.player.memory import Memory, SeatMemory
from pbem.player.papers import Papers, Sent
from pbem.proof.encoding import is_hash
from pbem.proof.keys import PublicKey
from pbem.reports.documents import Notice, Receipt, Report
from pbem.text import listed, quoted


def note_holder(memory: Memory, claim: Claim) -> None:
    if claim.holder:
        held = seat_in(claim.holder)
        own = memory.seat(held.seat)
        own.holder = max(own.holder or (0, ""), (claim.holder.n, held.key))


def vouches_for(claim: Claim, key: PublicKey | None) -> bool:
    """Whether it shows this key's own signature in its game, as no stranger's game could."""
    held = seat_in(claim.holder) if claim.holder else None
    return bool(key and held and held.key == key.line and (held.join or claim.filed))


def check_seat(memory: Memory, claim: Claim, key: PublicKey | None) -> tuple[bool, str]:
    """Whether the document is the reader's own, and a sentence on it. `key` is the one given."""
    seat = claim.source.fields.get("seat")
    if not (claim.holder or (isinstance(claim.document, Report) and seat)):
        return True, ""
    assert isinstance(seat, str)
    own = memory.seats.get(seat, SeatMemory())
    mine, held = key.line if key else own.key, seat_in(claim.holder) if claim.holder else None
    if held and held.key == mine:
        return True, f"{'This' if key else 'Your'} key holds the seat {seat}."
    holder = "nobody holds it"
    if held:
        whose = "the referee's own key" if held.clerked else PublicKey.parse(held.key).fingerprint
        holder = f"it is held by {whose}"
    if mine is None:
        return False, f"Whether the seat {seat} is yours is unchecked without --key: {holder}."
    if (
        own.holder
        and own.holder[1] == mine
        and own.holder[0] > (claim.holder.n if claim.holder else 0)
    ):
        return False, f"It was written before your key took the seat {seat}."
    signed_for_it = own.revisions and own.key == mine
    if not signed_for_it and (others := [s for s in memory.seats_of(mine) if s != seat]):
        return False, f"It is for {seat}, which is not your seat: you play {listed(others)}."
    raise Refused(
        f"the seat {seat} is not this key's: {holder}, and yours is "
        f"{PublicKey.parse(mine).fingerprint}. The log takes no orders of yours for {seat}."
    )


def against_signed(papers: Papers, claim: Claim) -> Iterator[str]:
    """Sentences for the reader. Whatever was signed may never have been sent, so few are alarms."""
    match claim.document:
        case Receipt() as receipt:
            yield from _orders(papers, claim, receipt.turn, receipt.revision)
        case Report(played=played) as report if report.seat:
            if played:
                yield from _orders(papers, claim, report.turn, played.revision)
            yield from votes_taken_back(papers.sent(report.turn), Known.of(claim))
        case Notice(answers=answers) as notice if is_hash(answers):
            for sent in papers.sent(digest=str(answers)):
                yield from _answer(papers, notice, sent)


def _orders(papers: Papers, claim: Claim, turn: int, revision: int | None) -> Iterator[str]:
    held = seat_in(claim.holder) if claim.holder else None
    signed = {
        sent.signed.digest: sent.orders.revision
        for sent in papers.sent(turn)
        if held
        and sent.orders
        and (sent.orders.seat, sent.signed.key.line) == (held.seat, held.key)
    }
    if claim.filed and claim.filed.digest in signed:
        yield "Those are the very orders that you signed here."
    elif claim.filed and signed:
        yield "Your key signed those orders, but not on this machine."
    last = max(signed.values(), default=-1)
    if isinstance(claim.document, Report) and last > (-1 if revision is None else revision):
        yield (
            f"You also signed revision {last}, which is not in the log. "
            "If you sent it in time, ask the referee why."
        )
    elif revision is not None and last > revision:
        yield f"You have also signed revision {last}. This is no receipt for that."


def _answer(papers: Papers, notice: Notice, sent: Sent) -> Iterator[str]:
    if sent.request:
        yield f"It answers your request {quoted(sent.request.plain_words, 40)}."
    for digest in sent.takes_back:
        votes = (vote.request for vote in papers.sent(digest=digest))
        words = listed(quoted(vote.plain_words) for vote in votes if vote)
        if digest in notice.withdraws:
            yield f"It binds the referee not to use your vote {words}."
        elif digest in sent.acknowledged:
            raise Refused(
                f"it does not take back your vote {words}, which the referee has acknowledged. "
                "That vote could still be used: tell the other players."
            )
        else:
            yield f"It does not mention your vote {words}. If you sent that, withdraw it again."


def votes_taken_back(sent: list[Sent], known: Known) -> Iterator[str]:
    """With an answer that names the vote, this is a contradiction. Without one it is a doubt."""
    for digest in dict.fromkeys(digest for each in sent for digest in each.takes_back):
        if digest in known.votes:
            yield (
                f"WARNING: entry {known.votes[digest][1].n} rests on a vote of yours that you "
                "signed a request to take back. No answer read here says that it came in time."
            )
