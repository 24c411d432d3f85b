"""The drills. The page's chance is fixed, and Siete y medio has few enough cards to follow."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.support.pages import PHONE, button, click

pytestmark = pytest.mark.long

SIETE = "/drills?game=siete-y-medio"
SEEDED = "let state = 1; Math.random = () => (state = (state * 48271) % 2147483647) / 2147483647"


def seeded(*scripts):
    def before(page):
        page.set_viewport_size(PHONE)
        for script in (SEEDED, *scripts):
            page.add_init_script(script)

    return before


def total_shown(page):
    return page.get_by_role("group", name="You", exact=True).locator("p").inner_text()


def siete_cards(site):
    cards = site.http("/flash-cards", {"game": "siete-y-medio"}).json["cards"]
    return {card["row"]: card for card in cards}


def answer(page, cards, rightly):
    card = cards[total_shown(page)]
    (move,) = (move for move in card["costs"] if (move == card["right"]) == rightly)
    page.keyboard.press(move[0])
    expect(page.locator("#drill-verdict")).to_contain_text("Last card: ✓" if rightly else "✗")
    if not rightly:
        page.keyboard.press("Enter")
    return card


def edge_shown(page):
    return float(page.locator("#drill-progress .figure").inner_text().rstrip("%")) / 100


def test_a_mistake_is_priced_comes_back_and_is_kept_for_its_game_alone(visit, site):
    cards, page = siete_cards(site), visit(SIETE, before=seeded())
    progress = page.locator("#drill-progress")
    expect(progress).to_contain_text("none of the 14 cards")
    missed = answer(page, cards, rightly=False)
    loss = max(missed["losses"].values())
    assert edge_shown(page) == pytest.approx(loss, abs=5e-5)
    expect(progress).to_contain_text("the 13 cards that you have not seen")

    other_tab = page.context.new_page()
    other_tab.add_init_script(SEEDED)
    other_tab.goto(page.url)
    assert edge_shown(other_tab) == edge_shown(page)
    for _ in range(3):
        assert total_shown(page) != missed["row"]
        answer(page, cards, rightly=True)
    assert answer(page, cards, rightly=True) is missed
    assert edge_shown(page) == pytest.approx(loss / 2, abs=5e-5)
    expect(other_tab.locator("#drill-progress")).to_have_text(progress.text_content())
    answer(other_tab, cards, rightly=False)
    expect(progress).to_have_text(other_tab.locator("#drill-progress").text_content())
    assert edge_shown(page) > loss / 2

    page.get_by_text("Game and cards").click()
    page.get_by_label("Cards for").select_option("zen")
    expect(page.locator("#drills-problem")).to_contain_text("a count is for blackjack")
    expect(page.locator("#drill")).to_be_hidden()
    page.get_by_label("Cards for").dispatch_event("pointerdown")
    page.get_by_label("Cards for").focus()
    page.get_by_label("Cards for").select_option("")
    expect(page.locator("#drill")).to_be_focused()
    page.goto(f"{site.http_url}{SIETE}&siete_stands=6")
    expect(progress).to_contain_text("none of the")
    page.goto(site.http_url + SIETE)
    page.once("dialog", lambda dialog: dialog.accept())
    click(page, "Start again")
    expect(other_tab.locator("#drill-progress")).to_contain_text("none of the 14 cards")


def test_cards_come_in_proportion_to_their_cost(visit, site):
    cards, page = siete_cards(site), visit(SIETE)
    drawn = page.evaluate(
        """async (cards) => {
            const { Pack } = await import("/web/drills/pack.js");
            const { Record } = await import("/web/drills/record.js");
            const pack = new Pack(cards, new Record("any"));
            return Array.from({ length: 1000 }, (_, at) => pack.next(null, (at + 0.5) / 1000).row);
        }""",
        list(cards.values()),
    )
    losses = {row: max(card["losses"].values()) for row, card in cards.items()}
    for row, loss in losses.items():
        assert drawn.count(row) == pytest.approx(1000 * loss / sum(losses.values()), abs=1)


OFF = """for (const name of ["localStorage", "sessionStorage"])
    Object.defineProperty(window, name, { configurable: true, get() { throw new Error("off") } })"""
FULL = """for (let size = 1 << 22; size; size >>= 1)
    try { localStorage.setItem(size, "x".repeat(size)) } catch {}"""


@pytest.mark.parametrize("script", [OFF, FULL], ids=["off", "full"])
def test_storage_that_keeps_nothing_is_owned_up_to(visit, site, script):
    cards, page = siete_cards(site), visit(SIETE, before=seeded(script))
    for _ in range(2):
        answer(page, cards, rightly=True)
    expect(page.locator("#drill-progress")).to_contain_text("2 cards that you have seen")
    expect(page.locator("#drill-unkept")).to_be_visible()


def test_only_the_damaged_part_of_a_record_is_lost(visit, site):
    cards, page = siete_cards(site), visit(SIETE, before=seeded())
    answer(page, cards, rightly=True)
    key, text = page.evaluate("Object.entries(localStorage).find(([key]) => /^drills/.test(key))")
    damage = [None, {"first": "hit", "last": []}, {"first": "fly", "last": ["fly"], "turn": 1}]
    partly = dict(zip((card["id"] for card in cards.values()), damage * 5, strict=False))
    for stored, said in ((json.dumps(partly | json.loads(text)), "the 1 card"), ("{[", "none of")):
        page.evaluate("([key, text]) => localStorage.setItem(key, text)", [key, stored])
        page.reload()
        expect(page.locator("#drill-progress")).to_contain_text(said)


@pytest.mark.parametrize(
    ("question", "wanted"),
    [
        ("game=switch&decks=0", "Switch the second cards?"),
        ("game=down-under&decks=0", "hole card is"),
        ("count=hi-lo&indices=illustrious-18&shoes=50&penetration=70", "True count"),
    ],
)
def test_any_drill_fits_a_phone_and_is_answered_by_its_buttons(visit, question, wanted):
    page = visit(f"/drills?{question}", before=seeded())
    felt = page.locator("#drill-felt")
    for _ in range(30):
        shown = felt.inner_text()
        expect(page.locator("#drill-verdict")).to_be_in_viewport(ratio=1)
        page.locator("#drill-answers button:enabled").first.click()
        expect(page.locator("#drill-verdict")).to_have_text(re.compile("[✓✗] [A-Z].* against"))
        if wanted in shown:
            break
        if button(page, "Next card").is_visible():
            click(page, "Next card")
    assert wanted in shown
    tops = page.locator("nav a").evaluate_all("(links) => links.map((link) => link.offsetTop)")
    assert len(set(tops)) == 1
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
