import re
from urllib.request import Request, urlopen

import pytest
from playwright.sync_api import expect

from tests.support.data import ROOT
from tests.support.pages import button, click, register, value_of
from tests.support.server import needs, run
from upcard.net.http.web_files import PAGES
from upcard_protocol import Chart


@needs("curl")
@pytest.mark.long
def test_the_calculator_follows_the_typing_and_the_address(visit, site):
    page = visit("/calculator?hand=T,6&upcard=T&rules=s17,ls&decks=2")
    expect(value_of(page, "surrender")).to_have_text("-0.500000")
    page.get_by_label("Hand", exact=True).fill("99")
    page.get_by_label("Upcard", exact=True).fill("7")
    exact = site.http("/split-ev?pair=9&upcard=7&rules=s17,ls&decks=2").json
    expect(value_of(page, "split")).to_have_text(f"{exact['ev']:+.6f}")
    expect(page.get_by_text("Expected hands")).to_contain_text(f"{exact['expected_hands']:.4f}")
    terms = (
        page.get_by_role("region", name="Multipliers").locator("td:last-child").all_inner_texts()
    )
    assert sum(map(float, terms[:-1])) == pytest.approx(exact["ev"], abs=1e-5)
    assert page.url.endswith("/calculator?hand=99&upcard=7&decks=2&rules=s17,ls")
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    click(page, "Copy curl command")
    expect(page.locator("#copied")).to_have_text("Copied.")
    assert (
        str(exact["ev"]) in run("sh", "-c", page.evaluate("navigator.clipboard.readText()")).stdout
    )


@pytest.mark.long
def test_the_calculator_knows_of_early_surrender_and_refuses_a_total(visit):
    page = visit("/calculator?hand=8,9&upcard=A&rules=s17,es&decks=1")
    expect(page.get_by_role("heading", name="Best: early surrender")).to_be_visible()
    expect(value_of(page, "early surrender")).to_have_text(f"{-17 / 66:.6f}")
    page.get_by_label("Hand", exact=True).fill("16")
    expect(page.locator("#calculator-problem")).to_contain_text("16 is a total")


@pytest.mark.long
def test_a_bad_shoe_is_refused_in_the_servers_words(visit, site):
    page = visit("/calculator?decks=1")
    expect(value_of(page, "split")).to_be_visible()
    page.get_by_role("checkbox", name="Give the shoe by counts").check()
    eights = page.get_by_role("textbox", name="Count of 8")
    eights.fill("1")
    refusal = site.http("/hand-ev?hand=8,8&upcard=T&shoe=4,4,4,4,4,4,4,1,4,16").json
    expect(page.locator("#calculator-problem")).to_contain_text(
        refusal["detail"].split(": ")[-1][1:]
    )
    expect(value_of(page, "split")).to_have_count(0)
    page.reload()
    expect(eights).to_have_value("1")
    eights.fill("2")
    expect(page.get_by_text("Expected hands")).to_contain_text("2.0000")
    expect(page.locator("#calculator-problem")).to_be_empty()


@pytest.mark.long
def test_the_chart_shows_values_prints_on_a_page_and_downloads(visit, site):
    page, exact = visit("/chart?decks=1"), site.http("/strategy?decks=1&rules=ls").json
    expect(page.locator("#edge")).to_contain_text("1 deck")
    page.locator("#chart-form").get_by_label("Surrender rule").select_option("ls")
    expect(page.locator("#edge")).to_contain_text(f"edge {abs(exact['ev']):.3%}")
    page.get_by_role("button", name="Hard 17 against 9").click()
    for key in ("ArrowDown", "ArrowRight"):
        page.keyboard.press(key)
    expect(value_of(page, "hit")).to_have_text(f"{exact['values']['h16']['T']['hit']:.4f}")
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 1
    with page.expect_download() as saving:
        page.get_by_role("link", name="Download bs.txt").click()
    assert saving.value.suggested_filename == "bs.txt"
    assert list(Chart.parse(saving.value.path().read_text()).rows["h16"]) == list(
        exact["chart"]["h16"].values()
    )


@pytest.mark.long
def test_the_room_registers_logs_in_and_shows_standings(visit, site):
    first = visit("/room")
    click(first, "Join arena")
    expect(first.locator("#room-problem")).to_contain_text("is for accounts")
    register(first, "<b>cy</b>")
    expect(first.locator(".field-problem")).to_contain_text("Name: '<b>cy</b>' is not 1 to 24")
    register(first, "cy")
    expect(first.locator("#token-secret")).not_to_be_empty()
    secret = first.locator("#token-secret").inner_text()
    first.close()
    site.over_tcp(f"login cy {secret} join arena 1 split stand stand 3 stand")

    second = visit("/room")
    second.get_by_label("Name").fill("CY")
    second.get_by_label("Secret (to log in)").fill(secret)
    second.keyboard.press("Enter")
    expect(second.locator("#who")).to_have_text("cy")
    (score,) = site.http("/leaderboard").json["tables"][0]["players"]
    standings = second.get_by_role("region", name="Standings at arena")
    expect(standings).to_contain_text(f"± {score['score_margin']:.4f}")
    standings.get_by_role("link", name="cy").click()
    expect(second.locator("#history tbody tr").last).to_contain_text("split, stand, stand")
    expect(second.locator("#wire")).not_to_contain_text(secret)
    click(second, "Log out")
    expect(second.get_by_role("dialog")).to_contain_text(secret)
    click(second, "Log out now")
    expect(button(second, "Log in")).to_be_visible()


@pytest.mark.long
def test_the_reference_has_every_route(visit, site):
    page = visit("/reference")
    expect(page.locator(".route summary code")).to_have_text(
        list(site.http("/openapi.json").json["paths"])
    )
    expect(page.locator(".route").first).to_contain_text("The mean number of hands")


@pytest.mark.parametrize("path", PAGES)
@pytest.mark.long
def test_a_page_fits_a_phone_and_names_its_controls(visit, site, path):
    page = visit(path, width=375)
    page.wait_for_load_state("networkidle")
    page.evaluate("document.querySelectorAll('details').forEach((each) => (each.open = true))")
    assert page.evaluate("document.documentElement.scrollWidth") == 375
    expect(page.get_by_role("heading", level=1)).to_have_count(1)
    tree = page.locator("body").aria_snapshot()
    assert not re.findall(
        r"- (?:button|textbox|combobox|checkbox|spinbutton|link|img)(?! \").*", tree
    )
    assert "default-src 'none'" in site.http(path).headers["Content-Security-Policy"]


def bytes_sent(request):
    with urlopen(request) as response:
        return len(response.read())


@pytest.mark.long
def test_the_files_are_small_as_sent_and_cached(site):
    web = ROOT / "clients/upcard_clients/web"
    names = [file.relative_to(web).as_posix() for file in web.rglob("*.*")]
    paths = ["/" if name == "index.html" else f"/web/{name}" for name in names]
    requests = [
        Request(site.http_url + path, headers={"Accept-Encoding": "gzip"}) for path in paths
    ]
    assert sum(map(bytes_sent, requests)) < 200_000
    version = site.http("/web/main.js").headers["ETag"]
    assert site.http("/web/main.js", headers={"If-None-Match": version}).status == 304
    assert site.http("/web/..%2Fbot.py").status == 404
