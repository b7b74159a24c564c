import itertools
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gbforge.assets.model import Asset, VramUse
from gbforge.codegen.layout import lay_out
from gbforge.errors import ForgeError
from gbforge.project.load import Game
from gbforge.project.manifest import Cartridge, Manifest, SceneSpec


def art(name, tiles, layer="background", colours=(), **more):
    palettes = tuple((colour,) * 4 for colour in colours)
    return Asset(name, None, vram=VramUse(layer, bytes(16 * tiles), palettes=palettes, **more))


def layout(assets, **scenes):
    specs = {
        name: spec if isinstance(spec, SceneSpec) else SceneSpec(assets=list(spec))
        for name, spec in scenes.items()
    }
    manifest = Manifest(name="game", cartridge=Cartridge(color="both"), scenes=specs)
    return lay_out(Game(Path(), manifest, ""), {asset.name: asset for asset in assets})


def addresses(asset, place):
    numbers = range(place.tile_origin, place.tile_origin + asset.vram.tile_count)
    assert numbers.stop <= 256
    signed = asset.vram.layer == "background"
    return {0x9000 + 16 * n if signed and n < 128 else 0x8000 + 16 * n for n in numbers}


@given(
    st.lists(
        st.tuples(
            st.integers(1, 20),
            st.sampled_from(["background", "sprite"]),
            st.sets(st.sampled_from("xyz")),
            st.integers(0, 5),
        ),
        max_size=6,
    )
)
def test_assets_of_one_scene_never_share_memory_or_palettes(drawn):
    assets = [
        art(f"a{index}", 2 * pairs, layer, [colour], tall=layer == "sprite")
        for index, (pairs, layer, _, colour) in enumerate(drawn)
    ]
    scenes = {
        s: [a.name for a, row in zip(assets, drawn, strict=True) if s in row[2]] for s in "xyz"
    }
    result = layout(assets, **scenes)
    for scene in result.scenes.values():
        for one, other in itertools.combinations(scene.members, 2):
            here, there = result.places[one.name], result.places[other.name]
            assert not addresses(one, here) & addresses(other, there)
            if one.vram.layer == other.vram.layer:
                same_slot = here.palette_origin == there.palette_origin
                assert same_slot == (one.vram.palettes == other.vram.palettes)
    assert all(result.places[a.name].tile_origin % 2 == 0 for a in assets if a.vram.tall)


@pytest.mark.parametrize("sprites", [[128], [100, 28, 40], [128, 60, 60]])
def test_all_384_tiles_can_be_used(sprites):
    assets = [art(f"s{n}", size, "sprite") for n, size in enumerate(sprites)]
    assets += [art("font", 40), art("picture", 344 - sum(sprites))]
    result = layout(assets, play=[asset.name for asset in assets])
    assert len(set().union(*(addresses(a, result.places[a.name]) for a in assets))) == 384


def test_the_shared_range_is_counted_once():
    with pytest.raises(ForgeError) as caught:
        layout([art("town", 200), art("crowd", 190, "sprite")], play=["town", "crowd"])
    assert caught.value.message == (
        "VRAM: scene 'play' needs 390 background and sprite tiles, 6 over the limit of 384. "
        "Largest: town 200, crowd 190"
    )


def test_scenes_reuse_each_others_tiles_around_a_shared_asset():
    assets = [art("title", 200), art("level", 200), art("font", 56)]
    places = layout(assets, a=["title", "font"], b=["level", "font"]).places
    assert [places[asset.name].tile_origin for asset in assets] == [56, 56, 0]


def test_a_fixed_origin_is_kept_and_a_clash_names_both():
    assets = [art("free", 20), art("fixed", 10, fixed_origin=4), art("other", 4, fixed_origin=12)]
    assert layout(assets, play=["free", "fixed"]).places["free"].tile_origin == 14
    with pytest.raises(ForgeError, match=r"free for '(other|fixed)' in play, beside \w+ \d+-1[35]"):
        layout(assets, play=["fixed", "other"])


def test_a_ninth_palette_is_refused():
    assets = [art("a", 1, colours=range(5)), art("b", 1, colours=range(5, 9))]
    with pytest.raises(ForgeError, match="9 background palettes, 1 over the limit of 8"):
        layout(assets, play="ab")


def test_oam_slots_follow_the_listed_order():
    assets = [art("hero", 4, "sprite", objects=2), art("bat", 4, "sprite", objects=3)]
    scene = layout(assets, play=SceneSpec(sprites={"bat": 4, "hero": 1})).scenes["play"]
    assert [(entry.sprite, entry.first) for entry in scene.oam] == [("bat", 0), ("hero", 12)]


def test_a_map_brings_the_tiles_that_it_shares():
    assets = [art("font", 9), art("world", 5), Asset("cave", None, tiles_from="world")]
    result = layout(assets, play=["font", "cave"])
    assert result.places["cave"].tile_origin == result.places["world"].tile_origin == 9


@pytest.mark.parametrize(
    ("scene", "words"),
    [
        (["smal"], "did you mean 'small'"),
        (["small", "tall"], "one size at a time"),
        (["table"], "has no tiles"),
        (SceneSpec(sprites={"wall": 1}), "as a sprite, but it is not one"),
    ],
)
def test_a_scene_that_makes_no_sense_is_refused(scene, words):
    assets = [art("small", 2, "sprite"), art("tall", 2, "sprite", tall=True), art("wall", 1)]
    with pytest.raises(ForgeError, match=words):
        layout([*assets, Asset("table", None)], play=scene)
