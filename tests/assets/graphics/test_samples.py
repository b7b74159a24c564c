"""Other tools' public test files, when GBFORGE_SAMPLES names their folder."""

import csv
import hashlib
import shutil
import struct
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from gbforge.assets import zx0
from gbforge.assets.graphics import make_map, make_sprite, make_tiles, preview
from gbforge.assets.graphics.binary import binary_files
from gbforge.assets.graphics.png import read_png
from gbforge.assets.tiled import read_tiled
from tests.assets.graphics.art import draw_map, drawn, noise, paint, refusal, rgb555, save


def table(path):
    return list(csv.DictReader(path.read_text().splitlines(), delimiter="\t"))


def pixels(path):
    with Image.open(path) as image:
        return np.asarray(image.convert("RGBA"))


def assert_same_files(asset, stem, suffixes, base=0):
    files = binary_files(asset, base, 0)
    for suffix in suffixes.split():
        assert files[f".{suffix}"] == Path(f"{stem}.{suffix}").read_bytes(), (stem, suffix)


def test_pngsuite(samples):
    rows = table(samples / "pngsuite/expected.tsv")
    for row in rows:
        rgba = read_png(samples / "pngsuite" / row["file"]).rgba()
        data = np.where(rgba >> 24, rgba, 0).astype("<u4").tobytes()
        assert hashlib.sha256(data).hexdigest() == row["sha256_rgba8"], row["file"]
    assert rows


def test_tobu_tobu_girl(samples, dmg):
    folder = samples / "tobutobugirl"
    for row in table(folder / "pairs.tsv"):
        path = folder / row["png"]
        if row["layout"].startswith("map"):
            asset, suffixes = make_map("a", path, dmg), "2bpp tilemap"
        else:
            asset, suffixes = make_tiles("a", path, dmg, tall="8x16" in row["layout"]), "2bpp"
        assert_same_files(asset, path.with_suffix(""), suffixes, int(row["tile_offset"]))
    for path in folder.glob("*/*.png"):
        shown = np.asarray(preview(make_tiles("a", path, dmg), "cgb"))
        assert (rgb555(shown) == rgb555(pixels(path))).all(), path
    assert sum(len(zx0.encode(path.read_bytes())) for path in folder.glob("*/*.2bpp")) <= 5100


def test_gb_studio(samples, dmg):
    folder = samples / "gbstudio"
    for row in table(folder / "backgrounds.tsv"):
        asset = make_map("a", folder / row["png"], dmg)
        assert asset.vram.tile_count == int(row["unique_tiles"])
    for path in [*folder.glob("backgrounds/*"), *folder.glob("tilesets/*"), *folder.glob("ui/*")]:
        shades = np.digitize(pixels(path)[..., 1], [0x68, 0xC0, 0xF8])
        assert (np.asarray(preview(make_map("a", path, dmg)))[..., 1] == shades * 85).all(), path
    for path in folder.glob("sprites/*"):
        source = pixels(path)
        asset = make_sprite("a", path, dmg, tall=True, frame=(8, len(source)))
        shown, opaque = np.asarray(preview(asset, "cgb")), source[..., 0] != 0x65
        assert ((shown[..., 3] == 255) == opaque).all(), path
        assert (rgb555(shown) == rgb555(source))[opaque].all(), path


def test_img2gb(samples, dmg):
    folder = samples / "img2gb"
    tiles = make_tiles("a", folder / "example_tileset.png", dmg).vram.tiles
    assert tiles.startswith((folder / "example_tileset.2bpp").read_bytes())
    tileset = make_tiles("set", folder / "tileset.png", dmg)
    asset = make_map("a", folder / "tilemap.png", dmg, tileset=tileset)
    assert (drawn(asset) == rgb555(pixels(folder / "tilemap.png"))).all()


def test_png2asset(samples, dmg, cgb):
    folder = samples / "png2asset"
    numbers, black_is_1 = folder / "nums8x8_map_0_to_39.png", [["#fff", "#000"]]
    asset = make_map("a", numbers, dmg, palettes=black_is_1)
    assert_same_files(asset, folder / "nums_map_1", "2bpp tilemap")
    tileset = make_tiles("set", folder / "nums8x8_9_to_0.png", dmg, palettes=black_is_1)
    asset = make_map("a", numbers, dmg, tileset=tileset, extra_tiles=True)
    assert_same_files(asset, folder / "nums_map_2", "tilemap")
    assert asset.vram.tiles == tileset.vram.tiles + (folder / "nums_map_2.2bpp").read_bytes()
    asset = make_map("a", folder / "color_indexed_nums8x8_map_0_to_39.png", cgb, order="index")
    assert_same_files(asset, folder / "color_indexed_nums_map_1", "2bpp tilemap attrmap")
    asset = make_map("a", folder / "largemap.png", cgb)
    assert_same_files(asset, folder / "largemap_2", "2bpp tilemap")
    unflipped = make_map("a", folder / "largemap.png", cgb, flip="none")
    assert len(unflipped.vram.tiles) <= (folder / "largemap_1.2bpp").stat().st_size
    for path in folder.glob("*.png"):
        shown = preview(make_map("a", path, cgb, flip="none"))
        assert (rgb555(shown) == rgb555(pixels(path))).all(), path


@pytest.mark.parametrize(
    ("name", "keys", "suffixes"),
    [
        ("dmg_2bit", {}, "2bpp pal"),
        ("dmg_plte", {}, "2bpp pal"),
        ("font_nums", {}, "2bpp"),
        ("alpha_grayscale", {}, "2bpp"),
        ("crop", {"crop": (2, 1, 8, 8)}, "2bpp"),
        ("empty_lines", {"palette_file": "empty_lines.hex"}, "2bpp"),
        ("multiple_manual_pals", {"order": "index"}, "2bpp pal"),
        ("mirror_x", {"flip": "x"}, "2bpp tilemap attrmap"),
        ("mirror_y", {"flip": "y"}, "2bpp tilemap attrmap"),
        ("mirror_xy", {}, "2bpp tilemap attrmap"),
        ("full_gpl", {"palette_file": "full_gpl.gpl"}, "2bpp tilemap attrmap pal"),
        ("full_hex", {"palette_file": "full_hex.hex"}, "2bpp tilemap attrmap pal"),
    ],
)
def test_rgbgfx_bytes(samples, cgb, name, keys, suffixes):
    folder = samples / "rgbgfx"
    keys = {key: folder / value if key == "palette_file" else value for key, value in keys.items()}
    asset = make_map("a", folder / f"{name}.png", cgb, keep_duplicates="mirror" not in name, **keys)
    assert_same_files(asset, folder / f"{name}.out", suffixes)


@pytest.mark.parametrize(
    ("name", "base", "first_palette"),
    [("alpha_rgb", 0, 0), ("base_ids", 15, 3), ("interlaced", 0, 0)],
)
def test_rgbgfx_pictures(samples, cgb, name, base, first_palette):
    def expected(suffix):
        return (samples / f"rgbgfx/{name}.out.{suffix}").read_bytes()

    asset = make_map("a", samples / f"rgbgfx/{name}.png", cgb)
    cells, attributes = (
        np.frombuffer(expected(suffix), np.uint8).reshape(asset.data.cells.shape)
        for suffix in ("tilemap", "palmap" if name == "alpha_rgb" else "attrmap")
    )
    palettes = list(struct.iter_unpack("<4H", expected("pal")))
    theirs = draw_map(expected("2bpp"), cells - base, attributes - first_palette, palettes)
    assert (drawn(asset) == theirs)[theirs != 0x8000].all()
    assert len(asset.vram.palettes) <= len(palettes)


def test_rgbgfx_tile_sets_and_banks(samples, dmg, cgb):
    folder = samples / "rgbgfx"
    tileset = make_tiles("set", folder / "input_tileset.in.2bpp", dmg)
    asset = make_map("a", folder / "input_tileset.png", dmg, tileset=tileset, extra_tiles=True)
    assert_same_files(asset, folder / "input_tileset.out", "2bpp")
    tileset = make_tiles("set", folder / "input_tileset_extra.in.2bpp", dmg)
    message = refusal(make_map, "a", folder / "input_tileset_extra.png", dmg, tileset=tileset)
    assert all(f"the tile at {place}" in message for place in ("(0, 0)", "(0, 8)", "(8, 8)"))
    asset = make_map("a", folder / "unoptimized-full.png", cgb, keep_duplicates=True)
    assert_same_files(asset, folder / "unoptimized-full", "2bpp tilemap attrmap pal")
    asset = make_map("a", folder / "bg_oval.png", dmg, transparent="#ff00ff", keep_duplicates=True)
    painted = [tile for (tile,) in struct.iter_unpack("16s", asset.vram.tiles) if any(tile)]
    assert b"".join(painted) == (folder / "bg_oval.out.2bpp").read_bytes()


@pytest.mark.parametrize(
    "name", ["trns_lt_plte", "gray_conflict", "gray_nongray", "gray_alpha", "bg_in_tile"]
)
def test_rgbgfx_images_that_need_no_refusal(samples, dmg, name):
    source = pixels(samples / f"rgbgfx/{name}.png")
    asset = make_map("a", samples / f"rgbgfx/{name}.png", dmg)
    assert (drawn(asset) == rgb555(source))[source[..., 3] > 0].all()


@pytest.mark.parametrize(
    ("name", "keys", "cause"),
    [
        ("rgbgfx/ambiguous", {}, "(0, 8) is half transparent (#ff800080)"),
        ("rgbgfx/gray_too_many", {}, "has 5 colours"),
        (
            "rgbgfx/bad_manual_pals",
            {"palettes": [["#fff", "#a9d4fe"], ["#fff", "#5721d9"]]},
            "no pal",
        ),
        ("rgbgfx/bad_slice", {"crop": (2, 2, 128, 128)}, "outside the 20x20 image"),
        ("rgbgfx/bad_slice", {}, "16x16 or 24x24"),
        ("tiled_official/buch-outdoor", {}, "colours and transparency; the limit is 4"),
    ],
)
def test_refusals(samples, dmg, name, keys, cause):
    assert cause in refusal(make_tiles, "a", samples / f"{name}.png", dmg, **keys)


def test_aseprite(samples, cgb):
    assets = [make_sprite("a", path, cgb) for path in sorted(samples.glob("aseprite_*/*.json"))]
    for asset, path in zip(assets, sorted(samples.glob("aseprite_*/*.png")), strict=True):
        shown, source = np.asarray(preview(asset)), pixels(path)
        assert (shown >> 3 == source >> 3).all()
    assert assets[0].data.frame_ticks == (15, 15)
    assert assets[1].data.animations["walk"].frames == (2, 3, 4, 5)


def test_pytiled_parser(samples):
    paths = list(samples.glob("tiled_pytiled/*/map.*"))
    for path in paths:
        assert read_tiled(path).layers[0].gids[:6, :8].ravel().tolist() == list(range(1, 49)), path
    assert paths


def test_rs_tiled(samples, dmg, tmp_path):
    folder = shutil.copytree(samples / "tiled_rs", tmp_path / "maps", copy_function=shutil.copyfile)
    folder.chmod(0o700)
    maps = {path.stem: read_tiled(path) for path in folder.glob("*.tmx")}
    for name in ("", "_gzip", "_zlib", "_zstandard", "_external"):
        assert (
            maps[f"tiled_base64{name}"].layers[0].gids == maps["tiled_csv"].layers[0].gids
        ).all()
    assert all(tiled.rows() for tiled in maps.values())
    tile = np.kron(noise(1)[0], np.ones((4, 4), int))
    save(folder / "tilesheet.png", paint(np.tile(tile, (6, 14))))
    turned = np.block([[tile.T[::-1, ::-1], tile[::-1]], [tile[:, ::-1], tile.T]])
    assert np.array_equal(preview(make_map("a", folder / "tiled_flipped.tmx", dmg)), paint(turned))


def test_a_tiled_map_of_objects_alone(samples, dmg):
    path = samples / "tiled_official/sandbox.tmx"
    objects = [one for layer in read_tiled(path).layers for one in layer.objects]
    assert len(objects) == path.read_text().count("<object ")
    assert [one.box[2:] for one in objects if one.kind == "hero"] == [(128, 160)]
    assert "no tile or image layer to draw" in refusal(make_map, "a", path, dmg)
