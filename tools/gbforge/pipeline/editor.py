"""compile_commands.json, from which editors learn where a game's headers are."""

import json

from gbforge.toolchain.record import BuildRecord

# Editors parse with Clang or the like, which lack SDCC's keywords.
_PLAIN_WORDS = ("__banked", "__nonbanked", "__critical", "__naked", "__interrupt", "__reentrant")
_CALLED_WORDS = ("__at", "__sdcccall", "__preserves_regs")
_FLAGS = (
    *("--target=msp430", "-nostdinc", "-ffreestanding", "-fsigned-char"),  # Its int is 16 bits too.
    *("-Wno-unknown-pragmas", "-Wno-main-return-type", "-Wno-void-pointer-to-int-cast"),
    *("-D__SDCC", "-D__SDCC_sm83", "-D__PORT_sm83", "-D__TARGET_gb", "-D__sfr=unsigned char"),
    *(f"-D{word}=" for word in _PLAIN_WORDS),
    *(f"-D{word}(...)=" for word in _CALLED_WORDS),
)


def compile_commands(record: BuildRecord, folder: str) -> str:
    flags = [
        *_FLAGS,
        *(f"-I{include}" for include in record.include_folders),
        *(f"-D{name}={value}" for name, value in record.defines.items()),
    ]
    commands = [
        {"directory": folder, "file": module.source, "arguments": ["clang", *flags, module.source]}
        for module in record.modules
        if module.origin == "game" and module.source and module.source.endswith(".c")
    ]
    return json.dumps(commands, indent=1) + "\n"
