; Start-up, the VBlank vector and the order of the linker's areas.
        .module crt0
        .include "runtime.inc"

COLOR_FLAG = 0x0143                     ; in the cartridge header, which the build writes

        .area   _HEADER (ABS)

; GBDK has these three restarts, and assembly written for it uses them.
        .org    0x20
.call_hl::
        jp      (hl)

        .org    0x28
.MemsetSmall::                          ; C bytes of A to HL
        ld      (hl+), a
        dec     c
        jr      nz, .MemsetSmall
        ret

        .org    0x30
.MemcpySmall::                          ; C bytes from DE to HL
        ld      a, (de)
        inc     de
        ld      (hl+), a
        dec     c
        jr      nz, .MemcpySmall
        ret

        .org    0x40
        DISPATCH .vbl_handlers

        .org    0x100
        nop
        jp      .start

        .org    0x150
_reset::
        ld      a, (__is_GBA)
        ld      b, a
        ld      a, (__cpu)

; The boot ROM leaves the model in A. On Color, bit 0 of B means a Game Boy Advance.
.start::
        di
        ld      sp, #.STACK
        ld      d, a
        ld      e, b
        call    _display_off
        call    .clear_variables
        ld      a, d
        ld      (__cpu), a
        cp      #.CGB_TYPE
        jr      nz, 1$
        ld      a, e
        and     #1
        ld      (__is_GBA), a
        ld      a, (COLOR_FLAG)
        add     a
        call    c, _set_default_palette
1$:     ld      hl, #.refresh_OAM
        ld      de, #oam_dma
        ld      c, #oam_dma_end - oam_dma
        call    .MemcpySmall
        ld      hl, #initial_registers
        ld      b, #(initial_registers_end - initial_registers) / 2
2$:     ld      a, (hl+)
        ld      c, a
        ld      a, (hl+)
        ldh     (c), a
        dec     b
        jr      nz, 2$
        ld      a, #>_shadow_OAM
        ld      (___render_shadow_OAM), a
        ldh     (__shadow_OAM_base), a
        call    .refresh_OAM
        ld      de, #__standard_VBL_handler
        call    _add_VBL
        ld      a, #1
        ldh     (__current_bank), a
        ld      (rROMB0), a             ; reset() may come with any bank selected
        call    .initialize_variables
        ld      a, #LCDCF_ON | LCDCF_WIN9C00
        ldh     (.LCDC), a
        xor     a
        ldh     (__vbl_done), a
        ldh     (.IF), a
        ei
        call    _main
_exit::
        halt
        nop
        jr      _exit

; Preserves DE.
.clear_variables::
        xor     a
        ld      hl, #_shadow_OAM
        ld      c, #OAM_BYTES
        call    .MemsetSmall
        ld      hl, #s__DATA
        ld      bc, #l__DATA
        inc     b
        inc     c
        jr      2$
1$:     ld      (hl+), a
2$:     dec     c
        jr      nz, 1$
        dec     b
        jr      nz, 1$
        ret

        .area   _CODE
        .area   _HOME

initial_registers:
        .db     .NR52, 0                ; sound off
        .db     .STAT, 0
        .db     .SCY, 0
        .db     .SCX, 0
        .db     .WY, 0
        .db     .WX, 7
        .db     .BGP, 0xE4
        .db     .OBP0, 0xE4
        .db     .OBP1, 0x1B
        .db     .IE, .VBL_IFLAG
initial_registers_end:

; Runs at .refresh_OAM, since the processor can reach only HRAM during the 160 cycles of the copy.
oam_dma:
        ldh     a, (__shadow_OAM_base)
        or      a
        ret     z
        ldh     (.DMA), a
        ld      a, #40
1$:     dec     a
        jr      nz, 1$
        ret
oam_dma_end:

__standard_VBL_handler::
        call    .refresh_OAM
        ld      a, #1
        ldh     (__vbl_done), a
        ld      hl, #_sys_time
        inc     (hl)
        ret     nz
        inc     hl
        inc     (hl)
        ret

_add_VBL::
        ld      hl, #.vbl_handlers
        jp      .add_handler

        .area   _BASE
        .area   _CODE_0
        .area   _LIT
        .area   _INITIALIZER

; The compiler appends each module's initialisation code, and _GSFINAL returns.
        .area   _GSINIT
.initialize_variables::
        ld      hl, #s__INITIALIZER
        ld      de, #s__INITIALIZED
        ld      bc, #l__INITIALIZER
        jr      2$
1$:     ld      a, (hl+)
        ld      (de), a
        inc     de
        dec     bc
2$:     ld      a, b
        or      c
        jr      nz, 1$

        .area   _GSFINAL
        ret

        .area   _DATA
__cpu::                 .ds 1
__is_GBA::              .ds 1
_sys_time::             .ds 2
___render_shadow_OAM::  .ds 1
.vbl_handlers::         .ds HANDLER_LIST_BYTES

        .area   _BSS
        .area   _INITIALIZED
        .area   _HEAP
        .area   _HEAP_END

; .refresh_OAM takes the 12 bytes from 0xFF80. From 0xFF90 the layout is GBDK's.
        .area   _HRAM (ABS)
        .org    0xFF8D
__metasprite_tile::     .ds 1
__metasprite_prop::     .ds 1
__metasprite_first::    .ds 1
__current_bank::        .ds 1
__vbl_done::            .ds 1
__shadow_OAM_base::     .ds 1
