// Two rows of text below the view, in the window: the acorns gathered, and what a sign says.
#ifndef BAR_H
#define BAR_H

// Call it once, after the scene is loaded.
void bar_init(void);

// Rewrites what has changed.
void bar_update(void);

// Shows a line until the next sign.
void bar_say(const char *text);

#endif
