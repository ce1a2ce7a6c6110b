/* The system's font files, each opened when a character first needs it. Mods cannot supply fonts,
 * since stb_truetype is not safe on untrusted input. */
#ifndef TILTH_DEMO_TYPEFACES_H
#define TILTH_DEMO_TYPEFACES_H

#include <stb_truetype.h>

/* Opens the primary font: $TILTH_FONT, or else the system's default. Returns an error message, or
 * NULL. */
const char *typefaces_open(void);
void typefaces_close(void);

/* The first font that has the character, or the primary one if none does. */
const stbtt_fontinfo *typeface_for(int codepoint);

#endif
