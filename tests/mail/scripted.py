"""An IMAP and an SMTP server on loopback, which misbehave as a test tells them to."""

import re
import socketserver
import threading
import time
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import datetime

TRICKLE, HANG_UP = "trickle", "hang up"


class _Talk(socketserver.StreamRequestHandler):
    disable_nagle_algorithm = True

    def handle(self):
        with suppress(OSError):
            self.server.script.talk(self)

    def say(self, words):
        while words == TRICKLE:  # Until the client hangs up.
            self.wfile.write(b"2")
            time.sleep(0.02)
        if words == HANG_UP:
            raise ConnectionResetError
        self.wfile.write((words if isinstance(words, bytes) else words.encode()) + b"\r\n")

    def lines(self):
        return (line.decode().rstrip("\r\n") for line in self.rfile)


@contextmanager
def serving(script):
    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), _Talk) as server:
        server.script, server.daemon_threads = script, True
        script.port = server.server_address[1]
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        try:
            yield script
        finally:
            server.shutdown()


@dataclass
class Stored:
    raw: bytes
    arrived: datetime
    seen: bool = False
    fault: str = ""
    """What comes in place of its body: NO, NIL, nothing, nonsense, `TRICKLE` or `HANG_UP`."""
    hides_headers: bool = False


class ImapServer:
    def __init__(self):
        self.mails, self.downloads, self.faults = {}, [], {}
        self.validity, self.gives_uidnext = 1, True

    @property
    def settings(self):
        return (
            f'[imap]\nhost = "127.0.0.1"\nport = {self.port}\nsecurity = "none"\n'
            'user = "judge"\npassword_command = "echo secret"\n'
        )

    def deliver(self, mail, arrived, **how):
        self.mails[max(self.mails, default=0) + 1] = stored = Stored(bytes(mail), arrived, **how)
        return stored

    def renumber(self):
        self.validity += 1
        self.mails = dict(enumerate(self.mails.values(), 101))

    def talk(self, client):
        client.say(self.faults.get("greeting", "* OK ready"))
        for line in client.lines():
            tag, verb, *words = line.replace(" UID ", " ", 1).split()
            if verb in self.faults:
                client.say(self.faults[verb].replace("TAG", tag))
                continue
            answer = getattr(self, verb.lower(), lambda *_: [])(*words)
            for said in answer or []:
                client.say(said)
            client.say(f"{tag} NO it is damaged" if answer is None else f"{tag} OK done")

    def capability(self):
        return ["* CAPABILITY IMAP4rev1"]

    def logout(self):
        return ["* BYE"]

    def select(self, _folder):
        following = [f"* OK [UIDNEXT {max(self.mails, default=0) + 1}] ok"] * self.gives_uidnext
        return [f"* {len(self.mails)} EXISTS", f"* OK [UIDVALIDITY {self.validity}] ok", *following]

    def search(self, key, value=""):
        def matches(uid, mail):
            if key == "SINCE":
                return mail.arrived >= datetime.strptime(f"{value}Z", "%d-%b-%Y%z")
            if key == "UID" and value.endswith(":*"):
                return uid >= min(int(value[:-2]), max(self.mails))
            return {"ALL": True, "UNSEEN": not mail.seen, "UID": str(uid) == value}[key]

        return [" ".join(["* SEARCH", *(str(u) for u, m in self.mails.items() if matches(u, m))])]

    def store(self, uid, *_):
        self.mails[int(uid)].seen = True
        return []

    def fetch(self, uid, *items):
        mail, start = self.mails.get(int(uid)), f"* 1 FETCH (UID {uid}"
        if mail is None:
            return []
        if "SIZE" in items[0]:
            date = f"{mail.arrived:%d-%b-%Y %H:%M:%S %z}"
            return [f'{start} RFC822.SIZE {len(mail.raw)} INTERNALDATE "{date}")']
        if "HEADER" in items[0]:
            head = re.split(rb"\n\r?\n", mail.raw)[0] + b"\n\n"
            literal = f"{start} BODY[HEADER] {{{len(head)}}}\r\n".encode() + head + b")"
            return None if mail.hides_headers else [literal]
        self.downloads.append(int(uid))
        return {
            "": [f"{start} BODY[] {{{len(mail.raw)}}}\r\n".encode() + mail.raw + b")"],
            "NO": None,
            "NIL": [f"{start} BODY[] NIL)"],
            "nothing": [],
            "nonsense": [f"{start} BODY[] ((("],
        }.get(mail.fault, [mail.fault])


class SmtpServer:
    def __init__(self):
        self.delivered, self.commands = [], []
        self.extensions = ["SIZE"]
        self.answer = lambda step, text: None
        """Given "greeting", a verb and its line, or "." and the mail. None is the usual answer."""

    @property
    def settings(self):
        return f'[smtp]\nhost = "127.0.0.1"\nport = {self.port}\nsecurity = "none"\n'

    def refuse(self, step, words, holding=""):
        self.answer = lambda at, text: words if at == step and holding in text else None

    def talk(self, client):
        client.say(self.answer("greeting", "") or "220 ready")
        lines, recipients = client.lines(), []
        for line in lines:
            self.commands.append(line)
            verb = line[:4].upper()
            if odd := self.answer(verb, line):
                client.say(odd)
            elif verb == "EHLO":
                client.say("\r\n".join([*(f"250-{e}" for e in ["hi", *self.extensions]), "250 OK"]))
            elif verb == "DATA":
                client.say("354 go on")
                text = "".join(f"{x.removeprefix('.')}\r\n" for x in iter(lines.__next__, "."))
                if not (odd := self.answer(".", text)):
                    self.delivered.append((recipients, text.encode()))
                client.say(odd or "250 OK")
            else:
                recipients = [*recipients, line[9:-1]] if verb == "RCPT" else []
                client.say("250 OK")
