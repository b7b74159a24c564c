; Plays the byte code that gbforge.assets.audio.encode writes.
;
; A song starts with four offsets (16 bits; 0 for none) to its channels' code. An effect starts with
; its channel, its priority and one offset. Instruments follow, as audio_note.s reads them.
;
; Throughout, DE is a Voice (audio_driver.h) and BC the next byte of its code.
        .module audio_voice

NOTES = 84
OP_SLUR = NOTES                 ; + note, without restarting it. The codes below are plain notes.
OP_REST = 2 * NOTES
OP_HOLD = OP_REST + 1           ; The codes up to here last for the current length.
OP_CALL = OP_REST + 2           ; semitones, times, offset
OP_RETURN = OP_REST + 3
OP_JUMP = OP_REST + 4           ; offset; every offset counts from the byte after it
OP_END = OP_REST + 5
OP_LONG_LENGTH = OP_REST + 6    ; frames
OP_INSTRUMENT = OP_REST + 7     ; + number
OP_LENGTH = OP_INSTRUMENT + 35  ; + frames - 1

; Offsets in a Voice.
NEXT = 2
LENGTH = 4
NOTE = 5
SEMITONES = 6
REGISTERS = 8
INSTRUMENT = 9
INSTRUMENTS = 11
TIMES = 13
VOICE_BYTES = 16
CHANNEL_BYTES = 2 * VOICE_BYTES + 2

SILENT = 0xFF
RESTART = 0x80
INSTRUMENT_FLAGS = 3
SUSTAINED_BIT = 0

        .area _CODE

        .macro FIELD offset
        ld hl, #offset
        add hl, de
        .endm

        .macro TICK offset, ?idle
        ld hl, #_audio_channels + offset
        ld a, (hl)
        or a
        jr z, idle
        dec (hl)
        call z, advance
idle:
        .endm

; Effects go first, so that a note that is due as an effect ends is heard.
_audio_tick::
        TICK VOICE_BYTES
        TICK VOICE_BYTES+CHANNEL_BYTES
        TICK VOICE_BYTES+2*CHANNEL_BYTES
        TICK VOICE_BYTES+3*CHANNEL_BYTES
        ld a, (_audio_paused)
        or a
        ret nz
        TICK 0
        TICK CHANNEL_BYTES
        TICK 2*CHANNEL_BYTES
        TICK 3*CHANNEL_BYTES
        ret

; Calls the code after the call of this with bank A mapped, keeping DE and HL.
in_bank:
        push de
        push hl
        call _bank_swap
        pop hl
        pop de
        pop bc
        push af
        call 1$
        pop af
        jp _bank_swap
1$:     push bc
        ret

; Runs the voice at HL up to and including its next event.
advance:
        ld d, h
        ld e, l
        inc hl
        ld a, (hl+)
        or a
        call nz, in_bank
        ld a, (hl+)
        ld c, a
        ld b, (hl)
fetch:  ld a, (bc)
        inc bc
        cp #OP_CALL
        jr nc, control
        FIELD NEXT
        ld (hl), c
        inc hl
        ld (hl), b
        inc hl
        ld c, a
        ld a, (hl+)
        ld (de), a              ; wait = length
        ld a, c
        cp #OP_REST
        jr nc, rest_or_hold
        ld b, #RESTART
        cp #OP_SLUR
        jr c, 1$
        sub #OP_SLUR
        bit 7, (hl)             ; A slur after silence has to start the note.
        jr nz, 1$
        ld b, #0
1$:     inc hl
        add (hl)                ; semitones
        ld c, a
        inc hl
        ld a, (_song_transpose)
        and (hl)
        add c
        cp #NOTES
        jr c, 2$
        ld a, (_song_transpose)
        add a
        ccf
        sbc a
        and #NOTES - 1
2$:     dec hl
        dec hl
        ld (hl), a
        ld c, a
        FIELD VOICE_BYTES
        ld a, (hl)
        or a
        ret nz
sound:  FIELD REGISTERS
        jp .audio_note

rest_or_hold:
        ret nz
rest:   FIELD NOTE
        ld (hl), #SILENT
        FIELD VOICE_BYTES
        ld a, (hl)
        or a
        ret nz
silence:
        FIELD REGISTERS
        jp .audio_silence

control:
        cp #OP_INSTRUMENT
        jr c, flow
        sub #OP_LENGTH - 1
        jr c, instrument
        jr nz, length
instrument:
        add #OP_LENGTH - 1 - OP_INSTRUMENT
        add a
        add a
        FIELD INSTRUMENTS
        add (hl)
        dec hl
        dec hl
        ld (hl+), a
        inc hl
        inc hl
        ld a, (hl-)
        adc #0
        dec hl
        ld (hl), a
        jr fetch
long_length:
        ld a, (bc)
        inc bc
length: FIELD LENGTH
        ld (hl), a
        jp fetch

flow:   sub #OP_RETURN
        jr c, call_pattern
        jr z, return
        sub #OP_END - OP_RETURN
        jr c, jump
        jr nz, long_length
        ; The end. Of the two voices only an effect's leaves something to restore.
        ld hl, #_audio_channels + VOICE_BYTES
        ld a, e
        sub l
1$:     jr z, effect_ended
        sub #CHANNEL_BYTES
        jr nc, 1$
        jp rest

call_pattern:
        FIELD SEMITONES
        ld a, (bc)
        inc bc
        ld (hl), a
        FIELD TIMES
        ld a, (bc)
        inc bc
        ld (hl+), a
        ld a, c
        ld (hl+), a
        ld (hl), b
jump:   ld a, (bc)
        ld l, a
        inc bc
        ld a, (bc)
        ld h, a
        inc bc
        add hl, bc
        ld b, h
        ld c, l
        jp fetch

return: FIELD TIMES
        dec (hl)
        inc hl
        ld a, (hl+)
        ld c, a
        ld b, (hl)
        jr nz, jump
        FIELD SEMITONES
        ld (hl), #0
        inc bc
        inc bc
        jp fetch

effect_ended:
        FIELD -VOICE_BYTES
        ld d, h
        ld e, l

; DE = channel, which begins with the song's voice.
_audio_settle::
        FIELD VOICE_BYTES
        ld a, (hl)
        or a
        ret nz
        ld a, (_audio_paused)
        or a
        jp nz, silence
        ld h, d
        ld l, e
        ld a, (hl+)
        or a
        jp z, silence
        ld a, (hl)
        or a
        call nz, in_bank
        FIELD NOTE
        ld c, (hl)
        bit 7, c
        jp nz, silence
        FIELD INSTRUMENT
        ld a, (hl+)
        ld h, (hl)
        ld l, a
        .rept INSTRUMENT_FLAGS
        inc hl
        .endm
        bit SUSTAINED_BIT, (hl)
        jp z, silence
        ld b, #RESTART
        jp sound
