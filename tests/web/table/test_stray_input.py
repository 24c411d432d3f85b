"""Double clicks, and leaving in the middle of a hand."""

import pytest
from playwright.sync_api import expect

from tests.support.in_view import out_of_view
from tests.support.pages import PHONE, arrange, button, click, expect_legal

pytestmark = pytest.mark.long


@pytest.mark.parametrize("motion", ["reduce", "no-preference"])
def test_a_double_click_presses_nothing_that_has_taken_a_buttons_place(visit, motion):
    page = visit(motion=motion)
    arrange(page, "TS 6D TH TC KS TS 6D TH TC 9C TS 6D TH TC KS", "advice=off")

    def click_slowly_twice(name):
        """The second half waits until the controls have changed. It gives what lay there."""
        click(page, "Deal")
        expect(button(page, name)).to_be_enabled()
        box = button(page, name).bounding_box()
        point = [box["x"] + box["width"] / 2, box["y"] + box["height"] / 2]
        page.mouse.click(*point)
        expect_legal(page, "Deal")
        page.mouse.down(click_count=2)
        page.mouse.up(click_count=2)
        return page.evaluate("([x, y]) => document.elementFromPoint(x, y).outerHTML", point)

    assert "Add " in click_slowly_twice("Hit")
    assert 'id="bet"' in click_slowly_twice("Stand")
    expect(page.locator("#bet")).not_to_be_focused()
    page.set_viewport_size(PHONE)
    assert "Sit out" in click_slowly_twice("Hit")
    expect(page.locator("#bet")).to_have_value("10")
    expect(page.locator("#wire")).not_to_contain_text("> pass")
    button(page, "Add 5").dblclick()
    expect(page.locator("#bet")).to_have_value("20")


def test_the_hand_that_she_leaves_in_is_shown_until_the_next_deal(visit):
    page = visit()
    # Her own practice table is restored after she arrives, and has a special rule to list.
    arrange(page, "9S 6D 9H TC", "rules=charlie6")
    page.goto(page.url + "?table=trio")
    expect(page.locator("#table-name")).to_have_text("trio")
    click(page, "Deal")
    expect(button(page, "Stand")).to_be_enabled()
    click(page, "Leave", "Stand")
    expect(page.locator("#table-name")).to_have_text("practice")
    expect_legal(page, "Deal")
    expect(page.locator("#status")).to_have_text("Your last round at trio: You win 10.")
    expect(page.locator("#mine .outcome")).to_have_text("Win +10")
    expect(page.locator("#dealer .outcome")).to_have_text("Bust")
    expect(page.locator("#house-rules summary")).to_have_text("1 special rule")
    assert out_of_view(page) == {}
    click(page, "Deal")
    expect(page.locator("#status")).to_have_text("You have 18 against 6.")
    expect(page.locator("#mine .card")).to_have_count(2)
