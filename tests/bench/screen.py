"""Measures any X11 program from outside, the same way for every program, on a display of its own."""

import contextlib
import os
import signal
import subprocess
import tempfile
import time
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import psutil
from Xlib import X, display, error, protocol
from Xlib.xobject.drawable import Window

WIDTH, HEIGHT = 1600, 1000
STRIDE = 3  # every third pixel each way is compared
FRAME_GAP_S = 0.01
USAGE_GAP_S = 0.25
PING_GAP_S = 0.05

Frame = tuple[float, np.ndarray]


@dataclass
class Measurement:
    size: tuple[int, int]
    window_s: float  # from the start to the first mapped window
    complete_s: float  # until under 1% of the window's pixels differ from how it finally looks
    stall_ms: float  # the longest wait for an answer to _NET_WM_PING
    cpu_s: float  # of the program and its children, over the whole run
    peak_mb: float  # resident, of the program and its children together


@dataclass
class Screen:
    name: str
    connection: display.Display
    pixels: np.ndarray

    def save(self, path: Path) -> None:
        path.write_bytes(b"P6 %d %d 255\n" % (WIDTH, HEIGHT) + self.pixels[:, :, 2::-1].tobytes())


@contextlib.contextmanager
def private_screen() -> Iterator[Screen]:
    with tempfile.TemporaryDirectory() as folder:
        command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-fbdir", folder]
        command += ["-screen", "0", f"{WIDTH}x{HEIGHT}x24"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
            try:
                assert server.stdout
                name = f":{int(server.stdout.readline())}"
                connection = display.Display(name)
                connection.screen().root.change_attributes(event_mask=X.SubstructureNotifyMask | X.StructureNotifyMask)
                dump = np.memmap(f"{folder}/Xvfb_screen0", np.uint8, "r")
                yield Screen(name, connection, dump[-WIDTH * HEIGHT * 4 :].reshape(HEIGHT, WIDTH, 4))
            finally:
                server.terminate()


def largest_window(screen: Screen) -> Window | None:
    def area(window: Window) -> int:
        geometry = window.get_geometry()
        return int(geometry.width * geometry.height)

    with contextlib.suppress(error.XError):
        windows = screen.connection.screen().root.query_tree().children
        return max((w for w in windows if w.get_attributes().map_state == X.IsViewable), key=area, default=None)
    return None


def ping(screen: Screen, window: Window) -> None:
    atom = screen.connection.intern_atom
    data = [atom("_NET_WM_PING"), X.CurrentTime, window.id, 0, 0]
    window.send_event(protocol.event.ClientMessage(window=window, client_type=atom("WM_PROTOCOLS"), data=(32, data)))
    screen.connection.flush()


def usage(process: psutil.Process) -> tuple[float, float]:
    cpu_s = resident_mb = 0.0
    for member in [process, *process.children(recursive=True)]:
        with contextlib.suppress(psutil.Error):
            cpu_s += sum(member.cpu_times()[:4])
            resident_mb += member.memory_info().rss / 2**20
    return cpu_s, resident_mb


def completion_time(frames: Sequence[Frame], window: Window) -> float:
    box = window.get_geometry()
    rows = slice(max(box.y, 0) // STRIDE, (box.y + box.height) // STRIDE)
    columns = slice(max(box.x, 0) // STRIDE, (box.x + box.width) // STRIDE)
    final = frames[-1][1][rows, columns]
    return next(when for when, frame in frames if (frame[rows, columns] != final).mean() < 0.01)


def observe(screen: Screen, process: psutil.Popen, start: float, seconds: float) -> Measurement:
    frames: list[Frame] = []
    window: Window | None = None
    asked: float | None = None
    window_s = answered_s = stall_s = cpu_s = peak_mb = 0.0
    next_ping, next_usage = 0.0, 1.0
    while (elapsed := time.monotonic() - start) < seconds:
        if process.poll() is not None:
            raise SystemExit(f"{process.args[0]} ended early with status {process.returncode}")
        while screen.connection.pending_events():
            kind = screen.connection.next_event().type
            if kind == X.ClientMessage and asked is not None:
                stall_s, answered_s, asked = max(stall_s, elapsed - asked), elapsed, None
            elif kind == X.MapNotify:
                window, window_s = largest_window(screen) or window, window_s or elapsed
        frame = screen.pixels[::STRIDE, ::STRIDE, 1].copy()
        if not frames or not np.array_equal(frame, frames[-1][1]):
            frames.append((time.monotonic() - start, frame))
        if window and asked is None and elapsed >= next_ping:
            asked, next_ping = elapsed, elapsed + PING_GAP_S
            ping(screen, window)
        if elapsed >= next_usage:
            cpu_s, resident_mb = usage(process)
            peak_mb, next_usage = max(peak_mb, resident_mb), elapsed + USAGE_GAP_S
        time.sleep(FRAME_GAP_S)
    if not window:
        raise SystemExit(f"{process.args[0]} showed no window within {seconds} s")
    stall_s = max(stall_s, 0 if asked is None else seconds - asked)
    box = window.get_geometry()
    complete_s = completion_time(frames, window)
    if answered_s < complete_s:
        raise SystemExit(f"{process.args[0]} was still busy after {seconds} s; give it longer")
    return Measurement((box.width, box.height), window_s, complete_s, 1000 * stall_s, cpu_s, peak_mb)


def measure(command: Sequence[str], environment: Mapping[str, str], seconds: float, picture: Path) -> Measurement:
    """A window that never fills is also "complete", so look at the picture of how it ended."""
    with private_screen() as screen:
        start = time.monotonic()
        process = psutil.Popen(
            command,
            env={**environment, "DISPLAY": screen.name},
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )
        try:
            result = observe(screen, process, start, seconds)
            screen.save(picture)
            return result
        finally:
            with contextlib.suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
            process.wait()
