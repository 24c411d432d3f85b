"""The account panel, the leaderboard and past rounds."""

import pytest
from playwright.sync_api import expect

from tests.support.pages import click, expect_legal, log_in, register, type_command
from tests.support.server import Server, upcard

pytestmark = pytest.mark.long


def test_a_new_secret_stays_until_it_is_dismissed(visit):
    page = visit("/room")
    page.get_by_label("Secret (to log in)").fill("mine")
    register(page, "di")
    expect(page.locator(".field-problem")).to_contain_text("a new account is given one")
    page.get_by_label("Secret (to log in)").fill("")
    click(page, "Register")
    expect(page.locator("#who")).to_have_text("di")
    secret = page.locator("#token-secret").inner_text()
    page.get_by_role("link", name="Table", exact=True).click()
    page.reload()
    expect(page.get_by_text(secret)).to_be_in_viewport()
    click(page, "I have saved it")
    expect(page.get_by_text(secret)).to_have_count(0)


def test_text_that_the_dealer_cannot_read_is_named_and_the_message_then_goes(visit):
    page = visit("/room")
    problems = page.locator(".problem:not(:empty):visible")
    register(page, "José")
    expect(problems).to_contain_text("Name: “é” cannot be used")
    log_in(page, "Jose", "a\u200bb")
    expect(problems).to_contain_text("Secret: an invisible character, U+200B,")
    page.get_by_label("Secret (to log in)").fill("")
    expect(problems).to_have_count(0)
    click(page, "Register")
    expect(page.locator("#who")).to_have_text("Jose")
    page.get_by_role("link", name="Table", exact=True).click()
    expect_legal(page, "Deal")
    expect(problems).to_have_count(0)
    type_command(page, "set cards=8♠")
    expect(problems).to_contain_text("“♠” cannot be used")
    type_command(page, "set cards=8S")
    expect(problems).to_have_count(0)


def test_the_room_gives_her_bankroll_and_pages_through_all_her_rounds(visit, site):
    page = visit("/room", width=375)
    register(page, "ed")
    expect(page.locator("#who")).to_have_text("ed")
    secret = page.locator("#token-secret").inner_text()
    site.over_tcp(f"login ed {secret} join arena {'1 stand ' * 20}")
    totals = site.http("/players/ed").json
    page.goto(f"{site.http_url}/room?player=ed")
    expect(page.locator("#account-news")).to_contain_text(f"bankroll of {totals['bankroll']:g}.")
    numbers = page.locator("#history tbody th b")
    page.get_by_role("link", name="Older").click()
    page.reload()
    expect(numbers.last).to_have_text("1")
    page.get_by_role("link", name="Newer").click()
    expect(numbers.first).to_have_text(str(totals["rounds"]))
    with page.expect_download() as saving:
        page.get_by_role("link", name="Download CSV").click()
    assert len(saving.value.path().read_text().splitlines()) == 1 + totals["rounds"]
    standings = page.get_by_role("region", name="Standings at arena")
    assert standings.evaluate("(sheet) => sheet.scrollWidth <= sheet.clientWidth")


def test_her_word_goes_into_a_shoe_that_is_checked_here_and_by_verify(visit, tmp_path):
    settings = "decks = 1\nseats = 2\nshuffle_every_hand = true\nno_insurance = true\nseed = 1"
    (tmp_path / "room.toml").write_text(f"[tables.duo]\n{settings}")
    with Server("--config", tmp_path / "room.toml") as server:
        page = visit("/?table=duo", server)
        expect(page.locator("#table-name")).to_have_text("duo")
        page.get_by_role("link", name="Room").click()
        page.get_by_label("Your own word for the next shoe").fill("banana")
        click(page, "Add")
        expect(page.locator("#entropy-news")).to_contain_text("banana")
        page.get_by_role("link", name="Table", exact=True).click()
        click(page, "Deal", "Stand", "Deal", "Stand")
        page.get_by_role("link", name="Room").click()
        expect(page.locator("#fair-shoes")).to_contain_text("with your word: its seed fits")
        page.reload()
        with page.expect_download() as saving:
            click(page, "Download transcript")
        assert "entropy=banana" in saving.value.path().read_text()
        checked = upcard("verify", saving.value.path())
        assert "Shoes that had your entropy" in checked.stdout, checked.stderr
