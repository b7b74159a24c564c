"""All of a game's generated C: its assets, its scenes and its own templates."""

import traceback
from collections.abc import Callable, Mapping
from pathlib import Path

import jinja2

from gbforge.assets.model import Asset
from gbforge.codegen.placement import Layout, Placement
from gbforge.codegen.render import environment, render_asset
from gbforge.errors import ForgeError
from gbforge.files import read_text


class _GameTemplates(jinja2.BaseLoader):
    def __init__(self, paths: Mapping[str, Path]) -> None:
        self.paths = paths

    def get_source(self, environment: jinja2.Environment, template: str) -> tuple[str, str, None]:
        if template not in self.paths:
            raise jinja2.TemplateNotFound(template)
        return read_text(self.paths[template]), str(self.paths[template]), None


def _failure(error: Exception, path: Path, templates: Mapping[str, Path]) -> ForgeError:
    # Jinja puts the template's own file and line into the traceback.
    frames = traceback.extract_tb(error.__traceback__)
    own = [frame for frame in frames if Path(frame.filename) in templates.values()]
    return ForgeError(
        f"the template failed: {getattr(error, 'message', None) or error}",
        path=Path(own[-1].filename) if own else path,
        line=own[-1].lineno if own else None,
        excerpt=own[-1].line if own else None,
        fix="a game's templates see the names assets, places and scenes",
    )


def _render_game_templates(layout: Layout, templates: Mapping[str, Path]) -> dict[str, str]:
    shipped = environment()
    assert shipped.loader is not None
    jinja = shipped.overlay(loader=jinja2.ChoiceLoader([_GameTemplates(templates), shipped.loader]))
    names = {"assets": layout.assets, "places": layout.places, "scenes": layout.scenes}
    rendered = {}
    for name, path in templates.items():
        try:
            rendered[name.removesuffix(".j2")] = jinja.get_template(name).render(names)
        except ForgeError:
            raise
        except Exception as error:
            raise _failure(error, path, templates) from error
    return rendered


def render_game(
    layout: Layout,
    templates: Mapping[str, Path],
    render: Callable[[Asset, Placement], dict[str, str]] = render_asset,
) -> dict[str, str]:
    """The text of each generated file, by its path. `templates` are the game's, by their paths."""
    files = {}
    for asset in layout.assets.values():
        if asset.template:
            for name, text in render(asset, layout.places[asset.name]).items():
                files[f"assets/{name}"] = text
    for scene in layout.scenes.values():
        for kind in "hc":
            files[f"scenes/{scene.name}.{kind}"] = (
                environment()
                .get_template(f"scene.{kind}.j2")
                .render(name=scene.name, scene=scene, places=layout.places)
            )
    own = _render_game_templates(layout, templates)
    for name in own.keys() & files.keys():
        message = f"this template and game.toml both produce {name}"
        raise ForgeError(message, path=templates[f"{name}.j2"], fix="rename the template")
    return files | own
