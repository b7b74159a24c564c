"""Songs and effects, judged by the emulator's sound."""

import numpy as np
import pytest

from tests.engine.game import NOTE_NAMES, run_job

SAMPLE_RATE = 48_000


def steady_part(gb, frames=12):
    samples = gb.listen(frames)[:, 0].astype(float)
    return samples[len(samples) // 6 : -len(samples) // 6]


def note_of(samples, tolerance=0.2):
    """The name of the strongest pitch, which must be in tune, or "." for silence."""
    if np.ptp(samples) == 0:
        return "."
    spectrum = abs(np.fft.rfft((samples - samples.mean()) * np.hanning(len(samples)), 2**16))
    # The emulator makes 800 samples a frame, and a frame is a little longer than 1/60 s.
    hertz = spectrum.argmax() * SAMPLE_RATE / 2**16 * 59.7275 / 60
    semitones = 57 + 12 * np.log2(hertz / 440)
    assert abs(semitones - round(semitones)) <= tolerance
    return f"{NOTE_NAMES[round(semitones) % 12]}{round(semitones) // 12}"


def hear(gb, steps):
    return " ".join(note_of(steady_part(gb)) for _ in range(steps))


@pytest.mark.parametrize(
    ("song", "notes"),
    [
        ("scale", "C3 F#3 A#4 A4 C6 ."),
        ("second", "C4 E4 G4 B4 G4 B4 C3 E3 ."),
        ("bass", "A2 E3 A4 ."),
        ("intro", "C4 E4 G4 G4 E4 G4 G4 E4"),
        ("glide", "C4 C#4 D4 G4 . A4 ."),
        ("clipped", "A4 ."),
    ],
)
def test_a_song_plays_its_pitches(dmg, song, notes):
    dmg.call(f"play_{song}")
    assert hear(dmg, len(notes.split())) == notes
    assert dmg.vars["_current_bank"] == 1


def test_noise_rises_with_its_number(dmg):
    dmg.call("play_drums")
    low, rest, middle, high = (np.count_nonzero(np.diff(steady_part(dmg))) for _ in range(4))
    assert 0 == rest < low < middle < high


def test_a_song_ends_after_its_frames(dmg):
    assert not dmg.call("song_playing")
    dmg.call("play_drums")
    dmg.step(dmg.vars.drums_FRAMES)
    assert dmg.call("song_playing")
    dmg.step()
    assert not dmg.call("song_playing")


def test_a_long_note_holds_until_the_song_is_stopped(either):
    either.call("play_drone")
    either.step(250)
    assert hear(either, 2) == "A4 A4"
    either.call("song_stop")
    assert hear(either, 1) == "."


@pytest.mark.parametrize(
    ("song", "effect", "notes"),
    [
        ("drone", "beep", "E5 E5 A4"),
        ("scale", "beep", "E5 E5 A4 C6"),
        ("fading", "beep", "E5 E5 . C5"),
        ("hum", "buzz", "E4 E4 A3"),
    ],
)
def test_an_effect_borrows_a_channel_and_returns_it(dmg, song, effect, notes):
    dmg.call(f"play_{song}")
    dmg.step(12)
    dmg.call(f"play_{effect}")
    assert hear(dmg, len(notes.split())) == notes


def test_the_song_gets_its_own_wave_shape_back(dmg):
    dmg.call("play_hum")
    levels = set(steady_part(dmg))
    dmg.call("play_buzz")
    assert len(set(steady_part(dmg, 24))) == 2 < len(levels)
    assert set(steady_part(dmg)) == levels


def test_an_effect_yields_only_to_an_equal_or_higher_priority(dmg):
    for first, second, notes in [("beep", "urgent", "G5 G5 ."), ("urgent", "beep", "G5 . .")]:
        dmg.call(f"play_{first}")
        dmg.step(12)
        dmg.call(f"play_{second}")
        assert hear(dmg, 3) == notes


def test_a_looping_effect_outlasts_a_change_of_song_until_it_is_stopped(dmg):
    dmg.call("play_alarm")
    dmg.step(12)
    dmg.call("play_drone")
    assert hear(dmg, 3) == "D5 C5 D5"
    dmg.call("effect_stop_all")
    assert hear(dmg, 1) == "A4"


def test_transposing_raises_the_song_but_not_effects(dmg):
    dmg.call("play_intro")
    dmg.step(12)
    dmg.vars.song_transpose = 3
    assert hear(dmg, 2) == "G4 A#4"
    dmg.call("play_beep")
    assert hear(dmg, 1) == "E5"


@pytest.mark.parametrize(("semitones", "notes"), [(-100, ["C2"]), (100, ["A#8", "B8"])])
def test_transposing_stops_at_the_ends_of_the_range(dmg, semitones, notes):
    dmg.vars.song_transpose = semitones
    dmg.call("play_drone")
    # The hardware's highest pitches are too coarse to be in tune.
    assert note_of(steady_part(dmg), tolerance=0.5) in notes


def test_a_pause_holds_the_song_and_lets_effects_play(dmg):
    dmg.call("play_intro")
    dmg.step(36)
    dmg.call("song_pause", 1)
    dmg.call("song_pause", 1)
    assert hear(dmg, 1) == "."
    dmg.call("play_beep")
    assert hear(dmg, 3) == "E5 E5 ."
    dmg.call("song_pause", 0)
    assert hear(dmg, 2) == "G4 E4"


def test_a_song_keeps_time_through_frames_that_the_game_misses(dmg):
    dmg.call("play_scale")
    run_job(dmg, "STALL")
    dmg.step(5)
    assert hear(dmg, 3) == "A4 C6 ."
