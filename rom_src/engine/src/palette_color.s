; Fades Color palettes and uploads the ones that have changed.
        .module palette_color

PALETTES = 16
PALETTE_BYTES = 8
ALL_BYTES = PALETTES * PALETTE_BYTES
FADE_BLACK = 4
HALF_MASK = 0x3DEF              ; These drop the bits that shifting moves into the next channel.
QUARTER_MASK = 0x1CE7
STAT = 0x41
LY = 0x44
VBLANK_LINE = 144
BCPS = 0x68
OCPS = 0x6A
AUTO_INCREMENT = 0x80
LCD_OWNS_PALETTES = 0x02

        .area _DATA
_palette_colors::
        .ds ALL_BYTES
faded:  .ds ALL_BYTES
; For each palette, whether `faded` is newer than the hardware.
stale:  .ds PALETTES

        .area _CODE

        .macro MASK bits
        ld a, c
        and #<bits
        ld c, a
        ld a, b
        and #>bits
        ld b, a
        .endm

; A = palette
_palette_fade_colors::
        ld e, a
        ld d, #0
        ld hl, #stale
        add hl, de
        ld (hl), #1
        add a
        add a
        add a
        ld e, a
        ld hl, #faded
        add hl, de
        push hl
        ld hl, #_palette_colors
        add hl, de
        pop de
        call two_colors
two_colors:
        call one_color
; Stores at DE the colour at HL, less a quarter of it for each level of the fade. Advances both.
one_color:
        ld a, (hl+)
        ld c, a
        ld a, (hl+)
        ld b, a
        ld a, (_fade_level)
        or a
        jr z, store
        srl b
        rr c
        sub #2
        jr z, half
        cp #FADE_BLACK - 2
        jr z, black
        srl b
        rr c
        dec a
        jr z, quarter
        MASK QUARTER_MASK
        dec hl
        dec hl
        ld a, (hl+)
        sub c
        ld c, a
        ld a, (hl+)
        sbc b
        ld b, a
store:  ld a, c
        ld (de), a
        inc de
        ld a, b
        ld (de), a
        inc de
        ret
black:  ld bc, #0
        jr store
quarter:
        MASK QUARTER_MASK
        jr store
half:   MASK HALF_MASK
        jr store

_palette_upload_colors::
        ld de, #stale
        ld hl, #faded
        ld c, #BCPS
        call upload_eight
        ld c, #OCPS
; Uploads the stale ones of eight palettes through index register C. Advances DE and HL past them.
upload_eight:
        ld b, #AUTO_INCREMENT
1$:     ld a, (de)
        or a
        jr nz, 2$
        ld a, l
        add #PALETTE_BYTES
        ld l, a
        jr nc, 4$
        inc h
        jr 4$
2$:     xor a
        ld (de), a
        ld a, b
        ldh (c), a
        inc c
        di
        ldh a, (LY)             ; From lines 144-151 a whole palette fits before VBlank ends.
        and #0xF8
        cp #VBLANK_LINE
        jr nz, 5$
        .rept PALETTE_BYTES
        ld a, (hl+)
        ldh (c), a
        .endm
3$:     ei
        dec c
4$:     inc de
        ld a, b
        add #PALETTE_BYTES
        ld b, a
        bit 6, a
        jr z, 1$
        ret

; Outside VBlank, a byte at a time when the LCD allows.
5$:     ei
        push bc
        ld b, #PALETTE_BYTES
6$:     ldh a, (STAT)
        and #LCD_OWNS_PALETTES
        jr nz, 6$
        ld a, (hl+)
        ldh (c), a
        dec b
        jr nz, 6$
        pop bc
        jr 3$
