import json

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings

from gbforge.assets.graphics import make_sprite, preview
from gbforge.assets.graphics.data import Animation
from gbforge.codegen.placement import Placement
from gbforge.codegen.render import render_asset
from gbforge.errors import ForgeError
from tests.assets.fuzzing import damaged_json
from tests.assets.graphics.art import CLEAR, GREYS, noise, paint, refusal, save

PIXELS = paint(np.hstack(noise(3)), [CLEAR, *GREYS[1:]])


def area(x, y, w, h):
    return {"x": x, "y": y, "w": w, "h": h}


def export(**meta):
    frames = [
        {
            "filename": f"hero {8 + at}.aseprite",
            "frame": area(8 * at, 0, 8, 8),
            "rotated": False,
            "spriteSourceSize": area(0, 0, 8, 8),
            "sourceSize": {"w": 8, "h": 8},
            "duration": duration,
        }
        for at, duration in enumerate([100, 250, 1])
    ]
    return {"frames": frames, "meta": {"image": "hero.png", "size": {"w": 24, "h": 8}, **meta}}


def tag(name="walk", direction="forward", last=2):
    return {"name": name, "from": 0, "to": last, "direction": direction}


def hitbox(*keys):
    return [{"name": "Hitbox", "keys": list(keys)}]


@pytest.fixture
def convert(tmp_path, dmg):
    save(tmp_path / "hero.png", PIXELS)

    def run(document, **keys):
        text = document if isinstance(document, str) else json.dumps(document, indent=1)
        (tmp_path / "hero.json").write_bytes(text.encode())
        return make_sprite("hero", "hero.json", dmg, **keys)

    return run


def test_the_array_and_hash_forms_agree_however_saved(convert):
    array = export()
    hashed = {**array, "frames": {frame.pop("filename"): frame for frame in export()["frames"]}}
    windows = export(image="C:\\Users\\artist\\hero.png")
    for document in (
        array,
        hashed,
        json.dumps(hashed, sort_keys=True),
        "\ufeff" + json.dumps(windows, indent=1).replace("\n", "\r\n"),
    ):
        asset = convert(document)
        assert (np.asarray(preview(asset)) == PIXELS).all()
        assert asset.data.frame_ticks == (6, 15, 1)


@pytest.mark.parametrize(
    ("direction", "frames"),
    [
        ("forward", (0, 1, 2)),
        ("reverse", (2, 1, 0)),
        ("pingpong", (0, 1, 2, 1)),
        ("pingpong_reverse", (2, 1, 0, 1)),
    ],
)
def test_tags_become_animations(convert, direction, frames):
    animations = convert(export(frameTags=[tag("Walk up", direction)])).data.animations
    assert animations == {"Walk_up": Animation(frames, tuple((6, 15, 1)[at] for at in frames))}


def test_a_long_duration_widens_the_type(convert):
    document = export(frameTags=[tag()])
    document["frames"][0]["duration"] = 5000
    source = render_asset(convert(document), Placement())["hero.c"]
    assert "const uint16_t hero_walk_ticks[3] = {299, 15, 1};" in source


def test_trimmed_frames_return_to_their_place(convert):
    document = export()
    for frame in document["frames"]:
        frame.update(spriteSourceSize=area(5, 2, 8, 8), sourceSize={"w": 14, "h": 10})
    expected = np.zeros((10, 14, 4))
    expected[2:, 5:13] = PIXELS[:, 8:16]
    assert (np.asarray(preview(convert(document)))[:, 14:28] == expected).all()


def test_slices_give_the_pivot_and_the_hitboxes(convert):
    first = {"frame": 0, "bounds": area(1, 2, 6, 5), "pivot": {"x": 3, "y": 6}}
    asset = convert(export(slices=hitbox(first, {"frame": 2, "bounds": area(0, 0, 2, 2)})))
    assert (asset.data.pivot, asset.data.hitbox) == ((4, 8), (1, 2, 6, 5))
    assert asset.data.frame_hitboxes == ((1, 2, 6, 5), (1, 2, 6, 5), (0, 0, 2, 2))


def split_layers():
    document = export(layers=[{"name": "body"}, {"name": "hat"}])
    for frame, layer in zip(document["frames"], ["body", "body", "hat"], strict=True):
        frame["filename"] = f"hero ({layer}) 0.aseprite"
    return document


REFUSED = {
    "hero.json:2:1: this is not valid JSON": '{"frames":\n]',
    "missing required field 'frames'": {"layers": []},
    "the key 'hero' is given twice": '{"frames": {"hero": {}, "hero": {}}}',
    "refers to 'gone.png', and there is no such file": export(image="gone.png"),
    "describes a 32x8 image, and hero.png is 24x8": export(size={"w": 32, "h": 8}),
    "runs from frame 0 to 3; the sheet has 3 frames": export(frameTags=[tag(last=3)]),
    "would both be 'a_b' in C": export(frameTags=[tag("a b"), tag("a-b")]),
    "without Split Layers": split_layers(),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_bad_sheet_is_refused_with_its_cause(convert, cause):
    assert cause in refusal(convert, REFUSED[cause])


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    damaged_json(export(frameTags=[tag()], slices=hitbox({"frame": 0, "bounds": area(1, 2, 3, 4)})))
)
def test_any_damage_gives_a_sprite_or_an_error(convert, document):
    try:
        asset = convert(document)
    except ForgeError:
        return
    assert len(asset.data.frames) == len(document["frames"])


@pytest.mark.parametrize("image", ["hero.png", "hero-Sheet.png"])
def test_the_png_of_a_sheet_is_not_taken_for_one_frame(convert, tmp_path, dmg, image):
    save(tmp_path / image, PIXELS)
    convert(export(image=image))
    message = refusal(make_sprite, "hero", image, dmg)
    assert "hero.json divides this image into 3 frames" in message
    assert "name hero.json instead, or set `frame`" in message
    for keys, count in (
        ({"frame": (8, 8)}, 3),
        ({"frame": (24, 8)}, 1),
        ({"crop": (0, 0, 8, 8)}, 1),
    ):
        assert len(make_sprite("hero", image, dmg, **keys).data.frames) == count


@pytest.mark.parametrize(
    "text",
    [
        "not JSON",
        '{"speed": 3}',
        json.dumps(export(image="other.png")),
        json.dumps(export() | {"frames": export()["frames"][:1]}),
    ],
)
def test_other_json_beside_a_png_is_no_obstacle(tmp_path, dmg, text):
    (tmp_path / "hero.json").write_text(text)
    assert make_sprite("hero", save(tmp_path / "hero.png", PIXELS), dmg).data.width == 24


def test_tags_are_refused_where_a_frame_before_their_end_was_left_out(convert):
    document = export(frameTags=[tag(last=1)])
    document["frames"][2]["filename"] = "hero 11.aseprite"
    assert convert(document).data.animations["walk"].frames == (0, 1)
    document["frames"][1]["filename"] = "hero 10.aseprite"
    assert "frame 9 is missing, so the tag 'walk' may show" in refusal(convert, document)
