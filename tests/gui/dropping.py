"""Drops files on a window as a file manager does, by the XDND protocol, which xdotool does not speak."""

import ctypes
import struct
from ctypes import c_char_p, c_int, c_long, c_ulong, c_void_p
from pathlib import Path

SELECTION_REQUEST, SELECTION_NOTIFY, CLIENT_MESSAGE = 30, 31, 33
EVENT_SIZE, EVENT_HEAD = 24 * ctypes.sizeof(c_long), "iLiP"
XDND_VERSION = 5


def drop(display_name: str, target: int, *paths: Path) -> None:
    x11 = ctypes.CDLL("libX11.so.6")
    x11.XOpenDisplay.restype = c_void_p
    display = c_void_p(x11.XOpenDisplay(display_name.encode()))
    source = x11.XCreateSimpleWindow(display, c_ulong(x11.XDefaultRootWindow(display)), 0, 0, 1, 1, 0, 0, 0)
    event = ctypes.create_string_buffer(EVENT_SIZE)

    def atom(name: str) -> int:
        return int(x11.XInternAtom(display, c_char_p(name.encode()), 0))

    def send(kind: int, layout: str, *fields: int) -> None:
        struct.pack_into(EVENT_HEAD + layout, event, 0, kind, 0, 0, 0, *fields)
        x11.XSendEvent(display, c_ulong(target), 0, c_long(0), event)

    def tell(message: str, *words: int) -> None:
        send(CLIENT_MESSAGE, "LLi5l", target, atom(message), 32, source, *words)

    def wait_for(kind: int) -> None:
        x11.XNextEvent(display, event)
        while c_int.from_buffer(event).value != kind:
            x11.XNextEvent(display, event)

    x11.XSetSelectionOwner(display, c_ulong(atom("XdndSelection")), c_ulong(source), c_ulong(0))
    tell("XdndEnter", XDND_VERSION << 24, atom("text/uri-list"), 0, 0)
    tell("XdndPosition", 0, 300 << 16 | 300, 0, atom("XdndActionCopy"))
    tell("XdndDrop", 0, 0, 0, 0)
    wait_for(SELECTION_REQUEST)
    selection, kind, where, time = struct.unpack_from(EVENT_HEAD + "6L", event)[-4:]
    text = "".join(f"{path.absolute().as_uri()}\r\n" for path in paths).encode()
    x11.XChangeProperty(display, c_ulong(target), c_ulong(where), c_ulong(kind), 8, 0, text, len(text))
    send(SELECTION_NOTIFY, "5L", target, selection, kind, where, time)
    wait_for(CLIENT_MESSAGE)  # XdndFinished
    x11.XCloseDisplay(display)
