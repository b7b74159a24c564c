"""What a game uses of ROM, RAM, stack, VRAM and OAM, against what there is."""
