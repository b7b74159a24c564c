// Deeper's fades. They pass two shades, which is all that a DMG has between a picture and black,
// and spend no time waiting at either end.
#ifndef SCREENS_DUSK_H
#define SCREENS_DUSK_H

#define DUSK_DARKEST 2
#define DUSK_SHADE_FRAMES 5

// Shows the next darker shade, once this one has had its time. A fade need not be idle: work done
// between two calls goes on while the shade shows.
void dusk_darken(void);

// Fades out, or finishes doing so. It returns as a black frame begins.
void dusk_finish(void);

// Fades in from black. The next frame after it returns is fully lit.
void dusk_lift(void);

// The same without waiting: call it in each frame.
void dusk_lift_a_little(void);

#endif
