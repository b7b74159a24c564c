import numpy as np
import pytest
from PIL import Image

from gbforge.assets.graphics import encode_tiles
from gbforge.cli import main
from tests.assets.graphics.art import CLEAR, GREYS, noise, paint, save, stripes
from tests.assets.test_zx0 import decompress
from tests.support import run_gbforge

A, B = noise(2)
PICTURE = paint(np.hstack([A, B, A[::-1], A]))


@pytest.fixture
def gfx(tmp_path, monkeypatch):
    """Runs the command in a folder that holds a.png, and returns the files written, by name."""
    monkeypatch.chdir(tmp_path)
    save(tmp_path / "a.png", PICTURE)

    def run(line, *more, status=0):
        assert main(["gfx", *more, *line.split(), "--out", "out"]) == status
        return {path.name: path.read_bytes() for path in tmp_path.glob("out/*")}

    return run


def test_raw_files(gfx, capsys):
    assert gfx("a.png --as map --format bin --base 0x10") == {
        "a.2bpp": encode_tiles([A, B, A[::-1]]),
        "a.tilemap": bytes([16, 17, 18, 16]),
        "a.pal": bytes.fromhex("ff7f b556 4a29 0000"),
    }
    assert capsys.readouterr().out == "a.png: 3 tiles, 4x1 map -> a.2bpp, a.pal, a.tilemap\n"
    files = gfx("a.png --as map --format bin --cgb --palette-base 3")
    assert files["a.attrmap"] == bytes([3, 3, 0x43, 3])


def test_raw_metasprites(gfx, tmp_path):
    save(tmp_path / "b.png", paint(np.hstack([A, A[::-1], 0 * A, 0 * A]), [CLEAR, *GREYS[1:]]))
    files = gfx("b.png --as sprites --format bin --frame 16x8 --pivot 1,2")
    assert files["b.metasprites"] == bytes.fromhex("feff0000 00080040 80000000 80000000")


def test_c_has_png2assets_names_and_only_gbdks_headers(gfx):
    files = gfx("a.png --as map --cgb --bank 3")
    text = (files["a.h"] + files["a.c"]).decode()
    for line in ("#pragma bank 3", "#define a_TILE_COUNT 2", "#define a_WIDTH 32", "BANKREF(a)"):
        assert line in text.splitlines()
    assert all(f" a_{name}[" in text for name in ("tiles", "map", "map_attributes", "palettes"))
    includes = {line.split()[1] for line in text.splitlines() if line.startswith("#include")}
    assert includes == {"<stdint.h>", "<gbdk/platform.h>", '"a.h"'}


def test_a_file_name_becomes_an_identifier(gfx, tmp_path):
    save(tmp_path / "1 up-é.png", PICTURE)
    assert b"_1_up__tiles[64]" in gfx("--as tiles", "1 up-é.png")["_1_up_.c"]


def test_maps_share_a_tile_set(gfx, tmp_path):
    save(tmp_path / "b.png", paint(np.hstack([B, A])))
    save(tmp_path / "c.png", paint(A[::-1]))
    files = gfx("b.png c.png --as map --tileset a.png --base 8 --format bin")
    assert sorted(files) == ["a.2bpp", "a.pal", "b.tilemap", "c.tilemap"]
    assert (files["b.tilemap"], files["c.tilemap"]) == (b"\x09\x08", b"\x0a")
    assert gfx("b.png --as map --tileset out/a.2bpp --format bin")["b.tilemap"] == b"\1\0"


def test_compressed_files_and_previews(gfx, tmp_path):
    files = gfx("a.png --as map --format bin --compress --preview")
    assert decompress(files["a.2bpp.zx0"]) == encode_tiles([A, B, A[::-1]])
    assert decompress(files["a.tilemap.zx0"]) == bytes([0, 1, 2, 0])
    with Image.open(tmp_path / "out/a.preview.png") as image:
        assert (np.asarray(image) == PICTURE).all()


def test_a_bad_image_is_explained_in_flags_and_stops_no_other(gfx, tmp_path, capsys):
    save(tmp_path / "bad.png", stripes([*GREYS, "#020202"]))
    files = gfx("bad.png gone.png a.png --as tiles", status=1)
    assert sorted(files) == ["a.c", "a.h", "bad.error.png"]
    errors = capsys.readouterr().err
    assert "fix: set --snap to 2 " in errors
    assert "error: gone.png: cannot read the file" in errors
    assert "bad.error.png" not in gfx("bad.png --as tiles --snap 2")


def test_a_file_that_someone_wrote_is_never_replaced(gfx, tmp_path, capsys):
    gfx("a.png --as tiles")
    gfx("a.png --as map --bank 2")
    (tmp_path / "out/a.c").write_text("int mine;")
    assert gfx("a.png --as tiles", status=1)["a.c"] == b"int mine;"
    assert "out/a.c: this file was not generated" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("a.png --as map --tall", "--tall does not apply to --as map"),
        ("a.png --as sprites --frame 16", "expected WxH"),
        ("a.png --as tiles --base 256", "expected 0 to 255"),
        ("a.png other/A.png --as tiles", "would both be written as A"),
        ("a.png b.png --as tiles --name both", "names one image"),
        ("a.png --as sprites --frame 0x8", "is not a valid frame"),
        ("a.png --as sprites --animation a=0 --animation a=1", "have the same name"),
        ("a.png --as sprites --transparent pink", "'pink' is not a colour"),
    ],
)
def test_wrong_usage(gfx, capsys, line, cause):
    with pytest.raises(SystemExit, match="2"):
        gfx(line)
    assert cause in capsys.readouterr().err


def test_as_a_process(tmp_path):
    done = run_gbforge("gfx", save(tmp_path / "a.png", PICTURE), "--as", "tiles", cwd=tmp_path)
    assert (done.returncode, done.stderr) == (0, "")
    assert (tmp_path / "a.h").exists()
