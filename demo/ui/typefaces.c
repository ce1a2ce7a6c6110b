#include "ui/typefaces.h"

#include <SDL.h>
#include <stdbool.h>

enum { MAX_OPEN = 32 };

static stbtt_fontinfo faces[MAX_OPEN];
static int face_count;

/* Opens a font, and keeps it if it has the character. Codepoint 0 accepts any font. */
static bool try_file(const char *path, int index, int codepoint) {
    enum { MIN_FILE_SIZE = 1024 };
    size_t size = 0;
    unsigned char *file = face_count < MAX_OPEN ? SDL_LoadFile(path, &size) : NULL;
    int offset = size > MIN_FILE_SIZE ? stbtt_GetFontOffsetForIndex(file, index) : -1;
    bool has = offset >= 0 && stbtt_InitFont(&faces[face_count], file, offset) &&
               (!codepoint || stbtt_FindGlyphIndex(&faces[face_count], codepoint));
    face_count += has;
    if (!has)
        SDL_free(file);
    return has;
}

#ifdef TILTH_HAS_FONTCONFIG

#include <fontconfig/fontconfig.h>

static FcFontSet *installed; /* the best match first */

static bool search(int codepoint) {
    FcPattern *wanted = installed ? NULL : FcNameParse((const FcChar8 *)"DejaVu Sans,sans-serif");
    if (wanted) {
        FcResult result;
        FcConfigSubstitute(NULL, wanted, FcMatchPattern);
        FcDefaultSubstitute(wanted);
        installed = FcFontSort(NULL, wanted, FcFalse, NULL, &result);
        FcPatternDestroy(wanted);
    }
    for (int i = 0; installed && i < installed->nfont; i++) {
        const FcPattern *font = installed->fonts[i];
        FcCharSet *characters;
        FcChar8 *path;
        int index = 0;
        FcPatternGetInteger(font, FC_INDEX, 0, &index);
        if (FcPatternGetCharSet(font, FC_CHARSET, 0, &characters) == FcResultMatch &&
            FcCharSetHasChar(characters, (FcChar32)codepoint) &&
            FcPatternGetString(font, FC_FILE, 0, &path) == FcResultMatch &&
            try_file((const char *)path, index & 0xFFFF, codepoint))
            return true;
    }
    return false;
}

static void end_search(void) {
    if (!installed)
        return;
    FcFontSetDestroy(installed);
    installed = NULL;
    FcFini();
}

#else

#include "archives.h"

static bool search_folder(const char *folder, int codepoint, int depth) {
    json_t *names = depth < 4 ? list_folder(folder) : NULL;
    bool found = false;
    for (size_t i = 0; !found && i < json_array_size(names); i++) {
        char path[1024];
        SDL_snprintf(path, sizeof path, "%s/%s", folder,
                     json_string_value(json_array_get(names, i)));
        found = search_folder(path, codepoint, depth + 1) || try_file(path, 0, codepoint);
    }
    json_decref(names);
    return found;
}

/* Without fontconfig: tries the system's interface font, then its whole font folder. */
static bool search(int codepoint) {
#if defined(_WIN32)
    const char *root = SDL_getenv("WINDIR"), *subfolder = "/Fonts", *primary = "segoeui.ttf";
#elif defined(__APPLE__)
    const char *root = "/System/Library", *subfolder = "/Fonts", *primary = "Helvetica.ttc";
#else
    const char *root = "/usr/share", *subfolder = "/fonts",
               *primary = "truetype/dejavu/DejaVuSans.ttf";
#endif
    static Uint8 missing[0x110000 / 8]; /* remembered, since a failed search reads every font */
    char folder[512], path[1024];
    SDL_snprintf(folder, sizeof folder, "%s%s", root ? root : "", subfolder);
    SDL_snprintf(path, sizeof path, "%s/%s", folder, primary);
    if (codepoint >= 0x110000 || missing[codepoint / 8] >> codepoint % 8 & 1)
        return false;
    if (try_file(path, 0, codepoint) || search_folder(folder, codepoint, 0))
        return true;
    missing[codepoint / 8] |= (Uint8)(1 << codepoint % 8);
    return false;
}

static void end_search(void) {
}

#endif

const char *typefaces_open(void) {
    static char problem[1200];
    const char *chosen = SDL_getenv("TILTH_FONT");
    if (face_count > 0 || (chosen && *chosen ? try_file(chosen, 0, 0) : search('A')))
        return NULL;
    if (!chosen || !*chosen)
        return "no font was found; install one, or set TILTH_FONT to a TrueType file";
    SDL_snprintf(problem, sizeof problem,
                 "TILTH_FONT is %s, which cannot be read as a TrueType or OpenType font", chosen);
    return problem;
}

void typefaces_close(void) {
    while (face_count > 0)
        SDL_free(faces[--face_count].data);
    end_search();
}

const stbtt_fontinfo *typeface_for(int codepoint) {
    for (int i = 0; i < face_count; i++)
        if (stbtt_FindGlyphIndex(&faces[i], codepoint))
            return &faces[i];
    return &faces[search(codepoint) ? face_count - 1 : 0];
}
