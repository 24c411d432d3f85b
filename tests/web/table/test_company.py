"""A full table, for a player and for a watcher."""

import threading
from contextlib import ExitStack, contextmanager, suppress

import pytest
from playwright.sync_api import expect

from tests.support.in_view import out_of_view
from tests.support.pages import button, click, expect_legal, register
from tests.support.server import Server

pytestmark = pytest.mark.long
# Every hand is a 20, and the dealer has 19.
TWENTIES = " ".join([*["TS"] * 7, "9D", *["TH"] * 7, "TC", "TS", "TS"])
ROOM = f"""
[tables.full]
seats = 7
decks = 0
side_bets = "perfect-pairs"
cards = "{TWENTIES}"
[tables.bots]
seats = 7
[tables.strict]
seats = 2
passing = false
"""
ANSWERS = {"bet?": b"25\n", "play?": b"stand\n", "insurance?": b"no\n"}


@pytest.fixture
def room(tmp_path):
    (tmp_path / "room.toml").write_text(ROOM)
    with Server("--config", tmp_path / "room.toml") as server:
        yield server


@contextmanager
def bots(server, table, count, side_bet=""):
    def play(socket):
        with suppress(OSError):
            for line in socket.makefile():
                if line.startswith(f"joined {table}"):
                    break
            for line in socket.makefile():
                socket.sendall(ANSWERS.get(line.split()[0], b""))

    with ExitStack() as sockets:
        for _ in range(count):
            socket = sockets.enter_context(server.socket())
            socket.sendall(f"join {table} {side_bet} 25\n".encode())
            threading.Thread(target=play, args=[socket], daemon=True).start()
        yield


def test_every_seats_result_and_side_bet_is_in_view_until_the_next_deal(visit, room):
    page = visit("/?table=full", room)
    expect(page.locator("#table-name")).to_have_text("full")
    with bots(room, "full", 6, side_bet="side perfect-pairs 5"):
        expect(page.get_by_role("img", name="stake 25", include_hidden=True)).to_have_count(6)
        page.locator("#side-bets input").fill("2")
        click(page, "Deal", "Split", "Stand", "Stand")
        expect(page.locator("#others .next")).to_have_text(["bets 25"] * 6)
        expect(page.locator("#others .outcome")).to_have_text(["Win +25"] * 6)
        expect(page.locator("#others .note > *")).to_have_text(["perfect pairs +30", "net +55"] * 6)
        assert out_of_view(page) == {}


def test_a_watcher_of_bots_has_time_to_read_each_round(visit, room):
    page = visit("/room", room)
    with bots(room, "bots", 3):
        click(page, "Watch bots")
        expect(page.locator("#others .outcome").first).not_to_be_empty()
        milliseconds = page.evaluate("""() => new Promise((resolve) => {
            const times = [];
            new MutationObserver(() => {
                times.push(performance.now());
                if (times.length === 3) resolve(times[2] - times[0]);
            }).observe(document.querySelector("#dealer .hands"), { childList: true });
        })""")
    assert milliseconds > 4000


def test_a_table_that_forbids_passing_does_not_offer_it(visit, room):
    page = visit("/room", room)
    register(page, "ivy")
    click(page, "Join strict")
    expect(page.locator("#table-name")).to_have_text("strict")
    expect_legal(page, "Deal")
    expect(button(page, "Sit out")).to_be_hidden()
    click(page, "Leave")
    expect(button(page, "Sit out")).to_be_visible()


def test_a_full_table_looks_so_and_is_refused_without_the_protocols_words(visit, room):
    page = visit("/room", room)
    with bots(room, "strict", 2):
        expect(page.locator("#tables")).to_contain_text("2 of 2 seats")
        expect(page.locator("#tables .barred")).to_contain_text("All 2 seats are taken.")
        expect(button(page, "Join strict")).to_have_count(0)
        click(page, "Watch strict", "Take a seat")
        expect(page.locator("#refusal")).to_have_text("All 2 seats are taken.")
