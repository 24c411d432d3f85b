"""Our reader of frames, against the writer in `websockets`."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from websockets.frames import Frame, Opcode

from upcard.net.frames import LONGEST_MESSAGE, LONGEST_PIECE, BadFrame, FrameReader


def frame(opcode, data=b"", fin=True):
    return Frame(opcode, data, fin).serialize(mask=True)


def pieces(stream, size=1 << 30):
    reader = FrameReader()
    for start in range(0, len(stream), size):
        reader.feed(stream[start : start + size])
        yield from iter(reader.next_piece, None)


TEXTS = st.text(max_size=200) | st.sampled_from(["x" * 125, "x" * 126, "é" * 40_000])


@given(st.lists(TEXTS, max_size=3), st.integers(0, 300), st.sampled_from([7, 61, 9001, 1 << 20]))
@pytest.mark.long
def test_messages_come_whole_however_they_are_cut(texts, cut, size):
    sent = [text.encode() for text in texts]
    stream = b"".join(
        frame(Opcode.TEXT, data[:cut], fin=False)
        + frame(Opcode.PING, b"there?")
        + frame(Opcode.CONT, data[cut:])
        for data in sent
    )
    messages, pings = [b""], []
    for piece in pieces(stream, size):
        assert len(piece.data) <= LONGEST_PIECE
        if piece.opcode == Opcode.PING:
            pings.append(piece.data)
        else:
            messages[-1] += piece.data
        if piece.ends_message:
            messages.append(b"")
    assert messages == [*sent, b""]
    assert pings == [b"there?"] * len(sent)


@pytest.mark.parametrize(
    ("stream", "code"),
    [
        (Frame(Opcode.TEXT, b"hit").serialize(mask=False), 1002),
        (b"\xc1\x80mask", 1002),
        (b"\x83\x80mask", 1002),
        (b"\x09\x80mask", 1002),
        (b"\x89\xfe\x00\x7emask", 1002),
        (frame(Opcode.CONT), 1002),
        (frame(Opcode.TEXT, fin=False) + frame(Opcode.TEXT), 1002),
        (frame(Opcode.TEXT, b"\xc3"), 1007),
        (b"\x81\xff" + b"\xff" * 8 + b"mask", 1009),
        (frame(Opcode.BINARY, bytes(LONGEST_MESSAGE), fin=False) + frame(Opcode.CONT, b"x"), 1009),
    ],
    ids=[
        *("no mask", "reserved bit", "unknown opcode", "ping in parts", "long ping"),
        *("nothing to continue", "unfinished message", "not UTF-8", "huge", "huge in parts"),
    ],
)
def test_a_bad_frame_has_its_close_code(stream, code):
    with pytest.raises(BadFrame) as caught:
        list(pieces(stream))
    assert caught.value.code == code
