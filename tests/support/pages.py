"""What a person does at a page."""

from playwright.sync_api import expect

PHONE = {"width": 375, "height": 667}
LAPTOP = {"width": 1366, "height": 650}


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def click(page, *names):
    for name in names:
        button(page, name).click()


def expect_legal(page, *names):
    for name in names:
        expect(button(page, name)).to_be_enabled()
    offered = page.locator("#controls [data-answer]:enabled:not([data-answer=pass])")
    expect(offered).to_have_count(len(names))


def type_command(page, line):
    if not page.get_by_label("Command", exact=True).is_visible():
        page.get_by_text("Protocol", exact=True).click()
    page.get_by_label("Command", exact=True).fill(line)
    page.keyboard.press("Enter")


def arrange(page, cards, more=""):
    expect_legal(page, "Deal")
    type_command(page, f"set cards={cards} new_hand_reset_cards=no {more}")
    expect(page.locator("#wire li", has_text="joined practice")).to_have_count(2)


def register(page, name):
    page.get_by_role("link", name="Room").click()
    page.get_by_label("Name").fill(name)
    click(page, "Register")


def log_in(page, name, secret):
    page.get_by_label("Name", exact=True).fill(name)
    page.get_by_label("Secret (to log in)").fill(secret)
    click(page, "Log in")


def cards_of(page, owner):
    hand = page.get_by_role("group", name=owner, exact=True)
    return [card.get_attribute("aria-label") for card in hand.locator(".card").all()]


def value_of(page, move):
    return page.locator(f"main > :not([hidden]) [data-choice='{move}'] data")
