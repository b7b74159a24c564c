"""An SDL window and speaker that run at the Game Boy's pace."""

import os
import sys
import time

import numpy as np
from numpy.typing import NDArray

from gbforge.errors import ForgeError
from gbforge.hardware import FRAMES_PER_SECOND, SCREEN_HEIGHT, SCREEN_WIDTH
from gbforge.player.sdl import sdl2
from gbforge.progress import announce

FRAME_SECONDS = 1 / FRAMES_PER_SECOND
MOST_LAG_SECONDS = 0.1
SOUND_LEAD_SECONDS = 0.05
BYTES_PER_STEREO_SAMPLE = 8
NO_SCREEN_DRIVERS = (b"offscreen", b"dummy")


def display_problem() -> str | None:
    """Starts SDL's video, and says why no window can be shown if that is so."""
    hints = ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER")
    if sys.platform == "linux" and not any(map(os.environ.get, hints)):
        return "there is no display"
    os.environ.setdefault("SDL_VIDEO_X11_WMCLASS", "gbforge")
    if sdl2.SDL_InitSubSystem(sdl2.SDL_INIT_VIDEO):
        return str(sdl2.SDL_GetError().decode())
    # SDL falls back to a driver that shows nothing, which would look like a hang.
    if sdl2.SDL_GetCurrentVideoDriver() in NO_SCREEN_DRIVERS:
        return "there is no display"
    return None


class Speaker:
    def __init__(self, sample_rate: int) -> None:
        wanted = sdl2.SDL_AudioSpec(sample_rate, sdl2.AUDIO_F32SYS, 2, 512)
        sdl2.SDL_InitSubSystem(sdl2.SDL_INIT_AUDIO)
        self._device = sdl2.SDL_OpenAudioDevice(None, 0, wanted, None, 0)
        self._lead_bytes = int(sample_rate * SOUND_LEAD_SECONDS) * BYTES_PER_STEREO_SAMPLE
        self._level = np.zeros(2, np.float32)
        if self._device:
            sdl2.SDL_PauseAudioDevice(self._device, 0)
        else:
            announce(f"Playing without sound: {sdl2.SDL_GetError().decode()}")

    def play(self, samples: NDArray[np.float32]) -> float:
        """Queues one frame's sound. Returns the share by which the next frame should take longer.

        The sound card's clock is not the computer's, and would slowly drain or flood the queue.
        """
        if not self._device or not len(samples):
            return 0
        # The emulator's signal is never negative; a Game Boy's speaker sits behind a capacitor.
        before, self._level = self._level, (self._level + samples.mean(axis=0)) / 2
        centred = samples - np.linspace(before, self._level, len(samples), dtype=np.float32)
        queued: int = sdl2.SDL_GetQueuedAudioSize(self._device)
        data = (b"" if queued else bytes(self._lead_bytes)) + centred.tobytes()
        if queued < 4 * self._lead_bytes:
            sdl2.SDL_QueueAudio(self._device, data, len(data))
        return 0.01 * min(1, queued / self._lead_bytes - 1)


class Window:
    def __init__(self, scale: int) -> None:
        if problem := display_problem():
            raise ForgeError(
                f"cannot open a window: {problem}",
                fix="run this on a desktop, or play in a browser with `gbforge web`",
            )
        sdl2.SDL_InitSubSystem(sdl2.SDL_INIT_GAMECONTROLLER)
        centred = sdl2.SDL_WINDOWPOS_CENTERED
        flags = sdl2.SDL_WINDOW_RESIZABLE | sdl2.SDL_WINDOW_ALLOW_HIGHDPI
        self._window = sdl2.SDL_CreateWindow(
            b"", centred, centred, SCREEN_WIDTH * scale, SCREEN_HEIGHT * scale, flags
        )
        self._renderer = sdl2.SDL_CreateRenderer(self._window, -1, 0)
        if not self._renderer:
            raise ForgeError(f"cannot draw in a window: {sdl2.SDL_GetError().decode()}")
        sdl2.SDL_SetWindowMinimumSize(self._window, SCREEN_WIDTH, SCREEN_HEIGHT)
        sdl2.SDL_RenderSetLogicalSize(self._renderer, SCREEN_WIDTH, SCREEN_HEIGHT)
        sdl2.SDL_RenderSetIntegerScale(self._renderer, sdl2.SDL_TRUE)
        sdl2.SDL_StopTextInput()
        self._texture = sdl2.SDL_CreateTexture(
            self._renderer,
            sdl2.SDL_PIXELFORMAT_RGB24,
            sdl2.SDL_TEXTUREACCESS_STREAMING,
            SCREEN_WIDTH,
            SCREEN_HEIGHT,
        )
        self._title = ""
        self._due = time.perf_counter()

    def show(self, pixels: NDArray[np.uint8], title: str) -> None:
        if title != self._title:
            self._title = title
            sdl2.SDL_SetWindowTitle(self._window, title.encode(errors="replace"))
        sdl2.SDL_UpdateTexture(self._texture, None, pixels[:, :, :3].tobytes(), SCREEN_WIDTH * 3)
        sdl2.SDL_RenderClear(self._renderer)
        sdl2.SDL_RenderCopy(self._renderer, self._texture, None, None)
        sdl2.SDL_RenderPresent(self._renderer)

    def wait_for_next_frame(self, stretch: float) -> None:
        now = time.perf_counter()
        self._due = max(self._due + FRAME_SECONDS * (1 + stretch), now - MOST_LAG_SECONDS)
        time.sleep(max(0, self._due - now))

    def close(self) -> None:
        sdl2.SDL_Quit()
