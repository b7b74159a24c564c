"""`gbforge run` in a real window."""

import os
import shlex
import shutil
import signal
import subprocess
import sys
import time

import numpy as np
import pytest
from PIL import ImageGrab

from gbforge.cli import main
from gbforge.player.battery import SaveFile
from gbforge.testing import GameBoy
from tests.probe_game import KEYS, MAIN, TONE_HERTZ, read_log, write_probe
from tests.support import run_gbforge


def wait_for(condition):
    deadline = time.monotonic() + 60
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.05)
    return result


@pytest.fixture(scope="module")
def display():
    if not (shutil.which("Xvfb") and shutil.which("xdotool")):
        pytest.skip("needs Xvfb and xdotool")
    command = shlex.split("Xvfb -displayfd 1 -nolisten tcp -noreset -screen 0 800x600x24")
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        yield f":{int(server.stdout.readline())}"
        server.terminate()


class Player:
    def __init__(self, game, display, *options):
        self.game, self.display = game, display
        self.environment = os.environ | {
            "DISPLAY": display,
            "SDL_VIDEODRIVER": "x11",
            "SDL_FRAMEBUFFER_ACCELERATION": "0",
            "SDL_RENDER_DRIVER": "software",
            "SDL_AUDIODRIVER": "disk",
            "SDL_DISKAUDIOFILE": str(game / ".sound"),
        }
        with (game / ".output").open("w") as output:
            command = [sys.executable, "-m", "gbforge", "run", game, "--scale", "2", *options]
            self.process = subprocess.Popen(
                command, env=self.environment, stdout=output, stderr=output
            )
        self.window = wait_for(
            lambda: self.xdotool("search", "--onlyvisible", "--class", "gbforge")
        )
        self.xdotool("windowfocus", "--sync", self.window)

    def xdotool(self, *words):
        assert self.process.poll() is None, self.output
        result = subprocess.run(
            ["xdotool", *words], env=self.environment, capture_output=True, check=False
        )
        return result.stdout.decode().strip()

    @property
    def output(self):
        return (self.game / ".output").read_text()

    @property
    def log(self):
        save = self.game / "build/game.sav"
        return read_log(save.read_bytes()) if save.exists() else (0, 0, [])

    def centre(self):
        return ImageGrab.grab(xdisplay=self.display).getpixel((400, 300))


@pytest.fixture
def start(tmp_path, display):
    write_probe(tmp_path)
    players = []
    yield lambda *options: players.append(Player(tmp_path, display, *options)) or players[-1]
    for player in players:
        player.process.kill()
        player.process.wait()


def test_keys_picture_sound_pause_and_recording(start, tmp_path):
    player = start("--record", tmp_path / "play.gbrec")
    assert "Geometry: 320x288" in player.xdotool("getwindowgeometry", player.window)
    wait_for(lambda: player.log[1] == 1 and player.centre() == (255, 255, 255))
    for keys in (list(KEYS)[:4], [*list(KEYS)[4:11], "BackSpace"], ["space"]):
        count = len(player.log[2]) + len(keys)
        player.xdotool("key", "--delay", "150", *keys)
        wait_for(lambda count=count: len(player.log[2]) >= count)
    wait_for(lambda: player.centre() == (0, 0, 0))
    player.xdotool("key", "p")
    wait_for(lambda: player.xdotool("getwindowname", player.window) == "game (paused)")
    player.xdotool("key", "x", "Escape")
    assert player.process.wait() == 0
    assert sorted(player.log[2]) == sorted(KEYS.values())

    sound = np.fromfile(tmp_path / ".sound", np.float32)[::2]
    loudest = np.fft.rfftfreq(len(sound), 1 / 48000)[np.abs(np.fft.rfft(sound)).argmax()]
    assert loudest == pytest.approx(TONE_HERTZ, abs=8)
    with GameBoy(tmp_path / "build/game.gb") as gb:
        gb.replay(tmp_path / "play.gbrec")
        assert gb.battery == (tmp_path / "build/game.sav").read_bytes()


def test_the_save_survives_ctrl_c_a_rebuild_and_an_error_while_watching(start, tmp_path):
    first = start()
    wait_for(lambda: first.centre() == (255, 255, 255))
    first.xdotool("key", "x")
    wait_for(lambda: first.centre() == (0, 0, 0))
    first.process.send_signal(signal.SIGINT)
    assert first.process.wait() == 0
    assert first.log == (1, 1, ["a"])

    player = start("--watch")
    wait_for(lambda: player.log == (1, 2, ["a"]))
    (tmp_path / "src/main.c").write_text(MAIN + "oops oops;\n")
    wait_for(lambda: "syntax error" in player.output)
    player.xdotool("key", "z")
    wait_for(lambda: player.log == (1, 2, ["a", "b"]))
    (tmp_path / "src/main.c").write_text(MAIN.replace("BUILD 1", "BUILD 2"))
    wait_for(lambda: player.log == (2, 3, ["a", "b"]))
    assert "Traceback" not in player.output


def test_without_a_display_the_error_says_so(tmp_path):
    environment = {name: value for name, value in os.environ.items() if "DISPLAY" not in name}
    result = run_gbforge(
        "run", write_probe(tmp_path), env=environment | {"SDL_VIDEODRIVER": "dummy"}
    )
    assert result.returncode == 1
    assert "cannot open a window: there is no display" in result.stderr


def test_a_save_is_kept_whole_when_the_cartridge_has_less_ram(tmp_path):
    (tmp_path / "game.sav").write_bytes(b"abcdef")
    save = SaveFile(tmp_path / "game.gb")
    assert save.restore(b"1234") == b"abcd"
    save.keep(b"ABCD")
    assert SaveFile(tmp_path / "game.gb").restore(b"12345678") == b"ABCDef78"


def test_a_recording_that_could_not_be_saved_is_refused_before_play(tmp_path, capsys):
    with pytest.raises(SystemExit, match="2"):
        main(["run", "--record", str(tmp_path)])
    assert "is a folder" in capsys.readouterr().err
