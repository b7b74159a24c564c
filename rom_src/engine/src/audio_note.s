; Notes as writes to the sound registers.
;
; An instrument is four bytes: NR10, NRx1, NRx2 and flags. On the wave channel the first is instead
; the distance to its 16-byte shape, in units of 4 bytes.
        .module audio_note

NR10 = 0x10
NR30 = 0x1A
NR32 = 0x1C
NR43 = 0x22
WAVE_RAM = 0x30
DAC_ON = 0x80
RESTART = 0x80
QUIET_ENVELOPE = 0x08           ; Volume 0 with the DAC left on: turning it off would click.
FLAG_METAL = 0x08               ; As in NR43.
FLAG_CUT = 0x40                 ; As in NRx4.
NOISE_NOTES = 60

        .area _DATA
; Where the shape in wave RAM came from: address and ROM bank.
loaded: .ds 3

        .area _CODE

; HL = a Voice's `registers`, C = note, B = RESTART, or 0 to change only the pitch.
.audio_note::
        ld e, c
        ld a, (hl+)
        ld c, a
        ld a, (hl+)
        ld h, (hl)
        ld l, a
        bit 7, b
        jr z, slur
        ld a, c
        cp #NR30
        call z, load_shape
        cp #NR10
        ld a, (hl+)
        jr nz, 1$
        ldh (c), a
1$:     inc c
        ld a, (hl+)
        ldh (c), a
        inc c
        ld a, (hl+)
        ldh (c), a
        inc c
pitch:  ld a, (hl)
        and #FLAG_CUT
        or b
        ld b, a
        ld a, c
        cp #NR43
        jr z, noise
        ld d, #0
        ld hl, #periods
        add hl, de
        add hl, de
        ld a, (hl+)
        ldh (c), a
        ld a, (hl)
        or b
        inc c
        ldh (c), a
        ret

slur:   inc hl
        inc hl
        inc hl
        inc c
        inc c
        inc c
        jr pitch

; Counting down from the highest pitch, 0-7 are NR43's dividers with no shift. From there on
; dividers 4-7 come round again with each further shift, which makes four pitches an octave.
noise:  ld a, #NOISE_NOTES - 1
        sub e
        cp #8
        jr c, 1$
        ld e, a
        sub #4
        and #0x3C
        add a
        add a
        xor e
        and #0xFC
        xor e
        or #4
1$:     xor (hl)
        and #~FLAG_METAL
        xor (hl)
        ldh (c), a
        ld a, b
        inc c
        ldh (c), a
        ret

; Readies the wave channel for the instrument at HL. Keeps BC, E and HL; A is not NR10 afterwards.
load_shape:
        xor a
        ldh (c), a              ; Restarting it while it plays corrupts its shape on DMG.
        push hl
        push de
        ld e, (hl)
        ld d, a
        add hl, de
        add hl, de
        add hl, de
        add hl, de
        ld d, h
        ld e, l
        ld hl, #loaded
        ld a, (hl+)
        cp e
        jr nz, 1$
        ld a, (hl+)
        cp d
        jr nz, 1$
        ldh a, (__current_bank)
        cp (hl)
        jr z, 3$
1$:     ld hl, #loaded
        ld a, e
        ld (hl+), a
        ld a, d
        ld (hl+), a
        ldh a, (__current_bank)
        ld (hl), a
        ld h, d
        ld l, e
        ld c, #WAVE_RAM
2$:     .rept 4
        ld a, (hl+)
        ldh (c), a
        inc c
        .endm
        bit 6, c
        jr z, 2$
        ld c, #NR30
3$:     pop de
        pop hl
        ld a, #DAC_ON
        ldh (c), a
        ret

; HL = a Voice's `registers`.
.audio_silence::
        ld a, (hl)
        ld c, a
        cp #NR30
        jr z, 1$
        inc c
        inc c
        ld a, #QUIET_ENVELOPE
        ldh (c), a
        inc c
        inc c
        ld a, #RESTART
        ldh (c), a
        ret
1$:     xor a
        ldh (NR32), a
        ret

; 2048 - 131072 / Hz in equal temperament, from C2. The wave channel sounds an octave lower.
periods:
        .dw   44,  157,  263,  363,  457,  547,  631,  711,  786,  856,  923,  986
        .dw 1046, 1102, 1155, 1205, 1253, 1297, 1339, 1379, 1417, 1452, 1486, 1517
        .dw 1547, 1575, 1602, 1627, 1650, 1673, 1694, 1714, 1732, 1750, 1767, 1783
        .dw 1798, 1812, 1825, 1837, 1849, 1860, 1871, 1881, 1890, 1899, 1907, 1915
        .dw 1923, 1930, 1936, 1943, 1949, 1954, 1959, 1964, 1969, 1974, 1978, 1982
        .dw 1985, 1989, 1992, 1995, 1998, 2001, 2004, 2006, 2009, 2011, 2013, 2015
        .dw 2017, 2018, 2020, 2022, 2023, 2025, 2026, 2027, 2028, 2029, 2030, 2031
