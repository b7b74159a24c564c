import pytest
from hypothesis import given
from hypothesis import strategies as st

from gbforge.errors import ForgeError
from gbforge.testing import FrameLimitError, GameBoy, Recording
from gbforge.testing.check import Watch
from gbforge.testing.recording import Call, Play, PowerCycle, Reach, Write

VERSION_1 = """\
gbforge recording 1
model cgb
ram-seed 7
battery eJxLTEoGAAJNASc=
60 -
2 right+a
write 00:C0A0 05FF
reach 01:4213 52668
call 02:4000 1 0300000004 4B01
power-cycle
"""


def test_version_1_reads_and_writes():
    events = (
        Play(60),
        Play(2, frozenset({"a", "right"})),
        Write(0xC0A0, b"\x05\xff"),
        Reach(0x14213, 52668),
        Call(0x24000, True, b"\3\0\0\0\4", b"\x4b\1"),
        PowerCycle(),
    )
    assert Recording.parse(VERSION_1) == Recording(events, "cgb", 7, b"abc")
    assert str(Recording.parse(VERSION_1)) == VERSION_1


def test_as_people_type_it(tmp_path):
    path = tmp_path / "typed.gbrec"
    path.write_bytes(b"\xef\xbb\xbf# to the boss\r\n\r\n 60\r\n2\tRight, A  # jump\r\n3 up + b")
    assert str(Recording.load(path)).splitlines()[2:] == ["60 -", "2 right+a", "3 up+b"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("1 -\n5 rihgt", "2: there is no button 'rihgt'\n    5 rihgt\n  fix: did you mean 'right'"),
        ("gbforge recording 2", "version 2 and this gbforge reads 1"),
        ("1 a\nmodel cgb", "above the first line of input"),
        ("-5 a", "neither a number of frames nor a command"),
        ("write C0A0 1", "write it like 'write 00:C0A0 05FF'"),
        ("battery eJxLTEoGAAJN", "damaged"),
        ("99999999999 a", "the limit is 100,000,000"),
        ("# nothing", "has no input"),
    ],
)
def test_mistakes(text, message):
    with pytest.raises(ForgeError, match=message):
        Recording.parse(text)


WORDS = st.sampled_from([*VERSION_1.split(), "\n", "\n", "#", "none"]) | st.text(max_size=4)


@given(st.lists(WORDS, max_size=12).map(" ".join))
def test_any_text_is_refused_or_survives_a_round_trip(text):
    try:
        recording = Recording.parse(text)
    except ForgeError:
        return
    assert Recording.parse(str(recording)) == recording


ACTIONS = [
    lambda gb: gb.step(3),
    lambda gb: gb.step(),
    lambda gb: gb.hold("right"),
    lambda gb: gb.release(),
    lambda gb: gb.run_to("takes_9"),
    lambda gb: gb.run_to("split_screen"),
    lambda gb: gb.call("update"),
    lambda gb: setattr(gb.vars, "load", 3000),
    lambda gb: gb.hook("obey", lambda: setattr(gb.vars, "position", gb.vars.ticks % 100)),
    lambda gb: gb.hook(0x40, lambda: gb.hold("a") if gb.frame % 2 else gb.release("a")),
    lambda gb: gb.restore(gb.snapshot()),
    lambda gb: gb.power_cycle(),
]


@given(st.lists(st.sampled_from(range(len(ACTIONS))), max_size=8), st.sampled_from(["dmg", "cgb"]))
def test_whatever_a_test_does_replays_exactly(rig, actions, model):
    def state(gb):
        return gb.frame, gb.cycles, gb.memory[0xC000:0xE000], gb.pixels.tobytes()

    with GameBoy(rig, model, ram_seed=3, render=True) as played, GameBoy(rig) as replayed:
        played.step(8)
        for action in actions:
            ACTIONS[action](played)
        played.step()
        replayed.replay(Recording.parse(str(played.recording)))
        assert state(replayed) == state(played)


@pytest.mark.parametrize("follow", [Watch, GameBoy.profile])
def test_the_model_cannot_change_under_a_watch_or_a_profile(running, follow):
    on_color = Recording.parse("model cgb\n10 -")
    with follow(running), pytest.raises(ForgeError, match=r'is for cgb.*\n.*model="cgb"'):
        running.replay(on_color)
    running.replay(on_color)
    assert (running.model, running.frame) == ("cgb", 10)


def test_a_call_that_ran_out_of_frames_does_so_again_in_a_replay(running):
    with pytest.raises(FrameLimitError):
        running.call("wait_frames", 50, max_frames=2)
    cycles = running.cycles
    with pytest.raises(FrameLimitError, match="within 2 frames"):
        running.replay(Recording.parse(str(running.recording)))
    assert running.cycles == cycles


def test_the_recording_of_a_console_that_never_ran_can_be_read(rig):
    with GameBoy(rig, ram_seed=4) as gb:
        recording = Recording.parse(str(gb.recording))
    assert (recording.frames, recording.ram_seed) == (0, 4)
