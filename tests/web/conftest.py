"""Real Chromium, against the real server. Any error on a page fails its test."""

import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.server import Server

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
ROOM = """
rounds_to_rank = 2
[tables.arena]
cards = "8S 6D 8H TC 3C 9H TD KS"
[tables.trio]
seats = 3
cards = "TS 9H TD 6D 9S 2H 8D TC KH 8C"
[tables.brisk]
seats = 2
turn_seconds = 1
cards = "TS 6D 2H TC 9C"
"""
# Her entropy goes into each shoe's key, so a hosted table's seed alone fixes no cards. Other draws
# stay random, as Playwright tells its routed sockets apart by them.
FIXED_ENTROPY = """{
    const draw = crypto.getRandomValues.bind(crypto);
    crypto.getRandomValues = (words) => (words instanceof BigUint64Array ? words : draw(words));
}"""
# A page may wait on a study such as `/count`, while another test has both cores busy.
PATIENCE_MS = 120_000

expect.set_options(timeout=PATIENCE_MS)


# Playwright holds an event loop while it runs, so it must not outlast these tests.
@pytest.fixture(scope="module")
def browser():
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    if not program and not os.environ.get("CI"):
        pytest.skip("needs chromium on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=QUIET)


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    (folder / "room.toml").write_text(f"database = 'site.db'{ROOM}")
    with Server("--config", folder / "room.toml") as server:
        server.wait_until_healthy()
        yield server


@pytest.fixture
def visit(browser, site):
    """Opens a page in a browser of its own."""
    contexts, faults = [], []

    def open_page(path="/", server=site, width=1280, motion="reduce", before=None):
        context = browser.new_context(
            viewport={"width": width, "height": 800}, reduced_motion=motion
        )
        context.set_default_timeout(PATIENCE_MS)
        context.add_init_script(FIXED_ENTROPY)
        contexts.append(context)
        page = context.new_page()
        page.on("pageerror", faults.append)
        page.on(
            "console", lambda said: "Content Security" in said.text and faults.append(said.text)
        )
        page.on(
            "request", lambda sent: sent.url.startswith(server.http_url) or faults.append(sent.url)
        )
        if before:
            before(page)
        page.goto(server.http_url + path)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []
