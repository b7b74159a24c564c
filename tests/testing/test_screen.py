import numpy as np
import pytest
from PIL import Image

from gbforge.errors import ForgeError
from gbforge.testing import GameBoy, golden
from gbforge.testing.screen import Sprite
from gbforge.testing.settings import Settings


def test_sprites_are_in_screen_coordinates(running):
    running.vars.position = 21
    running.step(2)
    assert running.screen.sprites == [Sprite(slot=0, x=21, y=40, tile=1, attributes=0)]
    assert len(running.screen.oam) == 40


def test_pyboy_does_not_remake_its_image_in_every_frame(running):
    screen = running.emulator.pyboy.screen
    image = screen.image
    running.step(2)
    assert screen.image is image


def test_a_sprite_s_attributes_have_names(running):
    for bit, name in ((0x20, "flip_x"), (0x40, "flip_y"), (0x80, "behind_background")):
        running.memory[0xFE03] = bit
        sprite = running.screen.oam[0]
        flags = ("flip_x", "flip_y", "behind_background")
        assert [flag for flag in flags if getattr(sprite, flag)] == [name]


def test_tiles_and_text_follow_the_scroll_of_each_line_and_the_window(running):
    running.vars.position = 8
    running.step(2)
    assert np.argwhere(running.screen.background()).tolist() == [[1, 2], [12, 2]]
    assert np.argwhere(running.screen.tiles()).tolist() == [[1, 2], [12, 1], [16, 5]]
    lines = running.screen.text({1: "#"}).split("\n")
    assert (lines[1], lines[12], lines[16], len(lines)) == ("  #", " #", "     #", 18)
    with pytest.raises(ForgeError, match="no font is known"):
        running.screen.text()


def test_a_frame_that_was_not_drawn_is_drawn_exactly_on_request(running):
    running.hold("right")
    running.run_until(lambda: running.vars.position == 5)
    frame, red = running.frame, running.pixels[:, :, 0]
    assert running.frame == frame
    # The split has moved the lower tile; the sprite is a frame behind; the window is not shifted.
    assert [np.flatnonzero(red[row] == 0)[0] for row in (15, 103, 47, 135)] == [16, 11, 4, 40]
    assert red[127:129, 40].tolist() == [255, 170]


def test_writing_tile_data_changes_the_picture(running):
    running.screenshot()
    running.step()
    running.memory[0x9000:0x9010] = 0xFF
    running.step()
    assert running.screenshot().getpixel((0, 0)) == (0, 0, 0)


def test_golden_pictures(running, tmp_path, monkeypatch):
    monkeypatch.setattr(golden, "settings", Settings(folder=tmp_path))
    with pytest.raises(AssertionError, match=r"no golden picture\n.*--gb-update"):
        running.screen.assert_matches("rig.png")
    running.step()
    golden.settings.update_golden = True
    running.screen.assert_matches("rig.png")
    golden.settings.update_golden = False
    running.screen.assert_matches("rig.png")

    running.press("right", frames=1)
    with pytest.raises(AssertionError, match="32 pixels differ, within x 0-23 and y 40-103"):
        running.screen.assert_matches("rig.png")
    marked = np.asarray(Image.open(tmp_path / "rig.diff.png"))[::3, -480::3]
    assert (marked == (255, 0, 80)).all(axis=2).sum() == 32

    (tmp_path / "rig.png").write_bytes(b"\x89PNG")
    with pytest.raises(AssertionError, match="not a picture"):
        running.screen.assert_matches("rig.png")


def test_a_picture_shows_changes_that_no_recording_holds(rig):
    def black_out_by_the_bus(gb):
        gb.pyboy.memory[0xFF47] = 0xFF

    def black_out_by_the_cpu(gb):
        gb.memory[0xD000:0xD004] = bytes.fromhex("E047 18FE")  # ldh [BGP], a; jr to itself
        gb.registers.A, gb.registers.PC = 0xFF, 0xD000

    for black_out in (black_out_by_the_bus, black_out_by_the_cpu):
        with GameBoy(rig) as gb:
            gb.step(9)
            black_out(gb)
            gb.step(2)
            assert gb.screenshot().getpixel((0, 0)) == (0, 0, 0)
