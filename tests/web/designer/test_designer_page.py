"""A designer's whole job, at the page."""

import json
import random
import re
import shlex

import pytest
from playwright.sync_api import expect

from tests.support.pages import button, click
from tests.support.server import Server, upcard
from upcard_protocol.rules.games import text_of

pytestmark = pytest.mark.long
A4_LESS_MARGINS = round((210 - 2 * 14) / 25.4 * 96)


def file_of(page):
    return page.get_by_role("textbox", name="Its file")


def field(page, name):
    return page.locator(f"#design-rules [name={name}]")


def shown(page, name):
    return float(page.locator(f"#design-{name} data").first.get_attribute("value"))


def in_a_shell(page, folder):
    """The value that the page's command gives, for the file that she downloads."""
    with page.expect_download() as started:
        page.get_by_role("link", name="Download", exact=True).click()
    started.value.save_as(folder / started.value.suggested_filename)
    _, *arguments = shlex.split(page.locator("#design-command").text_content())
    return json.loads(upcard(*arguments, "--json", cwd=folder).stdout)["ev"]


def address_of(page, site):
    expect(button(page, "Copy address")).to_be_enabled()
    assert page.locator("#design-address").text_content() == page.url
    return page.url.removeprefix(site.http_url)


def test_a_game_is_changed_mended_shared_and_played(visit, site, tmp_path):
    page = visit("/designer?start=free-bet")
    usual = site.http("/round-ev?game=free-bet").json["ev"]
    assert shown(page, "edge") == usual

    hers = f"# Zoë's <b>\n{text_of('free-bet')}".replace("decks = 6", "decks = 2  # Pitch")
    file_of(page).fill(hers)
    expect(field(page, "decks")).to_have_value("2")
    page.locator("#design-rules summary", has_text="House rules").click()
    page.locator("#design-rules").get_by_label("A dealer's 22 pushes").uncheck()
    field(page, "decks").fill("")
    expect(page.locator("#file-mistake")).to_contain_text("Line 4 decks:")
    field(page, "decks").fill("1")
    hers = hers.replace(" push22", "").replace("decks = 2", "decks = 1")
    expect(file_of(page)).to_have_value(hers)
    edge = shown(page, "edge")
    assert edge == in_a_shell(page, tmp_path) and shown(page, "worth") == edge - usual
    expect(page.locator("#design-worth")).to_contain_text("to the player")

    file_of(page).fill(hers.replace('"A-9"', '"A-Z9"'))
    expect(page.locator("#file-lines .faulty")).to_contain_text("free_splits")
    expect(page.locator("#design-edge")).to_have_text("No edge: line 11 has a mistake")
    for stopped in (field(page, "decks"), button(page, "Play it"), button(page, "Make the sheet")):
        expect(stopped).to_be_disabled()

    # Comments that do not compress make an address far longer than any request may be.
    hers += f"# {random.Random(1).randbytes(7500).hex()}\n"
    file_of(page).fill(hers + "#" * 1000)
    expect(page.locator("#design-worth")).to_contain_text("at most 16,000 characters")
    expect(button(page, "Copy address")).to_be_disabled()
    file_of(page).fill(hers)
    address = address_of(page, site)
    assert len(address) > 10_000
    friend = visit(address)
    expect(file_of(friend)).to_have_value(hers)
    assert shown(friend, "worth") == edge - usual
    friend.goto(site.http_url + address[:-9])
    expect(friend.locator("#design-notice")).to_contain_text("cut short")

    page.get_by_label("Start from").select_option("pontoon")
    expect(file_of(page)).to_have_value(text_of("pontoon"))
    click(page, "Play it")
    expect(page.locator("#wire")).to_contain_text("dealertrick")
    page.get_by_role("link", name="Designer").click()
    click(page, "Bring it back")
    expect(file_of(page)).to_have_value(hers)
    click(page, "Play it")
    rules = site.http("/design", body={"text": hers}).json["design"]["rules"]
    expect(page.locator("#wire li", has_text=re.compile("^rules ")).last).to_have_text(
        f"rules {rules}"
    )


def test_no_older_answer_stands_beside_a_newer_file(visit):
    page = visit("/designer")
    expect(page.locator("#design-edge data")).to_be_visible()
    held = []
    page.route("**/round-ev", lambda route: held.append(route))
    with page.expect_request("**/round-ev"):
        field(page, "h17").select_option("s17")
    expect(page.locator("#design-edge")).to_have_text("Working it out…")
    file_of(page).fill("decks = ")
    expect(page.locator("#design-edge")).to_contain_text("line 1 has a mistake")
    held[0].continue_()
    page.reload()
    expect(file_of(page)).to_have_value("decks = ")
    expect(page.locator(".design-result data")).to_have_count(0)


def test_a_side_bet_is_repriced_printed_and_played(visit, site, tmp_path):
    page = visit("/designer?start=royal-match")
    page.get_by_text("The game that it is dealt in").click()
    page.locator("#dealt-in [name=decks]").fill("1")
    one, six = (site.http(f"/side-ev?bet=royal-match&decks={decks}").json for decks in (1, 6))
    assert shown(page, "worth") == one["ev"] - six["ev"]
    page.locator("#design-pays input").first.fill("2,5")
    expect(page.locator("#design-pays .field-problem")).to_contain_text(": '2,5' is not a number")
    page.locator("#design-pays input").first.fill("30")
    expect(page.locator("#design-pays [aria-invalid]")).to_have_count(0)
    expect(page.locator("#design-worth")).to_contain_text("Royal Match, in this game:")
    line, odds = next(iter(one["lines"].items()))
    assert shown(page, "worth") == pytest.approx((30 - odds["pays"]) * odds["odds"], abs=1e-15)
    assert shown(page, "edge") == in_a_shell(page, tmp_path)
    click(page, "Measure changes from here")
    page.locator("#design-pays input").first.fill("29")
    assert shown(page, "worth") == pytest.approx(-odds["odds"], abs=1e-15)

    page.get_by_label("Title (optional)").fill("<i>Hers")
    friend = visit(address_of(page, site))
    assert shown(friend, "worth") == shown(page, "worth")
    click(friend, "Make the sheet")
    expect(friend.locator("#paper h1")).to_have_text("<i>Hers")
    expect(friend.locator("#paper")).to_contain_text(f"{line} pays 29 to 1")
    friend.set_viewport_size({"width": A4_LESS_MARGINS, "height": 800})
    friend.emulate_media(media="print")
    assert friend.evaluate("document.documentElement.scrollWidth") <= A4_LESS_MARGINS
    expect(friend.get_by_role("heading", level=1)).to_have_text("<i>Hers")
    expect(friend.get_by_role("button")).to_have_count(0)
    friend.emulate_media(media="screen")
    friend.locator("#design-pays input").first.fill("31")
    expect(friend.locator("#sheet")).to_be_hidden()

    click(page, "Play it")
    expect(page.locator("#side-bets input")).to_have_count(1)
    expect(page.locator("#wire")).to_contain_text(f"{line}:29")
    expect(page.locator("#table-rules")).to_contain_text("1 deck")


def test_a_hosts_own_game_and_bet_are_started_from(visit, tmp_path):
    (tmp_path / "eights.toml").write_text(
        'decks = 1\nfree_splits = [8]\n[[side_bets]]\nname = "aces"\n'
        'lines.ace-up = { pays = 11, upcard.rank = "A" }\n'
    )
    with Server("--game", tmp_path / "eights.toml") as server:
        page = visit("/designer?start=eights", server)
        assert shown(page, "edge") == server.http("/round-ev?game=eights").json["ev"]
        expect(page.locator("#design-details")).to_contain_text("House edge 7.6923%")
        page.get_by_label("Start from").select_option("aces")
        page.get_by_text("The game that it is dealt in").click()
        page.locator("#dealt-in [name=game]").select_option("eights")
        page.get_by_label("Ace up").fill("12")
        assert shown(page, "worth") == pytest.approx(1 / 13)
        expect(page.locator("#design-command")).to_contain_text("1decks freesplit8")
        page.close()
