"""A contest as a student meets it: beside her bot, through its hours, and on a long board."""

import re
from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from tests.support.pages import PHONE, button, click, expect_legal, log_in, type_command
from tests.support.server import Server, read_until, upcard

pytestmark = pytest.mark.long
ROOM = """
registration = false
[tables.final]
ranked = true
hands = 2
passing = false
hide_decisions = true
bet_seconds = 999
side_bets = "21-plus-3"
closes = "2999-01-01 12:00 Europe/Madrid"
turn_seconds = 999
cards = "TS 7D 9H TC TS 7D 9H TC"
new_hand_reset_cards = false
[tables.brisk]
login = true
passing = false
bet_seconds = 1
[tables.lounge]
seats = 2
login = true
[tables.coming]
ranked = true
game = "free-bet"
opens = "2998-01-01 12:00 Europe/Madrid"
"""


@pytest.fixture(scope="module")
def contest(tmp_path_factory):
    config = tmp_path_factory.mktemp("contest") / "room.toml"
    config.write_text(f"database = 'contest.db'{ROOM}")
    with Server("--config", config, logs=True) as server:
        issued = upcard("account", "add", "ann", "bob", "cy", "dee", "--config", config).stdout
        server.secrets = dict(map(str.split, issued.splitlines()))
        yield server
    (warning,) = server.log.splitlines()
    assert "at final, 2 rounds may all come from one shoe" in warning


def logged_in(visit, server, name):
    page = visit("/room", server)
    log_in(page, name, server.secrets[name])
    expect(page.locator("#who")).to_have_text(name)
    return page


def card(page, table):
    return page.locator("#tables li", has=page.get_by_role("heading", name=table))


def test_no_page_takes_her_bots_seat_until_she_says_so(visit, contest):
    page = logged_in(visit, contest, "ann")
    with contest.socket() as bot:
        bot.sendall(f"login ann {contest.secrets['ann']} join final 5\n".encode())
        read_until(bot, "play? 19 7\n")
        expect(page.locator("#who")).to_have_text("ann, looking")
        for address in ("/room", "/", "/?table=final"):
            page.goto(contest.http_url + address)
            expect(page.locator("#elsewhere")).to_be_visible()
        click(page, "Leave it playing")
        type_command(page, f"login ann {contest.secrets['ann']}")
        click(page, "Leave it playing")
        page.get_by_role("link", name="Room").click()
        click(page, "Watch lounge", "Take a seat", "Leave it playing", "Leave")
        bot.sendall(b"stand 5\n")
        assert "error" not in read_until(bot, "play? 19 7\n")
        page.get_by_role("link", name="Room").click()
        expect(card(page, "final")).to_contain_text("1 of 2 rounds left")
        click(page, "Join final", "Take over")
        assert "error taken_over" in read_until(bot, "bye\n")
    expect_legal(page, "Hit", "Stand", "Double")
    expect(page.locator("#elsewhere")).to_be_hidden()


def test_a_copied_tab_only_looks_and_a_reload_keeps_her_hand(visit, contest):
    page = logged_in(visit, contest, "bob")
    click(page, "Join final", "Deal")
    expect_legal(page, "Hit", "Stand", "Double")
    with page.context.expect_page() as opening:
        page.evaluate("open('/')")
    copy = opening.value
    expect(copy.locator("#who")).to_have_text("bob, looking")
    expect(copy.locator("#table-name")).to_have_text("practice")
    page.reload()
    expect(page.locator("#table-name")).to_have_text("final")
    click(page, "Stand")
    expect(page.locator("#status")).to_have_text("You win 10.")
    page.close()
    expect(copy.locator("#who")).to_have_text("bob")
    expect(copy.locator("#table-name")).to_have_text("practice")


def test_she_is_told_her_rounds_left_and_that_she_has_finished(visit, contest):
    page = logged_in(visit, contest, "cy")
    expect(card(page, "final")).to_contain_text(re.compile(r"Blackjack.*Side bets: 21\+3"))
    click(page, "Join final")
    page.set_viewport_size(PHONE)
    expect(page.locator("#house-rules li")).to_be_visible()
    page.locator("#countdown").click(trial=True)  # That list does not cover her time to bet.
    for left in (2, 1):
        expect(page.locator("#table-terms")).to_contain_text(f"{left} of 2 rounds left")
        click(page, "Deal", "Stand")
    expect(page.locator("#link-text")).to_have_text("You have finished all 2 rounds at final.")
    expect(button(page, "Sit down again")).to_have_count(0)
    page.get_by_role("link", name="See the standings").click()
    expect(page.locator("#board-final")).to_be_focused()
    expect(card(page, "final")).to_contain_text(re.compile("Finished.*All 2 rounds played"))
    expect(button(page, "Join final")).to_have_count(0)
    hers = page.locator("#board-final tr", has_text="cy (you)")
    expect(hers).to_contain_text("no place: played only one shoe")
    expect(page.locator("#board-final")).not_to_contain_text("sat out")
    page.goto(contest.http_url + "/room?player=cy")
    expect(card(page, "final")).to_be_visible()
    expect(page.locator("#history")).to_be_in_viewport()


def test_a_missed_bet_is_no_pass_where_passing_is_forbidden(visit, contest):
    page = logged_in(visit, contest, "dee")
    click(page, "Join brisk")
    expect(page.locator("#link-text")).to_contain_text("missed 3 deadlines")
    expect(page.locator("#notice")).to_have_text("Time ran out before you bet.")
    assert not re.search("(sat|sits?|sitting) out", page.locator("#play").inner_text())


def test_an_unopened_table_counts_down_in_her_zone_by_the_servers_clock(visit, contest):
    def in_tokyo_with_a_wrong_clock(page):
        page.clock.install(time=datetime(3000, 1, 1, tzinfo=UTC))
        session = page.context.new_cdp_session(page)
        session.send("Emulation.setTimezoneOverride", {"timezoneId": "Asia/Tokyo"})

    page = visit("/?table=coming", contest, before=in_tokyo_with_a_wrong_clock)
    opening = re.compile(r"at Jan 1, 2998, 8:00\sPM GMT\+9\.?")
    expect(page.locator("#refusal")).to_have_text(re.compile(f"^Coming opens {opening.pattern}$"))
    page.get_by_role("link", name="Room").click()
    coming = card(page, "coming")
    expect(coming).to_contain_text(re.compile(f"Not open yet.*Free Bet.*{opening.pattern}"))
    expect(coming.get_by_role("timer")).not_to_have_text(coming.get_by_role("timer").inner_text())
    expect(button(page, "Join coming")).to_have_count(0)
    expect(button(page, "Join final")).to_be_visible()
    expect(button(page, "Register")).to_have_count(0)


def test_a_long_board_is_whole_and_is_final_once_its_table_has_closed(visit, tmp_path):
    config = tmp_path / "room.toml"
    room = "database = 'long.db'\n[tables.final]\nranked = true\nhide_decisions = true\n"
    room += 'cards = "TS 7D 9H TC"\n'
    config.write_text(room)
    with Server("--config", config) as server:
        for number in range(104):
            server.over_tcp(f"register p{number:03} join final {'1 stand ' * (20 - number // 6)}")
        page = visit("/room?player=p000", server)
        expect(page.locator("#history")).to_contain_text("the table closes: 20 rounds.")
        expect(page.get_by_role("link", name="Older")).to_have_count(0)
        rows = page.locator("#board-final tbody tr")
        expect(rows.first).to_contain_text("needs 980 more rounds")
        for first in (51, 101):
            click(page, "Next players at final")
            expect(page.locator("#board-final")).to_contain_text(f"Players {first} to")
        expect(rows).to_have_text([re.compile(f"p{number}") for number in range(100, 104)])
        page.get_by_label("Find a player").fill("P077")
        expect(rows.first).to_contain_text("p077")
    config.write_text(f"{room}closes = {(datetime.now(UTC) - timedelta(hours=1)).isoformat()}")
    with Server("--config", config) as server:
        page = visit("/?table=final", server)
        expect(page.locator("#refusal")).to_contain_text("Final closed at")
        page.get_by_role("link", name="Room").click()
        expect(card(page, "final")).to_contain_text("Closed at")
        expect(button(page, "Join final")).to_have_count(0)
        board = page.locator("#board-final")
        expect(board).to_contain_text(re.compile("^Final standings.*bet in 20 of the 1,000 rounds"))
        expect(board).not_to_contain_text("needs")
