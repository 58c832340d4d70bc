"""Taking what a player has signed: an entry, a withdrawal, a protest or a result."""

from collections.abc import Iterator
from dataclasses import dataclass

from pbem.errors import Refused, WrongUse
from pbem.judge.core.office import Office
from pbem.judge.intake import opened
from pbem.judge.stale import checkpoints_in
from pbem.mail.messages import find_messages
from pbem.mail.parts import all_text
from pbem.proof.signed import Signed
from pbem.reports.documents import Document
from pbem.text import listed
from pbem.tournament import messages, words
from pbem.tournament.director import boards, founding, stale
from pbem.tournament.director.book import Book, Director
from pbem.tournament.entries import Player, Request
from pbem.tournament.ledger import digest_of
from pbem.tournament.messages import Enter, Message, Protest, Statement


@dataclass(frozen=True)
class Taken:
    answer: Document
    subject: str
    new: bool = True
    mailed: bool = False
    """Whether the answer has gone to its signer's recorded address."""
    waits: bool = False
    """Whether it is an entry that the director has yet to admit."""


def take_all(office: Office, content: bytes) -> Iterator[Taken | Refused]:
    """What becomes of each message in a file that the director hands in."""
    try:
        yield from stale.inspect(office, checkpoints_in(all_text(content)))
        found = find_messages(content)
    except Refused as refusal:
        yield refusal
        return
    for message in found:
        try:
            yield take(office, opened(office, message))
        except Refused as refusal:
            yield refusal


def take(office: Office, signed: Signed, *, by_mail: bool = False) -> Taken:
    """Log it and post its answer; or raise `Refused`, and log nothing of it."""
    message = Message.read(signed)
    director = Director(office, message.tournament)
    try:
        player = director.ledger.holder_of(signed.key.line)
    except WrongUse:
        raise Refused(
            f"this home has no tournament {message.tournament[:16]}... Is it meant for another?"
        ) from None
    if player and isinstance(message.wish, messages.Withdraw):
        boards.catch_up(director, player)  # A game that is already won must not be forfeited.
    with director.book() as book:
        if (n := book.ledger.texts.get(digest_of(signed))) is not None:
            title = "Already taken"
            return Taken(book.notice(title, f"That request is entry {n}."), title, new=False)
        if isinstance(message.wish, Enter) and not player:
            if by_mail and book.ledger.entries_open:
                # Anyone can write to the judge, and only the director admits players.
                title = f"The entry of {message.wish.player} waits"
                notice = book.notice(
                    title, "It has been passed to the director, who admits players."
                )
                return Taken(notice, title, waits=True)
            return _enter(book, signed, message.wish, message.address(signed))
        if player is None:
            raise Refused(f"the key {signed.key.fingerprint} has not entered {book.ledger.name}.")
        taken = _request(book, signed, player, message.wish)
    boards.catch_up(director, player)
    return taken


def _enter(book: Book, signed: Signed, wish: Enter, address: str) -> Taken:
    book.append(Player(wish.player, signed.key.line, wish.name, signed.record()))
    if address:
        book.log.record_address(wish.player, address)
    return Taken(
        founding.welcome(book, wish.player), f"{wish.player} has entered", mailed=bool(address)
    )


def _request(book: Book, signed: Signed, player: str, wish: messages.Wish) -> Taken:
    n, told, quoting = book.append(Request(player, signed.record())).n, [player], ""
    if isinstance(wish, Protest):
        title, quoting = f"Protest {n}, by {player}", wish.words
        said = "It is logged. No round is drawn, and no final table made, until it is answered."
        how = f"Answer it with `pbem tournament rule` and --protest {n}."
        book.tell_director(title, how, quoting=quoting)
    elif isinstance(wish, Statement):
        board = book.ledger.board(wish.board)
        title, told = f"A result for board {board.label}, signed by {player}", board.players
        playing = (other for other in board.players if other not in board.forfeits)
        others = [other for other in playing if board.statements.get(other) != wish.outcome]
        typed = f"result {board.label}: {words.placing(wish.outcome.places, wish.outcome.scores)}"
        awaited = f"It waits for {listed(others)} to sign the same, with `pbem tournament ask`."
        said = f'It is logged: "{typed}". {awaited if others else "All have now signed it."}'
    else:
        title = f"{player} has withdrawn"
        said = "Results so far stand, and a game that is still in play is forfeited."
        book.tell_director(title, said)
    book.send(told, title, notice := book.notice(title, said, quoting=quoting))
    return Taken(notice, title, mailed=player in book.log.addresses())
