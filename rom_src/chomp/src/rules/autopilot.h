// Plays the demo.
#ifndef AUTOPILOT_H
#define AUTOPILOT_H

// Sets `player_wanted`: away from a ghost that is near, after a frightened one, or else for dots.
void autopilot_steer(void);

#endif
