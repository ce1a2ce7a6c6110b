/* Plays the mods' sounds, which it makes from their notes. With no audio device it does nothing. */
#ifndef TILTH_DEMO_SOUND_H
#define TILTH_DEMO_SOUND_H

#include "session/session.h"

enum { MAX_VOICES = 64 };

typedef enum Wave { SINE, TRIANGLE, SQUARE, NOISE } Wave;

/* One note. Times are in samples. */
typedef struct Voice {
    int age; /* below 0 before it begins */
    int length;
    float pitch, slide, volume;
    float phase, noise;
    Wave wave;
} Voice;

typedef struct Sound {
    SDL_AudioDeviceID device; /* 0 for none */
    bool is_tried;
    Voice voices[MAX_VOICES]; /* under the device's lock */
    Uint32 random;
} Sound;

/* Plays those that the session has queued, unless their tiles are out of view. `volume` is from 0
 * to 1. */
void play_sounds(Sound *sound, Session *session, SDL_Rect tiles_in_view, double volume);

void sound_close(Sound *sound);

#endif
