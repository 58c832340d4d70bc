"""Addresses as mail servers need them written."""

import re

import idna

from pbem.errors import Refused
from pbem.proof.filings import is_address
from pbem.text import quoted

_HOST = re.compile(r"[\w-]{1,63}(\.[\w-]{1,63})*", re.ASCII)


class BadAddress(Refused):
    def __init__(self, address: str):
        super().__init__(f"no mail can be sent to or from {quoted(address)}. Check the address.")


def on_the_wire(address: str) -> str:
    """The same mailbox, in a form that neither a header nor an SMTP command can misread."""
    mailbox, _, domain = address.rpartition("@")
    # "=?" begins an encoded word, which some programs would turn into another address.
    if not is_address(address) or "=?" in mailbox or not (host := host_name(domain)):
        raise BadAddress(address)
    if "" in mailbox.split("."):  # RFC 5321 allows such dots only inside quotes.
        mailbox = f'"{mailbox}"'
    return f"{mailbox}@{host}"


def host_name(domain: str) -> str:
    """In ASCII and with no final dot, or empty if it is no name of a host."""
    name = domain.removesuffix(".")
    try:
        # Python's own codec follows the old IDNA, and would send straße.de's mail to strasse.de.
        name = name if name.isascii() else idna.encode(name, uts46=True).decode()
    except UnicodeError:
        return ""
    return name if _HOST.fullmatch(name) else ""
