"""Nothing is lost in silence when a session ends, or when she moves."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.pages import arrange, button, click, expect_legal, log_in, register
from tests.support.server import Server

pytestmark = pytest.mark.long


def test_log_in_works_after_wrong_logins_have_ended_the_session(visit):
    with Server("--failed-logins-per-minute", 2) as server:
        secret = server.register("flo")
        page = visit("/room", server)
        for refused in (1, 2):
            log_in(page, "flow", secret)
            expect(page.locator("#wire li", has_text="error bad_login")).to_have_count(refused)
        expect(page.locator(".field-problem")).to_contain_text("Secret: no account has")
        log_in(page, "flow", secret)
        expect(button(page, "Sit down again")).to_be_visible()
        log_in(page, "flo", secret)
        expect(page.locator("#who")).to_have_text("flo")


def test_join_works_after_a_second_tab_took_her_seat(visit, site):
    page = visit("/room")
    register(page, "gus")
    expect(page.locator("#who")).to_have_text("gus")
    other = page.context.new_page()
    other.goto(site.http_url)
    click(other, "Play here", "Take over")
    expect(page.locator("#elsewhere")).to_be_visible()
    click(page, "Join arena", "Take over")
    expect(page.locator("#table-name")).to_have_text("arena")
    expect_legal(page, "Deal")


def test_a_secret_that_comes_after_a_hand_is_shown_at_the_table(visit):
    page = visit(width=375)
    arrange(page, "TS 6D 9H TC 9C")
    click(page, "Deal")
    expect_legal(page, "Hit", "Stand", "Double")
    register(page, "hal")
    expect(page.locator("#account-news")).to_contain_text("once you finish your hand")
    page.get_by_role("link", name="Table", exact=True).click()
    click(page, "Stand")
    expect(page.locator("#token-secret")).to_be_in_viewport()
    expect(page.locator("#bankroll")).to_have_text("10")


def test_an_idle_timeout_keeps_her_practice(visit):
    with Server("--idle-seconds", 2) as server:
        page = visit(server=server)
        arrange(page, "TS 6D 9H TC 9C", "decks=2")
        click(page, "Deal", "Stand")
        expect(page.locator("#link")).to_contain_text("away for a while")
        click(page, "Sit down again")
        expect(page.locator("#wire li", has_text="new_hand 1 10")).to_have_count(1)
        expect(page.locator("#table-rules")).to_contain_text("2 decks")
        expect(page.locator("#coach-total")).to_contain_text("1 decision")


def test_a_server_restart_says_that_the_stake_came_back(visit):
    with Server() as first:
        page = visit(server=first)
        arrange(page, "TS 6D 9H")
        click(page, "Deal")
        expect_legal(page, "Hit", "Stand", "Double")
    with Server("--http-port", first.http_port):
        expect(page.locator("#notice")).to_contain_text("cancelled, and its stake came back")


def test_a_guest_sees_her_clock_in_the_room_and_is_warned_before_a_reload(visit, tmp_path):
    (tmp_path / "room.toml").write_text("[tables.duo]\nseats = 2\ncards = 'TS 6D 9H'")
    with Server("--config", tmp_path / "room.toml") as server:
        page = visit("/?table=duo", server)
        expect(page.locator("#table-name")).to_have_text("duo")
        click(page, "Deal")
        expect_legal(page, "Hit", "Stand", "Double")
        page.get_by_role("link", name="Room").click()
        expect(page.locator("#turn")).to_contain_text(re.compile(r"your turn: \d+ s left"))
        expect(page).to_have_title(re.compile(r"Your turn, \d+ s · Room"))
        warnings = []
        page.on("dialog", lambda dialog: (warnings.append(dialog.type), dialog.accept()))
        page.reload()
        assert warnings == ["beforeunload"]
