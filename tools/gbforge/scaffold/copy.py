"""Creates a self-contained game folder from one that ships with gbforge."""

import re
import unicodedata
from pathlib import Path

from gbforge.errors import ForgeError, suggest
from gbforge.inputs import Inputs
from gbforge.project.folder import MANIFEST_NAME
from gbforge.project.schema import schema_text
from gbforge.resources import game_assets, rom_source
from gbforge.toolchain.header import TITLE_LENGTH

SCHEMA_NAME = ".game.schema.json"
GITIGNORE = b"/build/\n__pycache__/\n.pytest_cache/\n"


def shipped_games() -> list[str]:
    return sorted(path.parent.name for path in rom_source().glob(f"*/{MANIFEST_NAME}"))


def _files_below(folder: Path, prefix: str) -> dict[Path, bytes]:
    files = Inputs().walk(folder, lambda below: below == folder / "build")
    return {prefix / path.relative_to(folder): path.read_bytes() for path in files}


def _own_manifest(text: str, original: str, folder_name: str) -> str:
    name = re.sub(r"[^\w.+-]+", "-", unicodedata.normalize("NFC", folder_name)).strip("-.+")[:64]
    name = name or "game"
    letters = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode()
    title = re.sub(r"[-_]+", " ", letters).upper()[:TITLE_LENGTH].strip() or "GAME"
    text = f"#:schema ./{SCHEMA_NAME}\n" + text.replace(f"../../assets/{original}/", "assets/")
    text = re.sub(r'(?m)^name = ".*"', f'name = "{name}"', text, count=1)
    return re.sub(r'(?m)^title = ".*"', f'title = "{title}"', text, count=1)


def create_game(folder: Path, original: str) -> list[Path]:
    """Returns the new files. Nothing is written if any of them exists already."""
    if original not in shipped_games():
        raise ForgeError(
            f"no game '{original}' ships with gbforge", fix=suggest(original, shipped_games())
        )
    files = _files_below(rom_source(original), "") | _files_below(game_assets(original), "assets")
    manifest = files[Path(MANIFEST_NAME)].decode()
    files[Path(MANIFEST_NAME)] = _own_manifest(manifest, original, folder.resolve().name).encode()
    files[Path(SCHEMA_NAME)] = schema_text().encode()
    if not any(path.parts[0] == "tests" for path in files):
        files[Path("tests/test_game.py")] = Path(__file__).with_name("first_test.txt").read_bytes()
    if not (folder / ".gitignore").exists():
        files[Path(".gitignore")] = GITIGNORE

    def in_the_way(path: Path) -> bool:
        return path.is_symlink() or path.exists() or any(up.is_file() for up in path.parents)

    if taken := [str(name) for name in files if in_the_way(folder / name)]:
        more = f" and {len(taken) - 3} more" if len(taken) > 3 else ""
        raise ForgeError(
            f"{', '.join(taken[:3])}{more} would replace what is there, so nothing was written",
            path=folder,
            fix="choose a new or empty folder",
        )
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        with (folder / name).open("xb") as file:
            file.write(content)
    return list(files)
