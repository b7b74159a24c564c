; Metasprites; engine/sprite.h has the contracts and the order of Sprite's fields.
        .module sprite

METASPRITE_END = 0x80
OAM_TOP = 16
OAM_LEFT = 8

        .area _DATA
tile:   .ds 1
props:  .ds 1

        .area _CODE

; DE = sprite, BC = frame
_sprite_draw::
        ld h, d
        ld l, e
        ld a, (hl+)
        ld (tile), a
        ld a, (hl+)
        ld (props), a
        ld a, (hl+)
        add a
        add a
        ld e, a
        ld a, (hl+)
        add a
        add a
        add e
        push af                 ; Where its slots end.
        ld a, (hl+)
        add #OAM_TOP
        ld d, (hl)
        ld h, b
        ld l, c
        ld b, a
        ld a, d
        add #OAM_LEFT
        ld c, a
        ld d, #>_shadow_OAM
        ld a, (hl+)
        cp #METASPRITE_END
        jr z, 2$
1$:     add b
        ld b, a
        ld (de), a
        inc e
        ld a, (hl+)
        add c
        ld c, a
        ld (de), a
        inc e
        ld a, (tile)
        add (hl)
        inc hl
        ld (de), a
        inc e
        ld a, (props)
        add (hl)
        inc hl
        ld (de), a
        inc e
        ld a, (hl+)
        cp #METASPRITE_END
        jr nz, 1$
2$:     pop bc

; Hides the slots from offset E of the shadow OAM up to offset B.
hide_rest:
        ld a, e
        cp b
        ret nc
        ld h, #>_shadow_OAM
1$:     ld l, a
        ld (hl), #0
        add #4
        cp b
        jr c, 1$
        ret

; DE = sprite
_sprite_hide::
        ld hl, #2
        add hl, de
        ld a, (hl+)
        add a
        add a
        ld e, a
        ld a, (hl)
        add a
        add a
        add e
        ld b, a
        jr hide_rest
