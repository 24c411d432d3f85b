"""axe-core's checks, on each page with something to show."""

import os

import pytest
from playwright.sync_api import expect

from tests.support.data import ROOT
from tests.support.pages import LAPTOP, PHONE, arrange, click, register

AXE = ROOT / "node_modules/axe-core/axe.min.js"
pytestmark = [
    pytest.mark.long,
    pytest.mark.skipif(not AXE.exists() and not os.environ.get("CI"), reason="needs npm ci"),
]


def violations(page):
    page.evaluate(AXE.read_text())
    found = page.evaluate("axe.run()")["violations"]
    return [(rule["id"], node["target"]) for rule in found for node in rule["nodes"]]


def open_fold_outs(page):
    page.evaluate("document.querySelectorAll('details:not(.route)').forEach((d) => d.open = true)")


@pytest.mark.parametrize("size", [PHONE, LAPTOP])
def test_the_table(visit, size):
    page = visit(before=lambda page: page.set_viewport_size(size))
    arrange(page, "8S 6D 8H TC 3C 9H", "side_bets=perfect-pairs")
    assert violations(page) == []
    click(page, "Deal", "Split", "Hint")
    expect(page.locator("#coach-values data").first).to_be_visible()
    open_fold_outs(page)
    page.locator("#trainer [name=count]").select_option("hi-lo")
    assert violations(page) == []
    click(page, "How to play")
    assert violations(page) == []


def test_the_room(visit, site):
    page = visit("/room")
    register(page, "jo")
    expect(page.locator("#token")).to_be_visible()
    site.over_tcp(f"login kit {site.register('kit')} join arena {'1 stand ' * 3}")
    page.goto(f"{site.http_url}/room?player=kit")
    expect(page.locator("#history table")).to_be_visible()
    expect(page.locator("#boards table")).to_be_visible()
    assert violations(page) == []
    with site.socket() as bot:
        bot.sendall(f"login jo {page.locator('#token-secret').inner_text()}\n".encode())
        click(page, "Play here")
        assert violations(page) == []


def test_the_designers_mistake_and_sheet(visit):
    page = visit("/designer?start=siete-y-medio", width=PHONE["width"])
    click(page, "Make the sheet")
    expect(page.locator("#paper h1")).to_be_visible()
    assert violations(page) == []
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
    page.get_by_role("textbox", name="Its file").fill("decks = x")
    click(page, "Line 1")
    assert violations(page) == []


@pytest.mark.parametrize(
    ("address", "answer"),
    [
        ("/calculator", ".multipliers"),
        ("/calculator?decks=x", ".field-problem"),
        ("/chart?decks=0&game=spanish-21", "#chart button"),
        ("/planner?bankroll=50000&min_bet=25&hands=1e6&ramp=2:8&compare=decks=2", ".plot"),
        ("/drills?decks=0", "#drill-felt .card"),
        ("/designer?start=buster", "#design-details table"),
        ("/reference", ".example-answer:not(:empty)"),
    ],
)
def test_a_tool(visit, address, answer):
    page = visit(address)
    expect(page.locator(answer).first).to_be_visible()
    open_fold_outs(page)
    assert violations(page) == []
