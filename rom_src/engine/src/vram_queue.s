; The VRAM update queue; engine/vram.h has the contracts. An entry is one of:
;   high low value                      one byte; high has bit 7 set
;   length high low bytes...            a run
;   length+LINKED high low source(2)    a run read from elsewhere
;   0                                   the end
        .module vram_queue

QUEUE_BYTES = 512               ; VRAM_QUEUE_BYTES
LONGEST_ENTRY = 3 + 32          ; 32 is VRAM_MAX_RUN.
LINKED = 0x40
STAT = 0x41
LY = 0x44
VBLANK_LINE = 144
VBK = 0x4F
LCD_OWNS_VRAM = 0x02

        .area _DATA
_vram_queue::
queue:  .ds QUEUE_BYTES + LONGEST_ENTRY
; The VRAM bank that the entries already written have selected.
bank:   .ds 1

        .area _INITIALIZED
_vram_queue_tail::
tail:   .ds 2
        .area _INITIALIZER
        .dw queue

        .area _CODE

; HL = where the next entry goes. Keeps BC and DE.
        .macro OPEN_ENTRY
        ld hl, #tail
        ld a, (hl+)
        ld h, (hl)
        ld l, a
        sub #<(queue + QUEUE_BYTES)
        ld a, h
        sbc #>(queue + QUEUE_BYTES)
        call nc, make_room
        .endm

; Begins an entry with the byte A and the address DE. Leaves A in C.
        .macro OPEN_RUN
        ld c, a
        OPEN_ENTRY
        ld a, c
        ld (hl+), a
        ld a, d
        ld (hl+), a
        ld a, e
        ld (hl+), a
        .endm

; A = bank
_vram_bank::
        ld de, #0xFF00 + VBK
; DE = at, A = value
_vram_put::
        ld c, a
        OPEN_ENTRY
        ld a, d
        ld (hl+), a
        ld a, e
        ld (hl+), a
        ld a, c
        ld (hl+), a
close_entry:
        ld a, l
        ld (tail), a
        ld a, h
        ld (tail + 1), a
        ret

; DE = at, A = length. Returns BC.
_vram_reserve::
        OPEN_RUN
        ld e, c
        ld d, #0
        ld b, h
        ld c, l
        add hl, de
        jr close_entry

; DE = at, A = length, source on the stack
_vram_link::
        or #LINKED
        OPEN_RUN
        pop de
        pop bc
        push de
        ld a, c
        ld (hl+), a
        ld a, b
        ld (hl+), a
        jr close_entry

make_room:
        push bc
        push de
        call _vram_flush
        pop de
        pop bc
        ld hl, #queue
        ret

_vram_flush::
        ld hl, #tail
        ld a, (hl)
        ld (hl), #<queue
        inc hl
        ld d, (hl)
        ld (hl), #>queue
        ld e, a
        cp #<queue
        jr nz, 1$
        ld a, d
        cp #>queue
        ret z
1$:     xor a
        ld (de), a
        ldh a, (VBK)
        push af
        ld a, (bank)
        ldh (VBK), a
        ld hl, #queue
        ld c, #STAT
singles:
        ld b, #LCD_OWNS_VRAM
        ld a, (hl+)
        ld d, a
        add a
        jr nc, not_single
single: ld a, (hl+)
        ld e, a
1$:     ldh a, (c)
        and b
        jr nz, 1$
        ld a, (hl+)
        ld (de), a
        ld a, (hl+)
        ld d, a
        add a
        jr c, single
not_single:
        jr z, finish
        ld b, d
        add a
        ld a, (hl+)
        ld d, a
        ld a, (hl+)
        ld e, a
        jr c, linked
        call copy_run
        jr singles
linked: res 6, b
        ld a, (hl+)
        inc hl
        push hl
        dec hl
        ld h, (hl)
        ld l, a
        call copy_run
        pop hl
        jr singles
finish: ldh a, (VBK)
        ld (bank), a
        pop af
        ldh (VBK), a
        ret

        .macro COPY_BYTE
        ld a, (hl+)
        ld (de), a
        inc e
        .endm

; Copies B bytes from HL to DE, leaving HL after them. Interrupts are held off between a look at the
; LCD and the writes that rely on it.
copy_run:
        di
        ; From lines 144-151 the longest run ends before VBlank does.
        ldh a, (LY)
        and #0xF8
        cp #VBLANK_LINE
        jr nz, copy_between_lines
        srl b
        jr nc, 1$
        COPY_BYTE
1$:     srl b
        jr nc, 2$
        COPY_BYTE
        COPY_BYTE
2$:     inc b
        dec b
        jr z, 4$
3$:     COPY_BYTE
        COPY_BYTE
        COPY_BYTE
        COPY_BYTE
        dec b
        jr nz, 3$
4$:     reti

; The 20 cycles of mode 2 follow any moment at which STAT reads as free: enough for two bytes.
copy_between_lines:
        ei
        nop
        di
        ldh a, (c)
        and #LCD_OWNS_VRAM
        jr nz, copy_between_lines
        COPY_BYTE
        dec b
        jr z, 1$
        COPY_BYTE
        dec b
        jr nz, copy_between_lines
1$:     reti
