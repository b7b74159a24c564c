"""Random songs, from text through the compiler and the driver to the notes that are started."""

import random
from pathlib import Path

import pytest

from gbforge.assets.audio.load import compile_sound
from tests.engine.game import NOTE_NAMES

FREE_RAM = 0xD000
NR22 = 0xFF17


def phrase(choices, patterns):
    """Words, and their meaning as a list of (kind, value ...) with patterns written out."""
    words, meaning = [], []
    for position in range(choices.randint(1, 5)):
        times, steps = choices.choice([1, 1, 2]), choices.choice([1, 1, 2, 3, 24])
        kind = choices.randrange(5) if position else choices.choice([0, 4])
        if choices.random() < 0.3:
            volume = choices.randint(1, 3)
            words.append(f"@v{volume}")
            meaning.append(("volume", volume))
        if kind == 4 and patterns:
            name, shift = choices.choice(list(patterns)), choices.randint(-4, 4)
            words.append(f"{name}{shift:+}*{times}")
            meaning += times * [
                ("note", each[1] + shift, each[2]) if each[0] == "note" else each
                for each in patterns[name]
            ]
        elif kind in (2, 3):
            words.append(f"{'.-'[kind - 2]}:{steps}")
            meaning.append(("rest" if kind == 2 else "hold", steps))
        else:
            note = choices.randrange(48, 72)
            words.append(f"{NOTE_NAMES[note % 12]}{note // 12}:{steps}*{times}")
            meaning += [("note", note, steps)] * times
    return " ".join(words), meaning


def by_frame(meaning, tempo, volume):
    """The (note above C2, volume) of each frame, and the volume in use at the end."""
    frames, sounding = [], None
    for kind, *values in meaning:
        if kind == "volume":
            volume = values[0]
            continue
        if kind != "hold":
            sounding = (values[0] - 24, volume) if kind == "note" else None
        frames += [sounding] * (values[-1] * tempo)
    return frames, volume


@pytest.mark.parametrize("seed", range(12))
def test_every_frame_has_the_written_note_and_instrument(dmg, seed):
    choices = random.Random(seed)
    tempo, patterns = choices.choice([1, 2]), {}
    text = f"tempo {tempo}\nloop\n" + "".join(
        f"instrument v{volume} pulse volume={volume}\n" for volume in (1, 2, 3)
    )
    for name in "pq":
        words, patterns[name] = phrase(choices, patterns)
        text += f"pattern {name}: {words}\n"
    (intro_words, intro), (loop_words, loop) = (phrase(choices, patterns) for _ in range(2))
    sound = compile_sound(f"{text}pulse2: {intro_words} loop {loop_words}", Path("x"), "song")
    intro, volume = by_frame(intro, tempo, 12)
    loop, _ = by_frame(loop, tempo, volume)
    assert sound.frames == len(intro + loop)

    dmg.memory[FREE_RAM : FREE_RAM + len(sound.code)] = sound.code
    dmg.call("song_play", FREE_RAM, 0)
    voice, played = dmg.vars.audio_channels[1].song, []
    for _ in intro + loop + loop:
        dmg.step()
        volume = dmg.memory[NR22] >> 4
        played.append((voice.note, volume) if volume else None)
    assert played == intro + loop + loop
