"""The other ways in which players write carriers orders. Rules version 3 began to read them."""

import re

from pbem.kit import (
    DECIMAL,
    QUOTATION,
    Punctuation,
    Rewording,
    Rewordings,
    Unreadable,
    ambiguous,
    in_order,
    in_thousands,
    not_begun_by,
)

_END = r",? (?:if|unless|until) |$"
_COUNT = r"(?:\d+|all|an?)"
_GROUND = "army|armies|tanks?|helicopters?"
_SHIPS = "navy|navies|submarines?|subs?"
_RESOURCES = "grains?|oils?|minerals?"
_THINGS = f"{_GROUND}|{_SHIPS}|{_RESOURCES}|air|nukes?|l-?stars?"
_TRAVEL = "march|sail|airlift|fly|move|embark|land"
_SUM = r"(\$?\d[\d,.']*m?)(?: each| apiece| per unit|/unit)?"
_VERBS = f"sell|buy|build|borrow|repay|attack|{_TRAVEL}"
_LOT = rf"{_COUNT} (?:{_RESOURCES})"

_WORDS: tuple[Rewording, ...] = (
    not_begun_by(f"{_VERBS}|defend|nuke|trade|prospect|research|reveal"),
    (r"\(((?:min|max|at|from|via|with|by|before|occupy|repeat|if|unless)\w*\b[^()]*)\)", r"\1"),
    (r"\bonly if ", "if "),
    (r"^((?:if|unless) .+?)(?:,? then|:|,(?!\d)) (?:please )?(.+)", r"\2 \1"),
    (rf"^((?:from|in|with) [^,:]+?)[,:]? ((?:attack|build|{_TRAVEL}) .*?)(?={_END})", r"\2 \1"),
    (r"\bcv ?(?=#?\d)", "carrier "),
    (r"\b(carriers?|stage) ?(?:# ?|no\.? ?|number )?(?=\d)", r"\1 "),
    (r"(?<=[ ,])#(?=\d)", ""),
    (rf"{DECIMAL} ?(?:billion|bn|b)\b", in_thousands),
    (r"(?<=\d) ?x\b", ""),
    (r"\b(?:(?<=\d )|(?<=all ))(?:units? of |of )?(?:my |the )?", ""),
    (r"(?<=\w) (?:my|our) (?!attack)", " "),
    (r"^(build \S+) (?:new|more) ", r"\1 "),
    (r"\b(?:troops|infantry)\b", "armies"),
    (r"\bfleets?\b", "navy"),
    (rf"(^\w+| with|,| and) ({_THINGS}) (?:x ?)?(\d+)\b", r"\1 \3 \2"),
    (r"^(sell|buy|build|borrow|repay) up to (?=\$?\d)", r"\1 "),
    (r" \+ ", " and "),
    (r" on to ", " onto "),
    (r" (?:through|thru) ", " via "),
    (r" (?:using|carrying) ", " with "),
    (r" called ", " named "),
    (r" before attacking\b", " before attack"),
    (r" (?:versus|vs\.?) ", " against "),
    (r"\bcounter[ -]attack", "counterattack"),
    (r"\boccupy with\b", "occupy"),
    (r"\brepeat twice\b", "repeat 2"),
    ambiguous(
        rf"^\w+ (a few|a couple(?: of)?|some|half|most|several) (?:{_THINGS})\b",
        r'"\1" is no exact amount. Give a number, or "all".',
    ),
    ambiguous(
        rf"^(sell|buy|{_TRAVEL}) ({_RESOURCES}|armies|navies|tanks|helicopters|submarines)\b",
        r'say how many: "\1 1 \2", or some other number, or "\1 all \2".',
    ),
    (rf"(^(?:{_TRAVEL})| with) (army|navy|tank|helicopter|submarine)\b", r"\1 1 \2"),
)

_MONEY: tuple[Rewording, ...] = (
    (r"^pay (?:back|off) ", "repay "),
    (rf"^repay (?:all )?(?:loans?|debts?|everything|in full)(?={_END})", "repay all"),
    (r"^((?:borrow|repay) \S+) (?:(?:from|to) the bank|(?:on |off )?loans?)\b", r"\1"),
    (r",? (?:at )?(min|max)(?:imum)?(?: price)?[.:= ]+(?:of )?(?=\$?\d)", r" \1 "),
    (rf"^((?:sell|buy) {_LOT}) (?:at|on) (?:the )?market(?: price)?\b", r"\1"),
    (r"^(?:grant|give) (?:passage to (\w+)|(\w+) passage)\b", r"grant passage to \1\2"),
    (r"^(trade .+ for .+) with ", r"\1 to "),
    (r"^take (?:out )?a loan (?:of|for) ", "borrow "),
    (rf"^give (\$?\d.*? to .+?)(?<!nothing)(?={_END})", r"trade \1 for nothing"),
    (r"^(trade .+ for .+) for nothing\b", r"\1"),
    (rf"^buy(?= {_COUNT} (?:{_GROUND}|{_SHIPS}|air|carriers?) (?:in|at) (?!.* from ))", "build"),
    (
        rf"^(sell {_LOT}),? (?:(?:at |for )?(?:at least|no less than|not below|a minimum of|>=) ?"
        rf"{_SUM}|(?:at |for )?{_SUM}(?: or (?:better|more|higher|above)|\+| minimum| min)"
        rf"|(?:at|for(?=.* each)) {_SUM})(?={_END})",
        r"\1 min \2\3\4",
    ),
    (
        rf"^(buy {_LOT}|prospect (?:for )?\w+|research [\w-]+),? (?:(?:at |for )?"
        rf"(?:at most|up to|no more than|not above|a maximum of|<=) ?{_SUM}"
        rf"|(?:at |for )?{_SUM}(?: or (?:better|less|lower|below|cheaper)| maximum| max)"
        rf"|(?:at|for(?=.* each)) {_SUM})(?={_END})",
        r"\1 max \2\3\4",
    ),
    ambiguous(
        rf"^sell {_LOT} for {_SUM}(?={_END})",
        r'\1 could be the price of each, or of the lot. For the market, write "min" and the price '
        r'of each. For a deal, write "to POWER for \1".',
    ),
    ambiguous(
        rf"^buy {_LOT} for {_SUM}(?={_END})",
        r'\1 could be the price of each, or of the lot. For the market, write "max" and the price '
        r'of each. For a deal, write "from POWER for \1".',
    ),
    in_order("sell|trade", "to", "for", end=_END),
    in_order("buy", "from", "for", "at", end=_END),
    (rf"^build ((?:in|at) .+?),? ({_COUNT} (?:{_THINGS}|carriers?))(?={_END})", r"build \2 \1"),
)


def _route(found: re.Match[str]) -> str:
    start, *between, goal = found[2].split(" -> ")
    return f"{found[1]} from {start} to {goal}" + f" via {', '.join(between)}" * bool(between)


_FORCES: tuple[Rewording, ...] = (
    (r"^(?:invade|assault) (?=.* (?:from|with) )", "attack "),
    (rf"^(?:load|board) (?={_COUNT} )", "embark "),
    (rf"^(?:unload|disembark) (?={_COUNT} )", "land "),
    (r"^(?:sail|send) (?=carrier \d+ (?:to|->|from) )", "move "),
    (
        r"^attack (?:from )?((?:(?! with | from ).)+?) (?:->|into) (.+?)(?= with )",
        r"attack \2 from \1",
    ),
    (
        rf"^((?:{_TRAVEL}|send) {_COUNT} (?:{_THINGS})):? (?:from )?(?!->)"
        rf"(.+? -> .+?)(?= via | with | by |{_END})",
        _route,
    ),
    (r" -> ", " to "),
    (r"^(move carrier \d+) into ", r"\1 to "),
    (
        rf"^((?:march|sail|airlift|fly|move|send) {_COUNT} (?:{_THINGS})):? (?:in )?"
        r"(?!.*\bfrom |(?:to|into|via) )(?=.+ to )",
        r"\1 from ",
    ),
    (rf"^(build {_COUNT} (?:{_GROUND}|{_SHIPS})):? (?!(?:in|at|if|unless|and) )", r"\1 in "),
    (rf"^(attack .+ from (?:(?! with ).)+?), (?={_COUNT} (?:{_THINGS})\b)", r"\1 with "),
    (rf"^(attack .+?),? (\d+) times(?={_END})", r"\1 repeat \2"),
    (r" repeat repeat ", " repeat "),
    (r"^nuke ([^,]+?) (?:x ?2|twice)$", r"nuke \1, \1"),
    ambiguous(
        r"^move carrier (\d+) (?:.* )?from ",
        r'a carrier sails from wherever it is. Leave out "from": move carrier \1 to SEA',
    ),
    (rf"^(?:move|send) ({_COUNT} (?:army|armies) .*?) by air\b", r"airlift \1"),
    (rf"^(?:move|send)(?= {_COUNT} (?:{_GROUND})\b)", "march"),
    (rf"^(?:move|send)(?= {_COUNT} (?:{_SHIPS})\b)", "sail"),
    (rf"^(?:move|send)(?= {_COUNT} air\b)", "fly"),
    in_order("march|sail|airlift|fly|move|post", "from", "to|into", "via", "with", end=_END),
    in_order("embark|land", "from", "onto|on|to|into|in|at", end=_END),
    in_order(
        *("attack", "from", "with", "by", "against", "target", "occupy", "repeat"),
        end=f",? (?:support|reinforce) |{_END}",
    ),
)

_MEASURE = r"\b(costs?|is|are|holds|has|have|lost|lose|price|" + _RESOURCES + ")"
_CONDITIONS: tuple[Rewording, ...] = (
    (rf"{_MEASURE} {_SUM}( \w+)? or (?:more|higher|above)\b", r"\1 at least \2\3"),
    (rf"{_MEASURE} {_SUM}( \w+)? or (?:less|fewer|lower|below)\b", r"\1 at most \2\3"),
    (rf"{_MEASURE} ?(?:no (?:less|fewer) than|>=|\u2265) ?", r"\1 at least "),
    (rf"{_MEASURE} ?(?:no more than|<=|\u2264) ?", r"\1 at most "),
    (rf"{_MEASURE} ?(?:more than|>) ?", r"\1 over "),
    (rf"{_MEASURE} ?(?:(?:less|fewer) than|<) ?", r"\1 under "),
)

_TWO_ORDERS = ambiguous(
    rf"^(?:{_VERBS}) .*?(?:[,.]| and| then) ({_VERBS}) "
    rf"|^(sell|buy) {_LOT}(?:,| and) {_LOT}(?! to | from |,| and )"
    rf"|^(build) .+(?:,| and) {_COUNT} (?:{_THINGS})\b",
    r'this is two orders. Put a ";" between them, and begin the second with "\1\2\3".',
)

REWORDINGS = Rewordings(
    *_WORDS,
    _TWO_ORDERS,
    *_MONEY,
    *_FORCES,
    *_CONDITIONS,
    verbatim=rf"(?:(?<= named )|(?<= called ))(?:{QUOTATION}|.+)",
)


class CarriersPunctuation(Punctuation):
    def takes_number(self, order: str) -> bool:
        return re.search(r"\b(carriers?|stage)( ?(# ?)?\d+(,| and|, and| &))*$", order) is not None

    def ends_in_words(self, order: str) -> bool:
        return re.search(rf"\b(named|called)\b(?! ?{QUOTATION})", order) is not None

    def split(self, line: str) -> list[str]:
        orders = super().split(line)
        if any(re.match(r"(?i)(if|unless)\b", order) for order in orders[:-1]):
            raise Unreadable(
                'the condition could be for one order, or for those after the ";" too. '
                "Give each order a line, and its own condition."
            )
        return orders
