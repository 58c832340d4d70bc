"""The other ways in which players write fleets orders. Rules version 2 began to read them."""

import re

from pbem.kit import Punctuation, Rewordings, ambiguous, in_order, not_begun_by

_PLAY = "play|fire|launch|lay|use"


def _copies(found: re.Match[str]) -> str:
    return found[1] + ", ".join([found[3]] * int(found[2]))


def _discards(found: re.Match[str]) -> str:
    """`2 Torpedoes`, `2x Torpedo` and `Torpedo x2` each name the card twice."""
    cards = re.sub(r"(?i)(^|, | and )([^,]+?) x ?([1-9])\b", r"\1\3 \2", found[1])
    copies = r"(?i)(^|, | and )([1-9])(?: ?x)? ([^,]+?)(?:e?s)?(?=,| and |$)"
    return f"discard {re.sub(copies, _copies, cards)}"


REWORDINGS = Rewordings(
    not_begun_by(f"{_PLAY}|strike|shift|dive|discard|stop"),
    (r"\((?:from )?(pile [^()]*)\)", r"from \1"),
    (r"\(((?:from|with|to) [^()]*)\)", r"\1"),
    (r"(?<=[ ,])# ?(?=\d)", ""),
    (r"\b(row|pile|attack) ?(?:# ?|no\.? ?|number )?(?=\d)", r"\1 "),
    (r'\b(\d+)(?:"|[ -]inch\b)', r"\1in"),
    (r"(?<=\w) (?:my|our|an?) (?!at |from |with )", " "),
    (r" (?:versus|vs\.?|targeting) ", " at "),
    (r" using ", " with "),
    (r"^shoot (?:at )?(?=.+ with )(?!.+ at )", "attack "),
    (r"^shoot ", "play "),
    (r"^launch (?:air ?|carrier )?strike ", "strike "),
    (rf"^(?:{_PLAY}) (.+) to stop (.+)", r"stop \2 with \1"),
    (r"^dive all (?:subs|submarines)$", "dive all"),
    (r"^submerge\b", "dive"),
    (r"^repair ", "play Damage Control on "),
    (r"^(?:block|cancel) (?=\d|attacks? \d)", "stop "),
    ambiguous(
        rf"^(?:{_PLAY}) (?:\d ?x |[2-9] (?!in\b|guns?\b)|.* x ?\d\b)",
        "each card is a play of its own. Give each a line, with its target.",
    ),
    ambiguous(
        r"^stop (?:all|everything|both)\b",
        'each attack takes a card. Give their numbers, as in "stop 1, 2".',
    ),
    (r"^discard (.+)", _discards),
    (r"^((?:shift|move) .+) -> ", r"\1 to "),
    (r" -> (?=row )", " to "),
    (r"^strike (?:from )?(?!->)(.+?) -> ", r"strike from \1 at "),
    (r" -> ", " at "),
    (r"^((?:shift|move) .+?) (?:forwards|ahead|up)$", r"\1 forward"),
    (r"^((?:shift|move) .+?) backwards?$", r"\1 back"),
    (r" (?:to|in|into) (?:the )?(?:front|front row|first row)$", " to row 1"),
    (r" (?:to|in|into) (?:the )?second row$", " to row 2"),
    (r" (?:to|in|into) (?:the )?third row$", " to row 3"),
    (r" into row ", " to row "),
    (r"^(?!defend )(.+?) (?:fires|launches|plays) (.+?) (at|on) ", r"play \2 from \1 at "),
    (r"^(?!defend )(.+?) strikes (?:at )?", r"strike from \1 at "),
    (r"^(?:attack|fire at|fire on) (.+?) with (.+?)(?= from |$)", r"play \2 at \1"),
    (r"^strike (?!at |on |against |from |with )", "strike at "),
    in_order(f"{_PLAY}|strike", "from", "at|on|against|to|in", "with"),
    (r" if (?:it is|it's|it would be) sinking$", " if sinking"),
)


class FleetsPunctuation(Punctuation):
    def takes_number(self, order: str) -> bool:
        numbered = r"\b(row|pile)$|^(stop|block|cancel)( attacks?)?( ?(# ?)?\d+(,| and|, and| &))*$"
        return re.search(numbered, order) is not None
