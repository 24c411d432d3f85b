"""The planner shows the server's figures, and each mistake at its own field."""

import re
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.support.pages import click

pytestmark = pytest.mark.long

QUICK = "bankroll=50000&min_bet=25&hands=1e6"


def unfold(page, *titles):
    for title in titles:
        page.locator("#planner-form").get_by_text(title, exact=True).click()


def row_of(page, table, heading):
    rows = page.get_by_role("region", name=table).get_by_role("row")
    return rows.filter(has=page.get_by_role("rowheader", name=heading))


def expect_refusal(page, control, words):
    click(page, "Make the plan")
    expect(page.locator(".field-problem")).to_contain_text(words)
    expect(control).to_have_attribute("aria-invalid", "true")
    expect(control).to_be_focused()


def test_the_planner_shows_the_servers_plan_at_an_address_to_share(visit, site):
    question = QUICK
    plan = site.http(f"/plan?{question}").json
    page = visit(f"/planner?{question}&utm_source=news", width=375)
    expect(page.locator("#plan-verdict")).to_have_text(plan["verdict"])
    top_bet = page.get_by_role("region", name="Bet card").locator("b").last
    playable = next(each for each in plan["plans"] if each["meets_risk"])
    expect(top_bet).to_have_text(f"{playable['by_count'][-1]['bet']:,}")
    expect(page.locator("#plan-address")).to_have_text(page.url)
    expect(page.locator("#plan .plot")).to_have_count(2)
    assert page.evaluate("document.documentElement.scrollWidth") == 375
    page.get_by_role("textbox", name="Most risk of ruin").fill("lots")
    expect(page.locator("#plan")).to_be_empty()
    click(page, "Make the plan")
    expect(page.locator(".field-problem")).to_have_text(re.compile("^Most risk of ruin: 'lots'"))


def test_the_planner_takes_a_bare_risk_as_a_percentage_and_names_its_count(visit, site):
    question = f"{QUICK}&count=ko"
    page = visit(f"/planner?{question}&risk=0.5")
    risk = page.get_by_role("textbox", name="Most risk of ruin")
    expect(risk).to_have_value("0.5%")
    risk.fill("1")
    click(page, "Make the plan")
    expect(risk).to_have_value("1%")
    plan = site.http(f"/plan?{question}&risk=1%25").json
    expect(page.locator("#plan-verdict")).to_have_text(plan["verdict"])
    expect(page.get_by_role("region", name="Bet card")).to_contain_text("Running count")
    expect(page.locator("#plan")).to_contain_text("KO, as a running count, from -20 at the shuffle")
    page.get_by_role("combobox", name="Index plays").select_option("illustrious-18")
    click(page, "Make the plan")
    expect(page.locator(".field-problem")).to_contain_text("only for the Hi-Lo true count")


def test_her_ramp_her_goal_and_another_game_are_as_the_server_has_them(visit, site):
    page = visit("/planner")
    page.get_by_role("textbox", name="Bankroll").fill("$50,000")
    page.get_by_role("textbox", name="Spread").fill("1 to 12")
    unfold(page, "Your own ramp", "Goal and trip", "Compare games", "The simulation")
    page.get_by_role("textbox", name="From a count of", exact=True).fill("+2")
    page.get_by_role("textbox", name="Units to bet").fill("10")
    page.get_by_role("textbox", name="Win to aim for").fill("7000")
    page.get_by_role("textbox", name="Rounds to simulate").fill("1,000,000")
    click(page, "Add a game")
    game = page.get_by_role("group", name="Game 2")
    game.get_by_role("textbox").fill("85")
    click(page, "Add a difference")
    game.get_by_label("What differs").last.select_option(label="Surrender rule")
    click(page, "Make the plan")
    asked = "spread=12&ramp=2:10&goal=7000&compare=penetration=85%25+rules=ls"
    own = site.http(f"/plan?{QUICK}&{asked}").json
    best = next(plan for plan in own["plans"][1:] if plan["meets_risk"])
    other = own["plans"][-1]
    for _ in ("as typed", "from its address"):
        expect(page.locator("#plan-verdict")).to_have_text(own["verdict"])
        scores = row_of(page, "Figures", "SCORE").get_by_role("cell")
        expect(scores).to_have_text([f"{plan['score']:.1f}" for plan in (own, best)])
        goal = row_of(page, "Figures", "Winning 7,000")
        expect(goal).to_contain_text(f"{own['goal_hours']:,.0f} hours")
        trip = row_of(page, "Figures", "Result of a trip")
        expect(trip).to_contain_text(f"{own['trip_low']:+,.0f} to {own['trip_high']:+,.0f}")
        lucky = page.get_by_role("region", name="Bankrolls").get_by_role("cell").last
        expect(lucky).to_have_text(f"{50_000 + own['by_hours'][-1]['high']:,.0f}")
        ways = page.get_by_role("region", name="Game 2. Shoe dealt to: 85% · Surrender rule: Late")
        expect(ways.get_by_role("row").last).to_contain_text(f"{other['win_per_hour']:,.2f}")
        page.reload()


def test_counts_a_side_bet_and_real_play_have_their_panels(visit):
    page = visit(f"/planner?{QUICK}&decks=1&side=lucky-ladies&playing_mistakes=1", width=375)
    page.get_by_role("textbox", name="Spread").fill("4")
    unfold(page, "Compare counts")
    page.get_by_role("checkbox", name="Zen").check()
    responses = {}
    page.on("response", lambda response: responses.update({urlsplit(response.url).path: response}))
    click(page, "Make the plan")
    costs = row_of(page, "Costs", "With mistakes")
    expect(costs).to_be_visible()
    plan = next(each for each in responses["/plan"].json()["plans"] if each["meets_risk"])
    expect(costs).to_contain_text(f"{plan['costs'][-1]['cost_per_hour']:,.2f}")
    total = f"{plan['side']['total_win_per_hour']:,.2f}"
    expect(row_of(page, "With the side bet", "With it")).to_contain_text(total)
    counts = page.get_by_role("region", name="Counts", exact=True)
    expect(counts.get_by_role("rowheader")).to_have_text(["Hi-Lo", "Zen"])
    answer = responses["/count"].json()
    assert (answer["spread"], answer["rules"]) == (4, plan["rules"])
    expect(counts.locator("b")).to_have_text([f"{each['score']:.1f}" for each in answer["counts"]])
    assert page.evaluate("document.documentElement.scrollWidth") == 375


def test_a_mistake_in_a_list_is_shown_at_its_own_field(visit):
    page = visit("/planner")
    unfold(page, "Your own ramp", "Compare games")
    click(page, "Add a game", "Add a game")
    second, third = (page.get_by_role("group", name=f"Game {number}") for number in (2, 3))
    second.get_by_role("textbox").fill("80%")
    third.get_by_label("What differs").select_option(label="Decks")
    decks = third.get_by_role("textbox")
    for typed, words in [
        ("", "Game 3, Decks: it is empty; give a whole number"),
        ("two; seats=3", "Game 3, Decks: 'two,seats,3' is not a whole number"),
        ("0", "Game 3, Decks: an infinite shoe cannot be counted."),
    ]:
        decks.fill(typed)
        expect_refusal(page, decks, words)
    third.get_by_role("button", name="Remove this difference").click()
    count = page.get_by_role("textbox", name="From a count of", exact=True)
    units = page.get_by_role("textbox", name="Units to bet")
    count.fill("3")
    units.fill("1,5")
    expect_refusal(page, units, "Units to bet: give a number of minimum bets")
    units.fill("4")
    count.fill("99")
    expect_refusal(page, count, "From a count of: '99' is not a whole number from -60 to 60.")
    bankroll = page.get_by_role("textbox", name="Bankroll")
    bankroll.fill("lots")
    expect_refusal(page, bankroll, re.compile(r"^Bankroll: 'lots' is not a number\.$"))


def test_edits_outlast_a_visit_to_another_page(visit, site):
    page = visit("/planner")
    page.get_by_role("textbox", name="Bankroll").fill("12345")
    unfold(page, "Compare games")
    click(page, "Add a game")
    dealt = page.get_by_role("group", name="Game 2").get_by_role("textbox")
    dealt.fill("80%")
    page.get_by_role("link", name="Calculator").click()
    hand = page.get_by_role("textbox", name="Hand", exact=True)
    hand.fill("T,x")
    for come_back in (
        lambda: page.evaluate("history.go(-2)"),
        lambda: page.goto(f"{site.http_url}/planner"),
    ):
        come_back()
        expect(page.get_by_role("textbox", name="Bankroll")).to_have_value("12345")
        expect(dealt).to_have_value("80%")
        page.get_by_role("link", name="Calculator").click()
        expect(hand).to_have_value("T,x")
