"""Keeps each declared asset between builds, so that editing one converts and renders only it."""

import contextlib
import pickle
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from pathlib import Path

from gbforge.assets.catalog import load_declared
from gbforge.assets.model import Asset, Context
from gbforge.codegen.placement import Placement
from gbforge.codegen.render import render_asset
from gbforge.inputs import Inputs, digest
from gbforge.pipeline.state import load_stamp, save_stamp
from gbforge.project.section import AssetSection

ALL_ASSETS = "*"


class _WatchedAssets(Mapping[str, Asset]):
    """The assets before this one. Remembers which of them a loader asks for."""

    def __init__(self, assets: Mapping[str, Asset]) -> None:
        self._assets = assets
        self.asked_for: set[str] = set()

    def __getitem__(self, name: str) -> Asset:
        self.asked_for.add(name)
        return self._assets[name]

    def __iter__(self) -> Iterator[str]:
        self.asked_for.add(ALL_ASSETS)
        return iter(self._assets)

    def __len__(self) -> int:
        return sum(1 for _ in self)


class AssetCache:
    def __init__(
        self, folder: Path, tools: str, inputs: Inputs, input_behind: Callable[[str], str | None]
    ) -> None:
        """`tools` changes with gbforge and its templates. Loaders' reads are added to `inputs`."""
        self._folder = folder
        self._tools = tools
        self._inputs = inputs
        self._input_behind = input_behind
        self._versions: dict[str, str] = {}

    def _version(self, name: str) -> str | None:
        return repr(self._versions) if name == ALL_ASSETS else self._versions.get(name)

    def _unpickled(self, name: str, pickled: bytes) -> Asset:
        asset: Asset = pickle.loads(pickled)
        self._versions[name] = digest(pickled)
        return asset

    def load(self, kind: str, name: str, section: AssetSection, context: Context) -> Asset:
        path = self._folder / f"{name}.loaded"
        settings = repr((self._tools, kind, name, section, replace(context, assets={})))
        if saved := load_stamp(path, settings, self._inputs):
            others, pickled = saved
            if all(self._version(other) == version for other, version in others.items()):
                # Unpickling can fail in any way once NumPy has been upgraded.
                with contextlib.suppress(Exception):
                    return self._unpickled(name, pickled)

        earlier, own = _WatchedAssets(context.assets), Inputs()
        try:
            with own.noting_reads(self._input_behind):
                asset = load_declared(kind, name, section, replace(context, assets=earlier))
        finally:
            self._inputs.add(own.seen)
        others = {other: self._version(other) for other in earlier.asked_for}
        pickled = pickle.dumps(asset)
        save_stamp(path, settings, own.seen, (others, pickled))
        # The copy goes on, so that this build sees just what the next one will.
        return self._unpickled(name, pickled)

    def render(self, asset: Asset, place: Placement) -> dict[str, str]:
        if asset.name not in self._versions:
            return render_asset(asset, place)
        # The asset is pickled afresh, because the game's generator may have changed it.
        try:
            settings = self._tools + digest(pickle.dumps((asset, place)))
        except pickle.PicklingError, AttributeError, TypeError:
            return render_asset(asset, place)
        path = self._folder / f"{asset.name}.rendered"
        files: dict[str, str] | None = load_stamp(path, settings, self._inputs)
        if files is None:
            files = render_asset(asset, place)
            save_stamp(path, settings, {}, files)
        return files

    def forget_unused(self) -> None:
        for entry in self._folder.glob("*"):
            if entry.stem not in self._versions:
                entry.unlink()
