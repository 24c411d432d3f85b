"""Reads a client's WebSocket frames (RFC 6455), with no I/O.

The libraries hand over only whole messages, so a client that sends a megabyte and reads nothing
costs several. This gives out a message piece by piece, and the rest can wait in the socket.
"""

from codecs import getincrementaldecoder
from typing import NamedTuple

from websockets.frames import CloseCode, Opcode
from websockets.utils import apply_mask

LONGEST_MESSAGE = 1 << 20
LONGEST_PIECE = 8192
_LONGEST_CONTROL_FRAME = 125

# The bits of a header's first byte, and of its second.
_FINAL = 0x80
_RESERVED = 0x70
_OPCODE = 0x0F
_MASKED = 0x80
_LENGTH = 0x7F
_LENGTH_BYTES = {126: 2, 127: 8}  # These two lengths mean that the real one follows.
_MASK_BYTES = 4

_DATA = (Opcode.TEXT, Opcode.BINARY, Opcode.CONT)
_CONTROL = (Opcode.CLOSE, Opcode.PING, Opcode.PONG)


class BadFrame(Exception):
    def __init__(self, code: CloseCode) -> None:
        self.code = code


class Piece(NamedTuple):
    """A whole control frame, or a part of a message."""

    opcode: int
    data: bytes
    ends_message: bool = False


class FrameReader:
    def __init__(self) -> None:
        self._buffer = bytearray()
        self._message_opcode: int | None = None  # It is None between messages.
        self._message_length = 0
        self._utf8 = getincrementaldecoder("utf-8")()
        # These describe the data frame that is being read.
        self._left = 0
        self._mask = b""
        self._final = False

    @property
    def backlog(self) -> int:
        return len(self._buffer)

    def feed(self, data: bytes) -> None:
        self._buffer += data

    def next_piece(self) -> Piece | None:
        """None until more has been fed. Raises `BadFrame`."""
        if not self._left:
            return self._start_frame()
        return self._read_data() if self._buffer else None

    def _start_frame(self) -> Piece | None:
        buffer = self._buffer
        if len(buffer) < 2:
            return None
        opcode = buffer[0] & _OPCODE
        final = bool(buffer[0] & _FINAL)
        if buffer[0] & _RESERVED or not buffer[1] & _MASKED:
            raise BadFrame(CloseCode.PROTOCOL_ERROR)
        length = buffer[1] & _LENGTH
        mask_at = 2 + _LENGTH_BYTES.get(length, 0)
        payload_at = mask_at + _MASK_BYTES
        if len(buffer) < payload_at:
            return None
        if length in _LENGTH_BYTES:
            length = int.from_bytes(buffer[2:mask_at])
        mask = bytes(buffer[mask_at:payload_at])

        if opcode in _DATA:
            self._count_into_message(opcode, length)
            self._left = length
            self._mask = mask
            self._final = final
            del buffer[:payload_at]
            return self._read_data()
        if opcode not in _CONTROL or not final or length > _LONGEST_CONTROL_FRAME:
            raise BadFrame(CloseCode.PROTOCOL_ERROR)
        if len(buffer) < payload_at + length:
            return None
        del buffer[:payload_at]
        return Piece(opcode, self._take(length, mask))

    def _count_into_message(self, opcode: int, length: int) -> None:
        continues = opcode == Opcode.CONT
        if continues != (self._message_opcode is not None):
            raise BadFrame(CloseCode.PROTOCOL_ERROR)
        if not continues:
            self._message_opcode = opcode
            self._message_length = 0
        self._message_length += length
        if self._message_length > LONGEST_MESSAGE:
            raise BadFrame(CloseCode.MESSAGE_TOO_BIG)

    def _read_data(self) -> Piece:
        opcode = self._message_opcode
        assert opcode is not None
        data = self._take(min(self._left, LONGEST_PIECE), self._mask)
        self._left -= len(data)
        # The mask repeats along the frame, so the next piece starts part of the way through it.
        turned = len(data) % _MASK_BYTES
        self._mask = self._mask[turned:] + self._mask[:turned]
        ends_message = self._final and not self._left
        if ends_message:
            self._message_opcode = None
        if opcode == Opcode.TEXT:
            try:
                self._utf8.decode(data, final=ends_message)
            except UnicodeDecodeError:
                raise BadFrame(CloseCode.INVALID_DATA) from None
        return Piece(opcode, data, ends_message)

    def _take(self, most: int, mask: bytes) -> bytes:
        data = apply_mask(self._buffer[:most], mask)
        del self._buffer[:most]
        return data
