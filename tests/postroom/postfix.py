"""A Postfix of the test's own, on loopback. It has no SMTP client, so nothing can leave it.

Postfix runs no command as root, and another user may not be able to reach this Python. So its
command is a stand-in, which has the test run the real one and gives back its output and status.
"""

import os
import shutil
import smtplib
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.postroom.servers import JUDGE, free_port

STAND_IN = """
cat > mail.part && mv mail.part mail
until [ -e status ]; do sleep 0.05; done
cat output; status=$(cat status); rm status; exit "$status"
"""
SINK = 'cat > "$$.part" && mv "$$.part" "$$.eml"'
SERVICES = """
pickup unix n - n 60 1 pickup
cleanup unix n - n - 0 cleanup
qmgr unix n - n 300 1 qmgr
rewrite unix - - n - - trivial-rewrite
bounce unix - - n - 0 bounce
defer unix - - n - 0 bounce
trace unix - - n - 0 bounce
flush unix n - n 1000? 0 flush
proxymap unix - - n - - proxymap
showq unix n - n - - showq
error unix - - n - - error
retry unix - - n - - error
anvil unix - - n - 1 anvil
postlog unix-dgram n - n - 1 postlogd
"""


class Postfix:
    def __init__(self, program, folder):
        self.programs, self.folder, self.port = Path(program).parent, folder, free_port()
        self.post = folder / "post"
        folder.chmod(0o755)
        for name in "etc", "queue", "post":
            (folder / name).mkdir()
        shutil.chown(self.post, "nobody")
        pipes = ""
        for name, script in ("judge", STAND_IN), ("sink", SINK):
            (folder / name).write_text(script)
            (folder / name).chmod(0o644)
            pipes += f"{name} unix - n n - 1 pipe user=nobody directory={self.post} "
            pipes += f"argv=/bin/sh {folder / name}\n"
        listener = f"127.0.0.1:{self.port} inet n - n - - smtpd"
        (folder / "etc" / "master.cf").write_text(listener + SERVICES + pipes)
        (settings := folder / "etc" / "main.cf").write_text(
            f"compatibility_level = 3.6\nqueue_directory = {folder}/queue\n"
            f"data_directory = {folder}/data\nmaillog_file = {folder}/log\n"
            f"maillog_file_prefixes = {folder}\nmyhostname = mail.example.org\n"
            "inet_interfaces = 127.0.0.1\ninet_protocols = ipv4\nmynetworks = 127.0.0.1\n"
            "mydestination =\nalias_maps =\nsmtpd_peername_lookup = no\n"
            f"default_transport = sink\ntransport_maps = inline:{{{JUDGE}=judge:}}\n"
        )
        os.utime(settings, (0, 0))  # Or each of its programs would wait for the file to settle.

    def run(self, program, *arguments):
        command = [self.programs / program, "-c", self.folder / "etc", *arguments]
        ran = subprocess.run(command, capture_output=True, text=True)
        assert ran.returncode == 0, ran.stderr + self.log
        return ran.stdout

    @property
    def log(self):
        return "".join(path.read_text() for path in self.folder.glob("log"))

    def wait_for(self, found):
        for _ in range(1200):
            if thing := found():
                return thing
            time.sleep(0.05)
        raise AssertionError(self.log)

    def receive(self, mail):
        """From a sender who asks to be told of everything."""
        with smtplib.SMTP("127.0.0.1", self.port, "localhost") as client:
            client.send_message(mail, rcpt_options=["NOTIFY=SUCCESS,FAILURE,DELAY"])

    def pipe_to(self, command):
        """Run it as Postfix does, with one pipe for all output. Returns Postfix's log of that."""
        before, mail = len(self._deliveries()), self.post / "mail"
        self.wait_for(mail.exists)
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        ran = subprocess.run(command, input=mail.read_bytes(), **pipes)
        mail.unlink()
        (self.post / "output").write_bytes(ran.stdout)
        (self.post / "status.part").write_text(str(ran.returncode))
        (self.post / "status.part").rename(self.post / "status")
        return self.wait_for(lambda: self._deliveries()[before:])[0]

    def try_again(self):
        """Postfix logs a deferral before it has put the mail where a flush would find it."""
        self.wait_for(lambda: any(map(Path.is_file, self.folder.glob("queue/deferred/**/*"))))
        self.run("postqueue", "-f")

    def _deliveries(self):
        return [line for line in self.log.splitlines() if "relay=judge" in line]

    def told_to_sender(self):
        return "".join(p.read_text() for p in self.wait_for(lambda: [*self.post.glob("*.eml")]))


@contextmanager
def running(program):
    with TemporaryDirectory() as folder:  # Not pytest's, which Postfix's users may not enter.
        postfix = Postfix(program, Path(folder))
        postfix.run("postfix", "start")
        try:
            yield postfix
        finally:
            postfix.run("postfix", "stop")
