from gbforge.hardware import FRAME_CYCLES
from tests.games.chomp.frames import frames_of_a_game, frames_of_everything_at_once


def assert_within_budget(frames):
    assert len(frames) > 100
    assert not any(frame.dropped for frame in frames)
    assert max(frame.busy for frame in frames) <= 0.4 * FRAME_CYCLES


def test_level_255_plays_within_the_frame_budget(stage_at):
    assert_within_budget(frames_of_a_game(stage_at(255).gb, 1000))


def test_so_does_everything_at_once(stage):
    assert_within_budget(frames_of_everything_at_once(stage.gb, phases=4))
