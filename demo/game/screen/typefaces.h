/* The system's fonts. Mods supply none, since stb_truetype trusts its input. They are opened when a
 * letter first needs them, and stay open. */
#ifndef TILTH_DEMO_TYPEFACES_H
#define TILTH_DEMO_TYPEFACES_H

#include <stb_truetype.h>

/* Opens the one that $TILTH_FONT names, or else the usual one. Gives what went wrong, or NULL. */
const char *typefaces_open(void);
void typefaces_close(void);

/* The first that has the letter, or the usual one if none has. */
const stbtt_fontinfo *typeface_for(int codepoint);

#endif
