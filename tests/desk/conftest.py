import subprocess
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

from tests.audit.conftest import campaign, final, games, public, secrets  # noqa: F401
from tests.club import pbem
from tests.conftest import needs
from tests.desk.browser import PHONE, Desk
from tests.desk.headless import Headless

SOURCE = Path(__file__).parents[2] / "desk"


@pytest.fixture(scope="module")
def chromium(program):
    """For one module at a time, since a thread can run only one Playwright."""
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program("chromium"))
        yield browser
        browser.close()


@pytest.fixture(scope="session")
def page_file(tmp_path_factory):
    path = tmp_path_factory.mktemp("desk") / "desk.html"
    pbem("desk", "-o", path)
    return path


@pytest.fixture
def open_desk(chromium, page_file):
    """Opens the page in a browser of its own. It must fetch nothing, and raise no error."""
    desks = []

    def opened(url=None, **device):
        desks.append(Desk(chromium.new_context(**device or PHONE), url or page_file.as_uri()))
        return desks[-1]

    yield opened
    for desk in desks:
        assert "The desk itself has failed" not in desk.said
        desk.page.context.close()
        assert {url for url in desk.requests if not url.startswith("data:")} == {desk.url}
        assert desk.faults == []


@pytest.fixture
def desk(open_desk):
    return open_desk()


@pytest.fixture(scope="session")
def npm(program):
    needs((SOURCE / "node_modules").is_dir(), "desk/node_modules, from `npm ci --prefix desk`,")

    def run(*arguments, **options):
        command = [program("npm"), "--silent", "run", *map(str, arguments)]
        ran = subprocess.run(command, cwd=SOURCE, capture_output=True, text=True, **options)
        assert ran.returncode == 0, ran.stdout + ran.stderr
        return ran.stdout

    return run


@pytest.fixture(scope="session")
def _node(npm, program, tmp_path_factory):
    script = tmp_path_factory.mktemp("headless") / "headless.cjs"
    npm("bundle", "--", "test/headless.ts", f"--outfile={script}")
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen([program("node"), script], **pipes) as process:
        yield Headless(process)


@pytest.fixture
def headless(_node):
    return _node.reset()
