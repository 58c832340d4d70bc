"""A connection to a mail server, which cannot keep the judge waiting for ever."""

import socket
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from time import monotonic

from pbem.mail.settings import TIMEOUT, Server

SLOWEST_RATE = 100_000  # Bytes a second, at which a mail is given time beyond `TIMEOUT`.
MOST_TIME_LOST = 180  # Seconds of one pass that may go on messages that a server fails over.


class Connection:
    """A socket's own timeout starts again with each byte, so a trickle would never trip it."""

    def __init__(self, server: Server):
        self.server = server
        self._handle: socket.socket | None = None
        self._ran_out = False

    def open(self) -> socket.socket:
        server = self.server
        plain = socket.create_connection((server.host, server.port), TIMEOUT)
        self._handle = plain.dup()  # TLS will take the other for itself.
        if self._ran_out:
            self.cut()
        if server.security != "tls":
            return plain
        with plain:
            return server.tls().wrap_socket(plain, server_hostname=server.host)

    def cut(self) -> None:
        """Whatever is reading or writing fails at once."""
        if self._handle:
            with suppress(OSError):
                self._handle.shutdown(socket.SHUT_RDWR)

    def close(self) -> None:
        self.cut()
        if self._handle:
            self._handle.close()

    @contextmanager
    def promptly(self, size: int = 0) -> Iterator[None]:
        """Raise `TimeoutError` if the block, which moves about `size` bytes, takes too long."""
        seconds = TIMEOUT + size // SLOWEST_RATE
        timer = threading.Timer(seconds, self._run_out)
        timer.start()
        try:
            yield
        finally:
            timer.cancel()
            timer.join()
            if self._ran_out:  # Even if all seems well: half an answer can pass for a whole one.
                raise TimeoutError(f"it gave no whole answer in {seconds:g} seconds") from None

    def _run_out(self) -> None:
        self._ran_out = True
        self.cut()


class Patience:
    """Many messages may each fail slowly. When this is spent, the rest wait for the next pass."""

    def __init__(self) -> None:
        self._lost = 0.0

    @property
    def is_spent(self) -> bool:
        return self._lost > MOST_TIME_LOST

    @contextmanager
    def lost_on_failure(self) -> Iterator[None]:
        started = monotonic()
        try:
            yield
        except Exception:
            self._lost += monotonic() - started
            raise
