; Routines whose cost follows from the instruction timings, given here in M-cycles.
        .module timed
        .area _HOME

_takes_9::
        nop                     ; 1
        inc hl                  ; 2
        dec hl                  ; 2
        ret                     ; 4

_takes_36::
        call _takes_9           ; 6 + 9
        ld a, #0                ; 2
        call _takes_9           ; 6 + 9
        ret                     ; 4

; 7 * DE + 3 in all: the last jump is not taken.
_burn::
        dec de                  ; 2
        ld a, d                 ; 1
        or e                    ; 1
        jr nz, _burn            ; 3
        ret                     ; 4
