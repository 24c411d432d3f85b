"""Finding the line that a key is on."""

import tomllib

import pytest

from upcard_protocol.settings.toml import KeyLines, parse_toml

TEXT = (
    '''\
a = "[ # \\" ]]"  # it's [
b = """
[c]
d = 1 \\"""
""""

e = [  # ]
'''
    + "  { f = '[' },\n" * 30
    + """\
]
[c]
d.x = '''
['''
d.y = 2
[[c.any]]
z = 1
[[c.any]]
[c.any.in]
z = 1"""
)


@pytest.mark.parametrize(
    ("keys", "line"),
    [
        (("a",), 1),
        (("e", 29, "f"), 7),
        (("c",), 39),
        (("c", "d"), 40),
        (("c", "d", "y"), 42),
        (("c", "any", 0, "z"), 44),
        (("c", "any", 1), 45),
        (("c", "any", 1, "in", "z"), 47),
    ],
)
@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_strings_comments_and_lists_hide_no_line(keys, line, ending):
    text = TEXT.replace("\n", ending)
    assert parse_toml(text)
    assert KeyLines(text)[keys] == line


def test_the_text_is_read_only_once(monkeypatch):
    read = []
    monkeypatch.setattr(
        tomllib, "loads", lambda text, loads=tomllib.loads: read.append(text) or loads(text)
    )
    KeyLines(TEXT)
    assert sum(map(len, read)) <= len(TEXT) + 1
