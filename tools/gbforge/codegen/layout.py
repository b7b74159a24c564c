"""Assigns tile numbers, palettes, OAM slots and banks."""

from collections import defaultdict
from collections.abc import Mapping

from msgspec.structs import replace

from gbforge.assets.model import Asset, VramUse
from gbforge.codegen.placement import AUTO_BANK, Layout, OamRange, Placement, SceneLayout
from gbforge.codegen.slots import Block, NoRoomError, place_blocks, run_of_bits
from gbforge.errors import ForgeError, suggest
from gbforge.hardware import PALETTES
from gbforge.project.load import Game
from gbforge.project.manifest import SceneSpec

TILE_NUMBERS = 256
FIRST_SHARED_TILE = 128
"""Sprite and background tiles with this number or a higher one are the same memory."""


def _vram(asset: Asset) -> VramUse:
    assert asset.vram is not None
    return asset.vram


def _tile_span(asset: Asset) -> int:
    return max(_vram(asset).tile_count, _vram(asset).bank1_tile_count)


def _background_slots(origin: int, count: int) -> int:
    numbers = run_of_bits(origin, count)
    own = numbers & run_of_bits(0, FIRST_SHARED_TILE)
    return own << TILE_NUMBERS | numbers ^ own


def _scene(game: Game, name: str, spec: SceneSpec, assets: Mapping[str, Asset]) -> SceneLayout:
    def owner(key: str, member: str) -> Asset:
        keys = ("scenes", name, key)
        if member not in assets:
            message = f"scene '{name}' lists '{member}', which is not an asset"
            raise game.error(keys, message, suggest(member, assets))
        asset = assets[member]
        while asset.tiles_from:
            asset = assets[asset.tiles_from]
        if asset.vram is None:
            message = f"scene '{name}' lists '{member}', which has no tiles"
            raise game.error(keys, message, "list only what is loaded into VRAM")
        if key == "sprites" and asset.vram.layer != "sprite":
            message = f"scene '{name}' counts '{member}' as a sprite, but it is not one"
            raise game.error(keys, message, "move it to the scene's assets")
        return asset

    listed = [owner("assets", member) for member in spec.assets]
    oam: list[OamRange] = []
    next_slot = 0
    for sprite, count in spec.sprites.items():
        listed.append(owner("sprites", sprite))
        own = assets[sprite].vram
        objects = own.objects if own else max(map(len, assets[sprite].data.frames))
        oam.append(OamRange(sprite, next_slot, count, objects))
        next_slot += count * objects
    members = tuple({asset.name: asset for asset in listed}.values())

    heights = {_vram(a).tall: a.name for a in members if _vram(a).layer == "sprite"}
    if len(heights) > 1:
        raise game.error(
            ("scenes", name),
            f"scene '{name}' has 8x16 objects ('{heights[True]}') and 8x8 ones "
            f"('{heights[False]}'), and the hardware shows one size at a time",
            "give all of the scene's sprites the same `tall`",
        )
    return SceneLayout(name, members, tuple(oam), True in heights)


def _tile_block(asset: Asset, scenes: frozenset[str]) -> Block:
    vram, size = _vram(asset), _tile_span(asset)
    origins = list(range(0, TILE_NUMBERS - size + 1, 2 if vram.tall else 1))
    if vram.fixed_origin is not None:
        origins = [vram.fixed_origin] if vram.fixed_origin in origins else []
    if vram.layer == "background":
        return Block(asset.name, scenes, size, origins, _background_slots)
    # Sprites enter the shared tiles from the top, which leaves the background one long run.
    own = [at for at in origins if at < FIRST_SHARED_TILE]
    shared = [at for at in origins if at >= FIRST_SHARED_TILE]
    fitting = [at for at in own if at + size <= FIRST_SHARED_TILE]
    return Block(
        asset.name, scenes, size, fitting + shared[::-1] + own[len(fitting) :], run_of_bits
    )


def _listing(sizes: Mapping[str, int]) -> str:
    largest = sorted(sizes.items(), key=lambda item: -item[1])
    return ", ".join(f"{name} {size}" for name, size in largest[:6])


def _check_tile_totals(game: Game, scene: SceneLayout) -> None:
    for what, layers, limit in (
        ("background tiles", {"background"}, TILE_NUMBERS),
        ("sprite tiles", {"sprite"}, TILE_NUMBERS),
        ("background and sprite tiles", {"background", "sprite"}, TILE_NUMBERS + FIRST_SHARED_TILE),
    ):
        sizes = {a.name: _tile_span(a) for a in scene.members if _vram(a).layer in layers}
        if (total := sum(sizes.values())) > limit:
            raise game.error(
                ("scenes", scene.name),
                f"VRAM: scene '{scene.name}' needs {total} {what}, {total - limit} over the "
                f"limit of {limit}. Largest: {_listing(sizes)}",
                "reuse tiles in the art, or split the scene in two",
            )


def _no_room(game: Game, what: str, failure: NoRoomError, blocks: list[Block]) -> ForgeError:
    block = failure.block
    neighbours = ", ".join(
        f"{other.name} {failure.placed[other.name]}-{failure.placed[other.name] + other.size - 1}"
        for other in blocks
        if other.name in failure.placed and other.scenes & block.scenes
    )
    return game.error(
        ("scenes", min(block.scenes)) if block.scenes else (),
        f"no run of {block.size} {what} is free for '{block.name}'"
        + (f" in {', '.join(sorted(block.scenes))}, beside {neighbours}" if neighbours else ""),
        "an asset has the same place in all its scenes: remove a `base`, split an asset, "
        "or list it in fewer scenes",
    )


def _place(game: Game, what: str, blocks: list[Block]) -> dict[str, int]:
    try:
        return place_blocks(blocks)
    except NoRoomError as failure:
        raise _no_room(game, what, failure, blocks) from None


def _palette_origins(
    game: Game, scenes_of: Mapping[str, set[str]], owners: list[Asset]
) -> dict[str, int]:
    origins = {}
    for layer in ("background", "sprite"):
        sharing: dict[object, list[Asset]] = defaultdict(list)
        for asset in owners:
            if _vram(asset).layer == layer and _vram(asset).palettes:
                sharing[_vram(asset).palettes].append(asset)
        groups = {group[0].name: group for group in sharing.values()}
        blocks = []
        for name, group in groups.items():
            size = len(_vram(group[0]).palettes)
            scenes = frozenset(scene for asset in group for scene in scenes_of[asset.name])
            blocks.append(Block(name, scenes, size, range(PALETTES - size + 1), run_of_bits))
        for scene in game.manifest.scenes:
            sizes = {block.name: block.size for block in blocks if scene in block.scenes}
            if (total := sum(sizes.values())) > PALETTES:
                raise game.error(
                    ("scenes", scene),
                    f"scene '{scene}' needs {total} {layer} palettes, {total - PALETTES} over "
                    f"the limit of {PALETTES}. Largest: {_listing(sizes)}",
                    "give assets the same palettes, so that they share slots",
                )
        for name, origin in _place(game, f"{layer} palettes", blocks).items():
            origins.update({asset.name: origin for asset in groups[name] if scenes_of[asset.name]})
    return origins


def lay_out(game: Game, assets: dict[str, Asset]) -> Layout:
    manifest = game.manifest
    scenes = {name: _scene(game, name, spec, assets) for name, spec in manifest.scenes.items()}
    scenes_of: dict[str, set[str]] = defaultdict(set)
    for scene in scenes.values():
        _check_tile_totals(game, scene)
        for member in scene.members:
            scenes_of[member.name].add(scene.name)

    owners = [asset for asset in assets.values() if asset.vram and not asset.tiles_from]
    blocks = [_tile_block(asset, frozenset(scenes_of[asset.name])) for asset in owners]
    # An asset in no scene is the game's own to load, perhaps a part at a time.
    tiles = {asset.name: _vram(asset).fixed_origin or 0 for asset in owners}
    tiles |= _place(game, "VRAM tiles", [block for block in blocks if block.scenes])
    in_color = manifest.cartridge.color != "none"
    palettes = _palette_origins(game, scenes_of, owners) if in_color else {}

    default_bank = AUTO_BANK if manifest.build.bank_assets else 0
    places: dict[str, Placement] = {}
    for name, asset in assets.items():
        own = Placement(tiles.get(name, 0), palettes.get(name, 0))
        place = places[asset.tiles_from] if asset.tiles_from else own
        places[name] = replace(place, bank=default_bank if asset.bank is None else asset.bank)
    return Layout(assets, places, scenes)
