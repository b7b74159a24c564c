"""The JSON Schema of game.toml, for editors. `python -m gbforge.project.schema` prints it."""

import json

import msgspec

from gbforge.project.manifest import Manifest


def schema_text() -> str:
    schema = msgspec.json.schema(Manifest, schema_hook=lambda _: {"type": "string"})
    text = json.dumps(
        {"$schema": "https://json-schema.org/draft/2020-12/schema"} | schema, indent=1
    )
    # Schemas use JavaScript's regular expressions, in which $ is Python's \Z.
    return text.replace("\\\\Z", "$") + "\n"


if __name__ == "__main__":
    print(schema_text(), end="")
