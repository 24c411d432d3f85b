"""What a player at the table cannot see, on each screen that the table must fit."""

from tests.support.pages import LAPTOP, PHONE

SCREENS = [PHONE, {"width": PHONE["height"], "height": PHONE["width"]}, LAPTOP]

# A hit test fails for whatever is off the screen, clipped, or under something else.
_HIDDEN = """async () => {
    scrollTo(0, 0);
    for (let frames = 4; frames; frames--) await new Promise(requestAnimationFrame);
    const parts = `.felt :is(.outcome, .total, .note > *, .card), #status, #bankroll, #count,
        #play :is(button, input), #coach-verdict, #count-verdict`;
    const shows = (part, { left, right, top, bottom, width, height }) => {
        const inset = Math.min(width, height, 45) / 5;
        const corners = [left + inset, right - inset].flatMap((x) =>
            [[x, top + inset], [x, bottom - inset]]);
        // Cards lie over each other, but for the corner that names them.
        const points = part.matches(".card") ? [[left + width / 7, top + width / 5]] : corners;
        return points.every((point) => part.contains(document.elementFromPoint(...point)));
    };
    const hidden = [...document.querySelectorAll(parts)].filter((part) =>
        [...part.getClientRects()].some((box) => box.width && box.height && !shows(part, box)));
    const names = hidden.map((part) => part.ariaLabel ?? (part.textContent || part.outerHTML));
    return document.documentElement.scrollWidth > innerWidth ? [...names, "the page"] : names;
}"""


def out_of_view(page):
    """By the screen's width. It is empty if all of the round and every button can be seen."""
    found = {}
    for screen in SCREENS:
        page.set_viewport_size(screen)
        if hidden := page.evaluate(_HIDDEN):
            found[screen["width"]] = hidden
    return found
