"""Turns keys and gamepads into Game Boy buttons."""

import ctypes

from gbforge.player.sdl import sdl2

# By position, so that the keys are the same on every keyboard layout.
BUTTON_BY_SCANCODE = {
    sdl2.SDL_SCANCODE_UP: "up",
    sdl2.SDL_SCANCODE_DOWN: "down",
    sdl2.SDL_SCANCODE_LEFT: "left",
    sdl2.SDL_SCANCODE_RIGHT: "right",
    sdl2.SDL_SCANCODE_W: "up",
    sdl2.SDL_SCANCODE_S: "down",
    sdl2.SDL_SCANCODE_A: "left",
    sdl2.SDL_SCANCODE_D: "right",
    sdl2.SDL_SCANCODE_X: "a",
    sdl2.SDL_SCANCODE_Z: "b",
    sdl2.SDL_SCANCODE_RETURN: "start",
    sdl2.SDL_SCANCODE_KP_ENTER: "start",
    sdl2.SDL_SCANCODE_SPACE: "start",
    sdl2.SDL_SCANCODE_BACKSPACE: "select",
}
# By the letter on the key, which is what the help names.
BUTTON_BY_LETTER = {sdl2.SDLK_x: "a", sdl2.SDLK_z: "b"}
BUTTON_BY_GAMEPAD = {
    sdl2.SDL_CONTROLLER_BUTTON_DPAD_UP: "up",
    sdl2.SDL_CONTROLLER_BUTTON_DPAD_DOWN: "down",
    sdl2.SDL_CONTROLLER_BUTTON_DPAD_LEFT: "left",
    sdl2.SDL_CONTROLLER_BUTTON_DPAD_RIGHT: "right",
    sdl2.SDL_CONTROLLER_BUTTON_A: "a",
    sdl2.SDL_CONTROLLER_BUTTON_B: "b",
    sdl2.SDL_CONTROLLER_BUTTON_X: "b",
    sdl2.SDL_CONTROLLER_BUTTON_START: "start",
    sdl2.SDL_CONTROLLER_BUTTON_BACK: "select",
}
OPPOSITE = {"up": "down", "down": "up", "left": "right", "right": "left"}


class Controls:
    def __init__(self) -> None:
        self.paused = False
        self.closed = False
        self._held: dict[tuple[str, int], str] = {}

    def _key_down(self, key: sdl2.SDL_Keysym) -> str | None:
        self.paused ^= key.sym == sdl2.SDLK_p
        self.closed |= key.sym == sdl2.SDLK_ESCAPE
        return BUTTON_BY_LETTER.get(key.sym) or BUTTON_BY_SCANCODE.get(key.scancode)

    def poll(self) -> set[str]:
        """The buttons that are down, or were at any moment since the last call."""
        tapped = []
        event = sdl2.SDL_Event()
        while sdl2.SDL_PollEvent(ctypes.byref(event)):
            key, pad = ("key", event.key.keysym.scancode), ("pad", event.cbutton.button)
            source, button = key, None
            if event.type == sdl2.SDL_QUIT:
                self.closed = True
            elif event.type == sdl2.SDL_CONTROLLERDEVICEADDED:
                sdl2.SDL_GameControllerOpen(event.cdevice.which)
            elif event.type == sdl2.SDL_KEYDOWN and not event.key.repeat:
                button = self._key_down(event.key.keysym)
            elif event.type == sdl2.SDL_CONTROLLERBUTTONDOWN:
                source, button = pad, BUTTON_BY_GAMEPAD.get(event.cbutton.button)
            elif event.type in (sdl2.SDL_KEYUP, sdl2.SDL_CONTROLLERBUTTONUP):
                self._held.pop(key if event.type == sdl2.SDL_KEYUP else pad, None)
            if button:
                self._held[source] = button
                tapped.append(button)
        # A D-pad cannot press two opposite directions, and games rely on it: the later one wins.
        buttons: set[str] = set()
        for button in (*self._held.values(), *tapped):
            buttons.discard(OPPOSITE.get(button, ""))
            buttons.add(button)
        return buttons
