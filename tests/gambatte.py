"""Gambatte, a stricter emulator than PyBoy, driven through its libretro core."""

import ctypes
from ctypes import CFUNCTYPE, POINTER, c_bool, c_char_p, c_int16, c_size_t, c_uint, c_void_p
from pathlib import Path

import numpy as np
import pytest

CORE = next(iter(sorted(Path("/usr/lib").glob("*/libretro/gambatte_libretro.so"))), None)
needs_gambatte = pytest.mark.skipif(CORE is None, reason="libretro-gambatte is not installed")

JOYPAD_IDS = {"b": 0, "select": 2, "start": 3, "up": 4, "down": 5, "left": 6, "right": 7, "a": 8}
SET_PIXEL_FORMAT, GET_VARIABLE, GET_CAN_DUPE = 10, 15, 3
SAVE_RAM, SYSTEM_RAM = 0, 2
XRGB8888 = 1


class GameInfo(ctypes.Structure):
    _fields_ = (("path", c_char_p), ("data", c_char_p), ("size", c_size_t), ("meta", c_char_p))


class Variable(ctypes.Structure):
    _fields_ = (("key", c_char_p), ("value", c_char_p))


class Gambatte:
    """One console. The core keeps its state in globals, so only one may be open at a time."""

    def __init__(self, rom: bytes, model="dmg", battery=None):
        self.held = frozenset()
        self._picture = None
        self._options = {
            b"gambatte_gb_hwmode": b"GBC" if model == "cgb" else b"GB",
            b"gambatte_gbc_color_correction": b"disabled",
            b"gambatte_gb_bootloader": b"disabled",
        }
        self._core = core = ctypes.CDLL(str(CORE))
        self._callbacks = {
            "environment": CFUNCTYPE(c_bool, c_uint, c_void_p)(self._environment),
            "video_refresh": CFUNCTYPE(None, c_void_p, c_uint, c_uint, c_size_t)(self._show),
            "audio_sample": CFUNCTYPE(None, c_int16, c_int16)(lambda *_: None),
            "audio_sample_batch": CFUNCTYPE(c_size_t, c_void_p, c_size_t)(lambda _, count: count),
            "input_poll": CFUNCTYPE(None)(lambda: None),
            "input_state": CFUNCTYPE(c_int16, c_uint, c_uint, c_uint, c_uint)(self._is_held),
        }
        for name, callback in self._callbacks.items():
            getattr(core, f"retro_set_{name}")(callback)
        core.retro_init()
        core.retro_load_game.restype = c_bool
        assert core.retro_load_game(ctypes.byref(GameInfo(b"game.gb", rom, len(rom), None)))
        core.retro_get_memory_data.restype = c_void_p
        core.retro_get_memory_size.restype = c_size_t
        self.wram = self._memory(SYSTEM_RAM)
        """From 0xC000; writable."""
        if battery:
            self._memory(SAVE_RAM)[:] = battery

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._core.retro_unload_game()
        self._core.retro_deinit()

    def step(self, frames=1):
        """Run to the start of the next VBlank, `frames` times."""
        for _ in range(frames):
            self._picture = None
            # To keep pace with its sound, the core sometimes repeats a frame and runs nothing.
            while self._picture is None:
                self._core.retro_run()

    def picture(self):
        """The last frame, as 144 x 160 x RGB with the Color's five bits a channel."""
        address, pitch = self._picture
        data = ctypes.string_at(address, 144 * pitch)
        if self._pixel_format == XRGB8888:
            return np.frombuffer(data, np.uint8).reshape(144, -1, 4)[:, :160, 2::-1] >> 3
        pixels = np.frombuffer(data, np.uint16).reshape(144, -1)[:, :160]
        return np.stack([pixels >> 11, pixels >> 6 & 31, pixels & 31], axis=-1).astype(np.uint8)

    def _memory(self, kind):
        size = self._core.retro_get_memory_size(kind)
        data = (ctypes.c_uint8 * size).from_address(self._core.retro_get_memory_data(kind))
        return memoryview(data).cast("B")

    def _environment(self, command, data):
        if command == SET_PIXEL_FORMAT:
            self._pixel_format = ctypes.cast(data, POINTER(c_uint))[0]
        elif command == GET_CAN_DUPE:
            ctypes.cast(data, POINTER(c_bool))[0] = True
        elif command == GET_VARIABLE:
            variable = ctypes.cast(data, POINTER(Variable))[0]
            variable.value = self._options.get(variable.key)
            return variable.key in self._options
        else:
            return False
        return True

    def _show(self, address, _width, _height, pitch):
        if address:
            self._picture = address, pitch

    def _is_held(self, port, _device, _index, button):
        return port == 0 and any(JOYPAD_IDS[name] == button for name in self.held)
