"""One ROM that makes any of GBDK's calls on request, and the means to drive it."""

from pathlib import Path

from tests.support import build_game

BUFFER = 0xD000
"""Free RAM, below the stack."""
SECOND_BUFFER = 0xD800
LCDC = 0xFF40

# A call's arguments: n is a number and p a pointer. A leading = keeps the result.
SIGNATURES = {
    "nnp": """set_bkg_data set_win_data set_sprite_data get_bkg_data get_sprite_data
        set_bkg_1bpp_data set_sprite_1bpp_data set_bkg_palette set_sprite_palette""",
    "nnpn": "set_tile_data",
    "nnnnp": "set_bkg_tiles set_win_tiles get_bkg_tiles get_win_tiles set_bkg_attributes",
    "nnnnpn": "set_bkg_submap set_win_submap set_bkg_based_tiles",
    "nnnnpnn": "set_bkg_based_submap",
    "nnnnpp": "set_tiles get_tiles",
    "nnnnn": "fill_bkg_rect fill_win_rect",
    "=nnn": "set_bkg_tile_xy set_win_tile_xy",
    "=nn": "get_bkg_tile_xy get_win_tile_xy get_bkg_xy_addr get_win_xy_addr",
    "ppn": "set_data get_data",
    "pnn": "vmemset",
    "=pnn": "memset",
    "=pnnnn": "move_metasprite move_metasprite_vflip",
    "=pnnnnn": """move_metasprite_ex move_metasprite_flipx move_metasprite_flipy
        move_metasprite_flipxy""",
    "pn": "hide_metasprite set_vram_byte",
    "nnn": "move_sprite scroll_sprite set_bkg_palette_entry set_sprite_palette_entry",
    "nn": "hide_sprites_range set_1bpp_colors gotoxy set_sprite_tile set_sprite_prop font_color",
    "n": "init_bkg init_win delay initrand initarand set_interrupts setchar font_set mode",
    "": """display_off refresh_OAM cpu_fast cpu_slow set_default_palette font_init cls waitpadup
        reset receive_byte""",
    "=": "joypad rand randw arand posx posy clock sgb_check",
    "=n": "waitpad malloc",
    "=p": "font_load reverse strlen rle_init get_vram_byte time",
    "p": "puts joypad_ex add_VBL remove_VBL add_LCD remove_LCD add_TIM remove_TIM",
    "=pp": "gb_decompress strcmp",
    "np": "gb_decompress_bkg_data gb_decompress_sprite_data uint2bcd",
    "=np": "joypad_init",
    "pp": "bcd_add bcd_sub",
    "=pnp": "bcd2text",
    "=pn": "rle_decompress",
    "=npn": "itoa uitoa",
    "pnnn": "printf",
    "ppnnn": "sprintf",
    "npn": "hiramcpy",
}
STATEMENTS = {
    "sprintf_bytes": "sprintf((char *)a[0], (char *)a[1], (char)a[2], (char)a[3], a[4])",
    "ltoa": "ltoa(*(long *)a, (char *)a[2], 10)",
    "far_sum": "*(uint32_t *)a = far_sum(a[0], a[1]); result = CURRENT_BANK",
    "far_call": """FAR_PTR pointer = to_far_ptr(far_sum, BANK(far_sum));
        *(uint32_t *)a = FAR_CALL(pointer, far_sum_t, a[0], a[1]);
        result = CURRENT_BANK""",
    "read_greeting": """SWITCH_ROM(BANK(greeting)); result = INCBIN_SIZE(greeting);
        memcpy((void *)a[0], greeting, result); SWITCH_ROM(1)""",
    "save": "ENABLE_RAM; SWITCH_RAM(a[0]); _SRAM[5] = a[1]; DISABLE_RAM",
    "load": "ENABLE_RAM; SWITCH_RAM(a[0]); result = _SRAM[5]; DISABLE_RAM",
    "add_nowait": "add_VBL(nowait_int_handler)",
    "add_lcd_nowait": "add_LCD(nowait_int_handler)",
    "add_wait": "add_VBL(wait_int_handler)",
    "message": 'EMU_MESSAGE("one, two; three"); result = 7',
    "font_address": """static uint8_t *const fonts[] =
        {font_ibm, font_spect, font_italic, font_min};
        result = (uint16_t)fonts[a[0]]""",
}


def _call(name, signature):
    kinds = signature.lstrip("=")
    arguments = ", ".join(f"{'(void *)' * (kind == 'p')}a[{i}]" for i, kind in enumerate(kinds))
    return f"{'result = (uint16_t)' * signature.startswith('=')}{name}({arguments})"


JOBS = STATEMENTS | {
    name: _call(name, signature)
    for signature, names in SIGNATURES.items()
    for name in names.split()
}


def build_probe(folder, backend):
    jobs = "".join(f"static void job_{name}(void) {{ {code}; }}\n" for name, code in JOBS.items())
    cases = "".join(f"case {n}: job_{name}(); break;\n" for n, name in enumerate(JOBS, 1))
    dispatch = f"void run_job(uint8_t number) {{ switch (number) {{\n{cases}}} }}\n"
    files = {f"src/{p.name}": p.read_text() for p in Path(__file__).with_name("probe").iterdir()}
    files["src/jobs.c"] = f'#include "probe.h"\n{jobs}{dispatch}'
    files["src/greeting.bin"] = b"hello\0\xff"
    return build_game(folder, files, '[cartridge]\ncolor = "both"\nsave_ram = 32\n', backend)


class Probe:
    """`probe.set_bkg_data(0, 1, BUFFER)` makes that call and returns its result."""

    def __init__(self, gb):
        self.gb = gb
        gb.run_to("main")

    def post(self, name, *arguments):
        for index, value in enumerate(arguments):
            self.gb.vars.a[index] = value & 0xFFFF
        self.gb.vars.job = list(JOBS).index(name) + 1

    def finish(self):
        self.gb.run_until(lambda: self.gb.vars.job == 0, max_frames=200)
        return self.gb.vars.result

    def __getattr__(self, name):
        if name not in JOBS:
            raise AttributeError(name)

        def call(*arguments):
            self.post(name, *arguments)
            return self.finish()

        return call

    def read(self, address, size):
        return self.gb.memory.read(address, size)

    def write(self, address, data):
        self.gb.memory.write(address, bytes(data))
        return address

    def address(self, name):
        return self.gb.debug.labels[f"_{name}"]

    def text(self, address):
        return self.read(address, 64).split(b"\0")[0].decode()
