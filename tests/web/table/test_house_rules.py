"""The table, the form and the chart under house rules."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.pages import arrange, click, expect_legal, type_command
from upcard.pages.chart_sections import later_sections
from upcard_protocol.rules.house_rules import house_rules

pytestmark = pytest.mark.long

SAID = {rule.word: rule.description for rule in house_rules()}
MANY = "push22,tieslose,win21,winbj,rescue,redouble,obo,dany,charlie5"


def tags(page, owner="#mine"):
    """Each hand's stake, total and outcome, in turn."""
    return page.locator(f"{owner} .tags > *")


@pytest.mark.parametrize(
    ("rules", "cards", "moves", "mine", "dealers"),
    [
        ("redouble", "2S 6D 3H TC 2D 3C 9H 2C", "Double Double Double", "80|19|Win +80", "18"),
        ("rescue", "6S TD 5H 9C 2D", "Double Surrender", "20|13|Surrendered -10", "19"),
        ("charlie5", "2S TD 3H 6C 2D 2H 4C", "Hit Hit Hit", "10|13|Win +10", "16"),
        ("push22", "TS 6D 9H 6C TD", "Stand", "10|19|Push", "22"),
        ("tieslose", "TS TD 9H 9C", "Stand", "10|19|Lose -10", "19"),
        ("winbj", "AS TD KH AC", "", "10|21|Blackjack +15", "21"),
        # The second hand is paid first, and the first only once the dealer has drawn.
        (
            "win21",
            "8S TD 8H TC TH 3C TS",
            "Split Stand Hit",
            "10|18|Lose -10|10|21|Win +10",
            "20",
        ),
        (
            "enhc,obo",
            "8S TD 8H TH 6C KS AD",
            "Split Stand Hit",
            "10|18|Lose -10|10|24|Bust, stake back",
            "21",
        ),
    ],
)
def test_the_felt_shows_what_the_dealer_states(visit, rules, cards, moves, mine, dealers):
    page = visit()
    arrange(page, cards, f"rules={rules}")
    expect(page.locator("#house-rules li")).to_have_text([SAID[rules.split(",")[-1]]])
    click(page, "Deal", *moves.split())
    expect(tags(page)).to_have_text(mine.split("|"))
    expect(page.locator("#dealer .total")).to_have_text(dealers)
    expect(page.locator("#wire .sent", has_text="bankroll")).to_have_count(0)


def test_insurance_is_an_amount_and_the_hole_card_is_not_counted(visit):
    page = visit()
    arrange(page, "TS AD 9H 7C", "rules=es")
    page.get_by_label("Bet", exact=True).fill("5")
    click(page, "Deal", "No", "Yes")
    expect(page.locator("#mine .note")).to_have_text("insurance loses 2.5")
    expect(page.locator("#dealer .total")).to_have_text("soft 11")


def test_insurance_with_no_hole_card_pays_what_the_felt_says(visit):
    page = visit()
    lettering = page.locator("#insurance-lettering")
    arrange(page, "TS AD 6H 9C KC", "rules=enhc,insurance5:2")
    expect(lettering).to_have_text("INSURANCE PAYS 5 TO 2")
    expect(page.locator("#table-rules")).to_contain_text("Insurance pays 5:2")
    click(page, "Deal", "Yes", "Hit")
    expect(page.locator("#mine .note")).to_have_text("insurance pays 12.5")
    expect_legal(page, "Deal")
    type_command(page, "set rules=ninsurance")
    expect(lettering).to_be_empty()
    expect(page.locator("#table-rules")).to_contain_text("No insurance")


def test_the_coach_prices_a_mistake_after_a_double_by_the_first_bet(visit):
    page = visit()
    arrange(page, "6S 6D 5H TC 3D", "rules=rescue,redouble")
    click(page, "Deal", "Double")
    expect_legal(page, "Stand", "Double", "Surrender")
    click(page, "Hint")
    values = page.locator("#coach-values data")
    expect(values).to_have_count(3)
    expect(page.locator("#coach-values [data-choice=surrender] data")).to_have_text("-1.0000")
    best = float(values.first.get_attribute("value"))
    click(page, "Surrender")
    expect(page.locator("#coach-verdict")).to_contain_text(f"cost {10 * (best + 1):.2f} chips")


def test_the_form_turns_house_rules_on_and_off(visit):
    page = visit(width=375)
    expect_legal(page, "Deal")
    page.locator("#rules-panel > summary").click()
    form = page.locator("#practice-form")
    form.get_by_text("House rules (none)").click()
    form.get_by_label("Double on").select_option("dany")
    for word in ("charlie5", "rescue", "charlie6"):
        form.get_by_label(SAID[word]).check()
    click(page, "Restart practice")
    listed = page.locator("#house-rules li")
    expect(listed).to_have_text([SAID["rescue"], SAID["dany"], SAID["charlie6"]])
    for word in ("rescue", "charlie6"):
        form.get_by_label(SAID[word]).uncheck()
    click(page, "Restart practice")
    expect(listed).to_have_text([SAID["dany"]])


@pytest.mark.parametrize("size", [{"width": 375, "height": 667}, {"width": 1366, "height": 650}])
def test_many_house_rules_leave_the_cards_and_buttons_in_view(visit, size):
    page = visit()
    page.set_viewport_size(size)
    arrange(page, "6S 6D 5H TC", f"rules={MANY}")
    expect(page.locator("#house-rules li").last).to_be_visible()
    click(page, "Deal")
    expect_legal(page, "Hit", "Stand", "Double")
    expect(page.locator("#house-rules li").last).to_be_hidden()
    page.evaluate("scrollTo(0, 0)")
    mine, controls = (page.locator(part).bounding_box() for part in ("#mine", "#controls"))
    assert mine["y"] + mine["height"] <= controls["y"] <= size["height"] - controls["height"]


@pytest.mark.parametrize(
    ("path", "words"), [("/calculator", "#calculator-answer"), ("/chart", "#edge")]
)
def test_house_rules_are_said_and_stay_in_the_address(visit, path, words):
    page = visit(f"{path}?decks=0&push22=yes")
    expect(page.locator(words)).to_contain_text(SAID["push22"].rstrip("."))
    page.locator("main > :not([hidden])").get_by_text("House rules (1)").click()
    page.get_by_role("checkbox", name=SAID["win21"]).check()
    assert page.url.endswith("decks=0&rules=push22,win21")
    page.reload()
    for word in ("push22", "win21"):
        expect(page.locator(words)).to_contain_text(SAID[word].rstrip("."))


def test_a_house_rule_that_only_the_server_knows_is_offered(visit, site):
    description = site.http("/openapi.json").json
    description["x-house-rules"].append({"word": "new", "off": "nnew", "description": "All new."})

    def add_a_rule(page):
        page.route("**/openapi.json", lambda route: route.fulfill(json=description))

    page = visit("/chart", before=add_a_rule)
    page.locator("#chart-form").get_by_text("House rules (none)").click()
    page.get_by_role("checkbox", name="All new.").check()
    assert page.url.endswith("rules=new")


def cells_by_row(answer):
    return {row: cells.values() for row, cells in answer["chart"].items()}


def test_the_chart_shows_later_rows_as_the_server_labels_them(visit, site):
    fields = "decks=0&rules=charlie5,rescue,redouble"
    exact = site.http(f"/strategy?{fields}").json
    page = visit(f"/chart?{fields}", width=375)
    expect(page.get_by_role("table", name="Hard").get_by_role("rowheader")).to_have_count(17)
    more_cards, doubled = later_sections(cells_by_row(exact))
    for section in (more_cards, doubled):
        table = page.get_by_role("table", name=section.name)
        expect(table.get_by_role("rowheader")).to_have_text(list(section.labels.values()))
        cells = [
            cell.capitalize() for row in section.labels for cell in exact["chart"][row].values()
        ]
        expect(table.get_by_role("button")).to_have_text(cells)
        expect(page.get_by_text(section.note)).to_be_visible()
    page.get_by_role("button", name="Hard 11, doubled against 6: double again").click()
    value = page.locator(".detail [data-choice=double] data")
    expect(value).to_have_text(f"{exact['values']['h11d1']['6']['double']:+.4f}")
    expect(value).to_be_in_viewport()
    assert page.evaluate("document.documentElement.scrollWidth") == 375

    page.goto(f"{site.http_url}/strategy?{fields}&format=html")
    row = page.get_by_role("row", name=re.compile("^16, 4\\+ cards [hs]"))
    expect(row.get_by_role("cell")).to_have_text(list(exact["chart"]["h16c4"].values()))
    expect(page.get_by_text(doubled.note)).to_be_visible()


def test_the_felt_and_the_chart_show_free_stakes(visit, site):
    page = visit()
    arrange(page, "4S 9D 4H TC 6S TH TS", "game=free-bet")
    expect(page.locator("#table-rules")).to_contain_text("Free splits of A-9")
    click(page, "Deal", "Split", "Double", "Stand")
    expect(tags(page)).to_have_text(["1010 free", "20", "Win +20", "10 free", "14", "Lose"])

    fields = "decks=0&game=free-bet"
    (free,) = later_sections(cells_by_row(site.http(f"/strategy?{fields}").json))
    page = visit(f"/chart?{fields}")
    table = page.get_by_role("table", name=free.name)
    expect(table.get_by_role("rowheader")).to_have_text(list(free.labels.values()))
    expect(page.get_by_text(free.note)).to_be_visible()
