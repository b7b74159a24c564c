"""Pitches, as written and as found in the emulator's audio."""

import numpy as np

SAMPLE_RATE = 48_000
SEMITONES = {"C": -9, "D": -7, "E": -5, "F": -4, "G": -2, "A": 0, "B": 2}


def hertz(note):
    semitones = SEMITONES[note[0]] + ("#" in note) + 12 * (int(note[-1]) - 4)
    return 440 * 2 ** (semitones / 12)


def loudest(samples, above=100):
    wave = samples[:, 0] - samples[:, 0].mean()
    spectrum = np.abs(np.fft.rfft(wave * np.hanning(len(wave)), SAMPLE_RATE))
    return above + int(spectrum[above:].argmax())
