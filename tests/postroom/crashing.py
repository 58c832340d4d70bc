"""Run as a program: for each delay on standard input, start a pass and SIGKILL it that late.

Forking spares each pass the start-up, so that the kills land in intake, running and sending.
"""

import os
import signal
import sys
import time
from pathlib import Path

from pbem.api import Referee
from pbem.home import Home
from pbem.mail.settings import Settings
from pbem.postroom.tick import tick


def one_pass(home):
    for news in tick(Referee(home.path), Settings.of(home)):
        assert isinstance(news, str), news


if __name__ == "__main__":
    home = Home(Path(sys.argv[1]))
    one_pass(home)
    for line in sys.stdin:
        started, judge = time.monotonic(), os.fork()
        if judge == 0:
            one_pass(home)
            os._exit(0)
        if float(line):
            time.sleep(float(line))
            os.kill(judge, signal.SIGKILL)
        status = os.waitstatus_to_exitcode(os.waitpid(judge, 0)[1])
        print(status, time.monotonic() - started, flush=True)
