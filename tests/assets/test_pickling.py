"""Loaded assets are plain values, which another process could be handed."""

import pickle

import pytest
from msgspec.structs import replace

from gbforge.assets.catalog import load_assets
from gbforge.codegen.placement import Placement
from gbforge.codegen.render import render_asset
from gbforge.project.load import load_game
from gbforge.project.manifest import BuildSpec
from tests.support import ROOT


@pytest.mark.parametrize("folder", ["rom_src/chomp", "examples/acorn"])
def test_declared_assets_render_the_same_after_pickling(tmp_path, folder):
    game = load_game(ROOT / folder)
    without_generator = replace(game, manifest=replace(game.manifest, build=BuildSpec()))
    for asset in load_assets(without_generator, tmp_path).values():
        copy = pickle.loads(pickle.dumps(asset))
        assert render_asset(copy, Placement()) == render_asset(asset, Placement())
