import re

import pytest

from tests.games.deeper.driver import (
    BESIDE_A_GHOST,
    Scene,
    arrange,
    clear_level,
    pause,
    resume,
    start_game,
    wait_for,
    wait_until_shown,
)
from tests.games.deeper.reference import ASSETS

SONGS = ["title", "play", "death", "descent", "finale"]
EFFECTS = ["step", "jump", "refusal", "wake", "capture", "hatch"]
VOLUME_BITS = {
    "pulse1": (0xFF12, 0xF0),
    "pulse2": (0xFF17, 0xF0),
    "wave": (0xFF1C, 0x60),
    "noise": (0xFF21, 0xF0),
}


def log_calls(gb, function, names, symbol):
    """The names of the songs or effects that `function` is given from now on."""
    known = {gb.address_of(symbol.format(name)) & 0xFFFF: name for name in names}
    calls = []

    def log():
        if name := known.get(gb.registers.D << 8 | gb.registers.E):
            calls.append(name)

    gb.hook(function, log)
    return calls


def is_heard(gb, frames):
    samples = gb.listen(frames)
    return samples.max() > samples.min()


def test_each_screen_plays_its_own_piece(gb_open, rom):
    gb = gb_open(rom)
    songs = log_calls(gb, "song_play", SONGS, "{}_music_song")
    start_game(gb, 7)
    arrange(gb, BESIDE_A_GHOST)
    wait_until_shown(gb, Scene.DEATH)
    gb.press("start")
    for _ in range(2):
        wait_for(gb, Scene.PLAYING)
        clear_level(gb)
    wait_until_shown(gb, Scene.FINALE)
    assert songs == ["title", "play", "death", "play", "descent", "play", "finale"]


@pytest.mark.parametrize("song", SONGS)
def test_a_piece_has_96_steps_and_sounds_on_its_channels(playing, song):
    gb = playing(1)
    pause(gb)
    text = (ASSETS / "music" / f"{song}.song").read_text()
    frames = gb.vars[f"{song}_music_FRAMES"]
    assert frames >= 96 * int(re.search(r"^tempo (\d+)", text, re.MULTILINE)[1])

    gb.call("song_play", gb.vars[f"{song}_music_song"], 0)
    channels = set()
    for _ in range(frames // 32):
        gb.step(32)
        channels |= {name for name, (at, bits) in VOLUME_BITS.items() if gb.memory[at] & bits}
    assert VOLUME_BITS.keys() - channels == ({"pulse1"} if song == "play" else set())
    gb.step(40)
    assert gb.call("song_playing") == (song in ("title", "play", "finale"))


@pytest.mark.parametrize(
    ("layout", "buttons", "expected"),
    [
        ("#### #P.# ####", ["right"], ["step"]),
        ("##### #P#.# #####", ["right", "a"], ["jump"]),
        ("#### #P.# ####", ["right", "a"], ["refusal"]),
        ("##### #P#G# #####", [], ["wake"]),
        (BESIDE_A_GHOST, [], ["wake", "capture"]),
        ("#### #PH# ####", ["right"], ["step", "hatch"]),
    ],
)
def test_each_event_is_heard_once(playing, layout, buttons, expected):
    gb = playing(1)
    gb.call("song_stop")
    gb.step(2)
    assert not is_heard(gb, 2)
    arrange(gb, layout)
    effects = log_calls(gb, "effect_play", EFFECTS, "{}_sound_effect")
    gb.hold(*buttons)
    assert is_heard(gb, 20)
    assert effects == expected


def test_the_music_gets_its_channel_back_after_an_effect(playing):
    def noise_volumes(gb):
        volumes = set()
        gb.on_frame(lambda: volumes.add(gb.memory[0xFF21]))
        gb.step(600)
        return volumes

    quiet, stepped = playing(1), playing(1)
    for gb in (quiet, stepped):
        arrange(gb, "#### #P.# ####")
    quiet.step(30)
    stepped.press("right", then=28)
    assert max(noise_volumes(stepped)) == max(noise_volumes(quiet)) > 0x0F


def test_pause_silences_the_music_and_play_brings_it_back(playing):
    gb = playing(1)
    assert is_heard(gb, 10)
    pause(gb)
    assert not is_heard(gb, 100)
    resume(gb)
    assert is_heard(gb, 100)
