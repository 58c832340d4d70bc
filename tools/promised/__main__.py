from contextlib import chdir
from tempfile import TemporaryDirectory

from tools.promised import commands, documents, library

with TemporaryDirectory() as folder, chdir(folder):
    lines = {
        *commands.commands(),
        *commands.templates(),
        *documents.documents(),
        *library.kit(),
        *library.rulesets(),
    }
print(*sorted(lines), sep="\n")
