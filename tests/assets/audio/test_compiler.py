import contextlib
import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gbforge.assets.audio.load import compile_sound
from gbforge.errors import ForgeError
from tests.support import ROOT

PATH = Path("a.song")
SONG = """tempo 6
instrument lead pulse duty=25 sweep=2,-3
pattern tune: C4 F#4 | Bb4 -
pulse1: @lead tune tune+2*2
"""


def code_of(text, kind="song"):
    return compile_sound(text, PATH, kind).code


def test_the_examples_in_the_manual_compile():
    examples = re.findall(r"```text\n(.*?)```", (ROOT / "docs/audio.md").read_text(), re.DOTALL)
    kinds = ["song", "effect", "song"]
    frames = [compile_sound(t, PATH, kind).frames for t, kind in zip(examples, kinds, strict=True)]
    assert frames == [256, 14, 24]


@pytest.mark.parametrize(
    "text",
    [
        SONG.upper(),
        SONG.replace(" ", "\t"),
        SONG.replace(" ", "\u00a0"),
        SONG.replace("\n", "  # why\n\n"),
        SONG.replace(": ", ":").replace(" | ", "|"),
        SONG.replace(":", " :").replace("=", " = ").replace(",", ", "),
        SONG.replace("tempo", "tempo:").replace("=25", "=25%"),
        SONG.replace(" | ", "\n\n   ").replace(" tune+", "\npulse1: tune+"),
        "".join(f"    {line}\n" for line in SONG.splitlines()),
        SONG.replace("F#4", "Gb4").replace("Bb4 -", "A#4:2"),
    ],
)
def test_the_way_a_song_is_typed_does_not_change_it(text):
    assert code_of(text) == code_of(SONG)


def test_a_drum_may_share_its_channels_name():
    start = "instrument noise noise note=n9\nnoise: noise"
    assert code_of(f"{start}\n  noise") == code_of(f"{start} noise")


def test_a_pattern_is_stored_once():
    start = "pattern p: " + "C4 D4 " * 50
    assert len(code_of(f"{start}\npulse1: p*200 p+3\npulse2: p")) < 140


def test_an_error_shows_its_place_and_a_fix():
    with pytest.raises(ForgeError) as caught:
        code_of("pattern up: C4 G8\n\npulse1: up up+5")
    assert str(caught.value) == (
        "a.song:1:16: 'G8' reaches C9 through 'up+5' on line 3, and pulse1 plays C2 to B8\n"
        "    pattern up: C4 G8\n"
        "                   ^\n"
        "  fix: move it into that range"
    )


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("^temp 8", "did you mean 'tempo'"),
        ("^tempo=8", "write `tempo 8`"),
        ("tempo ^300", "from 1 to 255"),
        ("^tempo", "takes one number"),
        ("tempo 8\n^tempo 9", "given twice"),
        ("loop ^2", "takes no value"),
        ("^priority 1", "a song has no priority"),
        ("pulse1: C4\n^D4", "indent a line"),
        ("pulse1: C4 ^H4", "a letter from A to G"),
        ("pulse1: ^C4,D4", "not a note, a rest"),
        ("pulse1: ^C4:0", "from 1 to 4096"),
        ("pulse1: ^C4*256", "from 1 to 255"),
        ("pulse1: ^B1", "plays C2 to B8"),
        ("wave: ^C8", "plays C1 to B7"),
        ("noise: ^n60", "plays n0 to n59"),
        ("noise: ^C4", "noise cannot play C4"),
        ("tempo 1\npulse1: ^C4>C5", "at least two frames"),
        ("pulse1: ^@lead C4", "not an instrument defined above"),
        ("^pulse1:", "has no notes"),
        ("^pattern", "needs a name"),
        ("pattern ^a1: C4", "is a note"),
        ("pattern ^2nd: C4", "cannot be a name"),
        ("pattern p: C4\npattern ^p: D4", "defined twice"),
        ("pattern p: C4 ^p", "plays itself"),
        ("pattern p: C4 ^loop", "cannot hold the loop point"),
        ("pattern p: C4\npulse1: ^p:2", "its own length"),
        ("pulse1: C4 ^loop D4", "does not loop"),
        ("loop\npulse1: C4 ^loop", "nothing follows"),
        ("loop\npulse1: loop C4 ^loop C4", "already has a loop point"),
        ("loop\npulse1: C4 C4\n^wave: C3:3", "wave loops after 3 steps and pulse1 after 2"),
        ("instrument i ^flute", "needs a kind"),
        ("instrument i wave ^fade=1", "not an option of a wave"),
        ("instrument i pulse ^duty", "has no value"),
        ("instrument i pulse ^duty=30", "choose from 12"),
        ("instrument i pulse cut=1 ^cut=2", "given twice"),
        ("instrument i pulse ^sweep=1,0", "shift is 0"),
        ("instrument i wave ^shape=0123", "32 hexadecimal digits"),
        ("instrument i noise ^note=x", "not a note"),
        ("instrument i pulse\npulse1: ^i", "no note of its own"),
        ("instrument i pulse\nwave: ^@i C4", "is a pulse instrument"),
        ("instrument i pulse sweep=1,1\npulse2: ^@i C4", "pulse2 lacks"),
        ("".join(f"instrument i{n} wave\n" for n in range(32)) + "^instrument j wave", "of 32"),
        ("pattern p: C4*255\npattern q: ^p*255\npulse1: q", "more than 50,000 notes"),
        ("tempo 255\npulse1: ^C4:4096*9", "16,384 bytes"),
    ],
)
def test_a_mistake_is_reported_at_its_word(text, words):
    """^ marks the place."""
    before = text[: text.index("^")].split("\n")
    with pytest.raises(ForgeError, match=re.escape(words)) as caught:
        code_of(text.replace("^", ""))
    assert (caught.value.line, caught.value.column) == (len(before), len(before[-1]) + 1)


def test_an_effect_has_exactly_one_channel():
    with pytest.raises(ForgeError, match="plays on one channel"):
        code_of("pulse1: C4\nnoise: n4", "effect")
    with pytest.raises(ForgeError, match="no channel plays anything"):
        code_of("# to do", "effect")


def test_deep_nesting_is_refused():
    chain = "".join(f"pattern p{n + 1}: p{n}\n" for n in range(2000))
    with pytest.raises(ForgeError, match="nest more than 32 deep"):
        code_of(f"pattern p0: C4\n{chain}pulse1: p2000")


FRAGMENTS = [
    *re.split(r"(\W)", SONG),
    *["wave:", "noise:", "pulse2:", "loop", "\n ", "n59", "~", ">", ".", "0", "255", "9" * 30],
    *["note=", "cut=", "shape=", "cb0", "B9", "İ", "²", "\x00", "\x0c"],
]


@given(st.lists(st.tuples(st.integers(0, 200), st.sampled_from(FRAGMENTS), st.booleans())))
def test_a_damaged_song_gives_an_error_or_code(edits):
    pieces = re.split(r"(\W)", SONG)
    for position, fragment, replaces in edits:
        at = position % len(pieces)
        pieces[at : at + replaces] = [fragment]
    with contextlib.suppress(ForgeError):
        assert compile_sound("".join(pieces), PATH, "song").frames > 0
