import signal

import pytest

from gbforge.testing import GameBoy
from tests.support import IDLE_MAIN, build_game


def test_ctrl_c_inside_pyboy_stops_the_run_at_the_end_of_that_frame(tmp_path):
    finished = []

    def press():
        signal.raise_signal(signal.SIGINT)
        finished.append(gb.frame)

    with GameBoy(build_game(tmp_path, {"src/main.c": IDLE_MAIN})) as gb:
        with gb.hook("vsync", press), pytest.raises(KeyboardInterrupt):
            gb.step(1000)
        assert len(finished) == 1
        gb.step(10)
        assert gb.frame < 20
