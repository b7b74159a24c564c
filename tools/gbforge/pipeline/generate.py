"""The first half of a build: assets, layout and rendering. Skipped when only C has changed."""

import sys
from collections.abc import Callable, Mapping
from dataclasses import replace
from importlib.util import source_from_cache
from pathlib import Path

import msgspec

import gbforge
from gbforge.assets.model import Asset
from gbforge.codegen.placement import Layout
from gbforge.files import write_if_changed
from gbforge.inputs import Inputs
from gbforge.pipeline.paths import Outputs
from gbforge.pipeline.state import load_stamp, save_stamp
from gbforge.project.load import Game
from gbforge.resources import cache_folder, game_assets, rom_source
from gbforge.toolchain.record import SceneRecord


class Generated(msgspec.Struct, frozen=True):
    layout: Layout
    """Without the assets' `data`, which only templates need."""
    files: list[str]
    scenes: dict[str, SceneRecord]


def _scene_records(game: Game, layout: Layout) -> dict[str, SceneRecord]:
    records = {}
    for name, scene in layout.scenes.items():
        text: dict[int, str] = {}
        for asset in scene.members:
            if asset.name in game.manifest.fonts:
                origin = layout.places[asset.name].tile_origin
                for character, tile in asset.data.characters.items():
                    text.setdefault(origin + tile, character)
        spec = game.manifest.scenes[name]
        records[name] = SceneRecord(spec.id, spec.multiplex, text)
    return records


def _without_data(layout: Layout) -> Layout:
    assets: dict[str, Asset] = {name: replace(a, data=None) for name, a in layout.assets.items()}
    scenes = {
        name: msgspec.structs.replace(scene, members=tuple(assets[m.name] for m in scene.members))
        for name, scene in layout.scenes.items()
    }
    return Layout(assets, layout.places, scenes)


def _write(files: Mapping[str, str], folder: Path, inputs: Inputs) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for path in list(folder.rglob("*")):
        if path.is_file() and path.relative_to(folder).as_posix() not in files:
            path.unlink()
    for name, text in files.items():
        write_if_changed(folder / name, text)
        inputs.note(folder / name)


def _input_finder(game: Game, outputs: Outputs) -> Callable[[str], str | None]:
    """Gives the input to note for a path that was read. Python's and gbforge's files are none."""
    tools = (sys.prefix, sys.base_prefix, Path(gbforge.__file__).parent, rom_source("templates"))
    ignored = tuple(
        f"{top}/" for top in (*tools, cache_folder(), outputs.work, "/proc", "/sys", "/dev")
    )
    search_path = {f"{Path(entry).absolute()}/" for entry in sys.path} - {f"{game.folder}/"}
    # A game may itself lie below one of those, as it does below a Python installed in /usr.
    own = tuple(f"{top}/" for top in (game.folder, game_assets()))
    ignored_in_own = tuple(top for top in ignored if top.startswith(own))

    def input_behind(path: str) -> str | None:
        is_ignored = path.startswith(ignored_in_own if path.startswith(own) else ignored)
        if is_ignored or path in search_path:
            return None
        return source_from_cache(path) if path.endswith(".pyc") and "__pycache__" in path else path

    return input_behind


def _generate(
    game: Game, templates: Mapping[str, Path], outputs: Outputs, tools: str, inputs: Inputs
) -> Generated:
    from gbforge.assets.catalog import load_assets
    from gbforge.codegen.layout import lay_out
    from gbforge.codegen.sources import render_game
    from gbforge.pipeline.asset_cache import AssetCache

    shipped = [inputs.note(path) for path in inputs.walk(rom_source("templates"))]
    input_behind = _input_finder(game, outputs)
    cache = AssetCache(outputs.work / "assets", repr((tools, shipped)), inputs, input_behind)
    with inputs.noting_reads(input_behind):
        layout = lay_out(game, load_assets(game, outputs.work, cache.load))
        files = render_game(layout, templates, cache.render)
    cache.forget_unused()
    _write(files, outputs.generated, inputs)
    return Generated(_without_data(layout), list(files), _scene_records(game, layout))


def generate(
    game: Game, templates: Mapping[str, Path], outputs: Outputs, tools: str, inputs: Inputs
) -> Generated:
    """Brings the generated C up to date, and adds what it depends on to `inputs`."""
    path = outputs.work / "generated.stamp"
    settings = repr((tools, game.folder, outputs.out, game.text, templates))
    if saved := load_stamp(path, settings, inputs):
        return msgspec.msgpack.decode(saved, type=Generated)
    own = Inputs()
    try:
        generated = _generate(game, templates, outputs, tools, own)
    finally:
        inputs.add(own.seen)
    save_stamp(path, settings, own.seen, msgspec.msgpack.encode(generated))
    return generated
