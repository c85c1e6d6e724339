"""Writes a tiny Aseprite file and a tiny GIF, of two frames each, into the folder that is named."""
import struct
import sys
import zlib
from pathlib import Path

SIDE = 2


def chunk(kind, data):
    return struct.pack("<IH", len(data) + 6, kind) + data


def frame(chunks):
    body = b"".join(chunks)
    return struct.pack("<IHHH2xI", len(body) + 16, 0xF1FA, len(chunks), 100, len(chunks)) + body


def name(text):
    return struct.pack("<H", len(text)) + text


def aseprite():
    layer = chunk(0x2004, struct.pack("<HHH4xHB3x", 1, 0, 0, 0, 255) + name(b"body"))
    tags = chunk(0x2018, struct.pack("<H8xHHBH10x", 1, 0, 1, 2, 0) + name(b"walk-up"))
    pixels = struct.pack("<HH", SIDE, SIDE) + zlib.compress(b"\xc0\x40\x20\xff" * SIDE * SIDE, 0)
    drawn_cel = chunk(0x2005, struct.pack("<HhhBHh5x", 0, 0, 0, 255, 2, 0) + pixels)
    linked_cel = chunk(0x2005, struct.pack("<HhhBHh5xH", 0, 0, 0, 255, 1, 0, 0))
    frames = frame([layer, tags, drawn_cel]) + frame([linked_cel])
    header = struct.pack("<IHHHHHIH14xBB", len(frames) + 128, 0xA5E0, 2, SIDE, SIDE, 32, 1, 100, 1, 1)
    return header.ljust(128, b"\0") + frames


def gif():
    screen = b"GIF89a" + struct.pack("<HHBBB", 1, 1, 0x80, 0, 0) + b"\xff\xff\xff\0\0\0"
    timing = b"\x21\xf9\x04\x04\x0a\0\0\0"
    image = b"," + struct.pack("<HHHHB", 0, 0, 1, 1, 0) + b"\x02\x02\x44\x01\0"
    return screen + (timing + image) * 2 + b";"


folder = Path(sys.argv[1])
(folder / "figure.aseprite").write_bytes(aseprite())
(folder / "figure.gif").write_bytes(gif())
