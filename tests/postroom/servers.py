"""A real Dovecot and a real SMTP server on loopback, with TLS and logins."""

import getpass
import grp
import imaplib
import os
import pwd
import socket
import ssl
import subprocess
import time
from base64 import b64decode
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import trustme
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import MISSING, AuthResult

JUDGE, SECRET = "judge@example.org", "correct-horse-battery"


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


class Servers:
    def __init__(self, folder):
        self.folder, self.delivered, self.answer = folder, [], "250 OK"
        self.ports = {kind: free_port() for kind in ("imaps", "imap", "smtps", "smtp")}
        authority = trustme.CA()
        authority.cert_pem.write_to_path(folder / "ca.pem")
        certificate = authority.issue_cert("127.0.0.1")
        certificate.private_key_and_cert_chain_pem.write_to_path(folder / "server.pem")
        self.serving = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
        certificate.configure_cert(self.serving)
        self.trusting = ssl.create_default_context(cafile=folder / "ca.pem")

    def mailbox(self):
        client = imaplib.IMAP4_SSL("127.0.0.1", self.ports["imaps"], ssl_context=self.trusting)
        client.login(JUDGE, SECRET)
        client.select()
        return client

    def deliver(self, mail, flags=None, arrived=None):
        with self.mailbox() as client:
            client.append(
                "INBOX", flags, arrived and imaplib.Time2Internaldate(arrived), bytes(mail)
            )

    def unread(self):
        with self.mailbox() as client:
            return len(client.search(None, "UNSEEN")[1][0].split())

    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        if not session.authenticated:
            return "530 Log in first"
        if self.answer.startswith("250"):
            self.delivered.append(envelope.content)
        return self.answer

    async def auth_XOAUTH2(self, server, arguments):  # noqa: N802
        good = b64decode(arguments[1]) == f"user={JUDGE}\1auth=Bearer {SECRET}\1\1".encode()
        return AuthResult(success=good, handled=False, auth_data=MISSING)

    def smtp(self, port, **tls):
        def check(server, session, envelope, mechanism, login):
            return AuthResult(success=login.password == SECRET.encode(), handled=False)

        return Controller(self, "127.0.0.1", self.ports[port], authenticator=check, **tls)

    def dovecot_settings(self):
        root = os.geteuid() == 0
        user = pwd.getpwnam("dovecot" if root else getpass.getuser())
        login = "dovenull" if root else user.pw_name
        os.chown(self.folder, user.pw_uid, user.pw_gid)
        self.folder.chmod(0o755)
        (self.folder / "users").write_text(f"{JUDGE}:{{PLAIN}}{SECRET}\n")
        (path := self.folder / "dovecot.conf").write_text(f"""
            base_dir = {self.folder}/run
            state_dir = {self.folder}/state
            log_path = {self.folder}/log
            listen = 127.0.0.1
            protocols = imap
            default_internal_user = {user.pw_name}
            default_internal_group = {grp.getgrgid(user.pw_gid).gr_name}
            default_login_user = {login}
            first_valid_uid = 1
            auth_mechanisms = plain login xoauth2
            auth_failure_delay = 0
            ssl = required
            ssl_cert = <{self.folder}/server.pem
            ssl_key = <{self.folder}/server.pem
            mail_location = maildir:{self.folder}/mail
            passdb {{
              driver = passwd-file
              args = {self.folder}/users
            }}
            userdb {{
              driver = static
              args = uid={user.pw_uid} gid={user.pw_gid} home={self.folder}
            }}
            service anvil {{
              chroot =
              unix_listener anvil-auth-penalty {{
                mode = 0
              }}
            }}
            service imap-login {{
              chroot =
              inet_listener imap {{
                port = {self.ports["imap"]}
              }}
              inet_listener imaps {{
                port = {self.ports["imaps"]}
              }}
            }}
        """)
        return path

    def wait_for_dovecot(self):
        for _ in range(100):
            try:
                return self.mailbox().logout()
            except OSError:
                time.sleep(0.1)
        raise AssertionError((self.folder / "log").read_text())


@contextmanager
def running(dovecot):
    # Not pytest's folder, which Dovecot's own users may not enter.
    with TemporaryDirectory() as folder:
        servers = Servers(Path(folder))
        senders = [
            servers.smtp("smtp", tls_context=servers.serving, require_starttls=True),
            servers.smtp("smtps", ssl_context=servers.serving, auth_require_tls=False),
        ]
        with subprocess.Popen([dovecot, "-F", "-c", servers.dovecot_settings()]) as imap:
            try:
                for sender in senders:
                    sender.start()
                servers.wait_for_dovecot()
                yield servers
            finally:
                imap.terminate()
                for sender in senders:
                    sender.stop(no_assert=True)
