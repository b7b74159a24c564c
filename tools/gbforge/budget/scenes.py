"""VRAM tiles, palettes and OAM slots, scene by scene."""

from gbforge.assets.model import VramUse
from gbforge.budget.report import Art, Part, Scene, Usage
from gbforge.codegen.layout import FIRST_SHARED_TILE, TILE_NUMBERS
from gbforge.codegen.placement import Layout, SceneLayout
from gbforge.hardware import OAM_SLOTS, PALETTES, TILE_BYTES
from gbforge.project.manifest import Manifest

VRAM_TILES = TILE_NUMBERS + FIRST_SHARED_TILE
FEWER_TILES = "reuse tiles in the art, or split the scene in two"


def tile_index(layer: str, number: int) -> int:
    """Where a tile number points, in tiles from 0x8000."""
    return number + TILE_NUMBERS if layer == "background" and number < FIRST_SHARED_TILE else number


def _usage(
    label: str, unit: str, parts: list[Part], capacity: int, budget: int | None, fix: str
) -> Usage:
    used = sum(part.size for part in parts)
    return Usage(
        label=label, unit=unit, used=used, capacity=capacity, budget=budget, parts=parts, fix=fix
    )


def _tiles(
    members: dict[str, VramUse], layout: Layout, manifest: Manifest, bank: int
) -> dict[str, Usage]:
    parts, shared = [], []
    for name, vram in members.items():
        origin = layout.places[name].tile_origin
        if count := len(vram.bank1_tiles if bank else vram.tiles) // TILE_BYTES:
            parts.append(Part(name, count, origin, kind=vram.layer))
            first = max(origin, FIRST_SHARED_TILE)
            if first < origin + count:
                shared.append(Part(name, origin + count - first, first, kind=vram.layer))
    if bank and not parts:
        return {}
    budget = manifest.budget
    background = [part for part in parts if part.kind == "background"]
    sprites = [part for part in parts if part.kind == "sprite"]
    rows = (
        ("tiles", "VRAM tiles", parts, VRAM_TILES, budget.tiles),
        ("background_tiles", "Background tiles", background, TILE_NUMBERS, budget.background_tiles),
        ("sprite_tiles", "Sprite tiles", sprites, TILE_NUMBERS, budget.sprite_tiles),
        ("shared_tiles", "Shared tiles", shared, TILE_NUMBERS - FIRST_SHARED_TILE, None),
    )
    suffix, note = ("_bank_1", ", bank 1") if bank else ("", "")
    return {
        key + suffix: _usage(label + note, "tiles", found, capacity, limit, FEWER_TILES)
        for key, label, found, capacity, limit in rows
    }


def _palettes(members: dict[str, VramUse], layout: Layout, layer: str, limit: int | None) -> Usage:
    slots: dict[int, Part] = {}
    for name, vram in members.items():
        if vram.layer == layer and vram.palettes:
            origin = layout.places[name].palette_origin
            slots.setdefault(origin, Part(name, len(vram.palettes), origin, kind=layer))
    fix = "give assets the same palettes, so that they share slots"
    return _usage(f"{layer.title()} palettes", "palettes", [*slots.values()], PALETTES, limit, fix)


def measure_scene(scene: SceneLayout, layout: Layout, manifest: Manifest) -> Scene:
    budget = manifest.budget
    members = {asset.name: asset.vram for asset in scene.members if asset.vram}
    usages = _tiles(members, layout, manifest, 0) | _tiles(members, layout, manifest, 1)
    if manifest.cartridge.color != "none":
        limits = {"background": budget.background_palettes, "sprite": budget.sprite_palettes}
        for layer, limit in limits.items():
            usages[f"{layer}_palettes"] = _palettes(members, layout, layer, limit)
    slots = [Part(it.sprite, it.count * it.objects, it.first, kind="sprite") for it in scene.oam]
    fix = "show fewer sprites at once, or halve their objects with `tall = true`"
    usages["oam"] = _usage("OAM", "slots", slots, OAM_SLOTS, budget.oam, fix)
    return Scene(usages=usages, assets={name: layout.places[name].tile_origin for name in members})


def collect_art(layout: Layout) -> dict[str, Art]:
    return {
        asset.name: Art(vram.layer, (vram.tiles, vram.bank1_tiles), vram.palettes)
        for scene in layout.scenes.values()
        for asset in scene.members
        if (vram := asset.vram)
    }
