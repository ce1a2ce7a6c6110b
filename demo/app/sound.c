#include "app/sound.h"

enum { RATE = 44100, BUFFER = 1024, ATTACK = RATE / 250 };

/* A note at full volume leaves room for others. */
static const float headroom = 0.3F;

static float next_sample(Sound *sound, Voice *voice) {
    const float share = (float)voice->age / (float)voice->length, phase = voice->phase;
    voice->phase += (voice->pitch + voice->slide * share) / RATE;
    if (voice->phase >= 1) {
        voice->phase -= 1;
        sound->random = sound->random * 1664525 + 1013904223;
        voice->noise = (float)(sound->random >> 16) / 32768 - 1;
    }
    const float wave = voice->wave == SINE       ? SDL_sinf(6.2831853F * phase)
                       : voice->wave == TRIANGLE ? 4 * SDL_fabsf(phase - 0.5F) - 1
                       : voice->wave == SQUARE   ? SDL_copysignf(0.5F, phase - 0.5F)
                                                 : voice->noise;
    return wave * voice->volume * SDL_min((float)voice->age / ATTACK, 1) * (1 - share) *
           (1 - share);
}

static void mix(void *user, Uint8 *stream, int size) {
    Sound *sound = user;
    float *samples = (float *)(void *)stream;
    const int count = size / (int)sizeof *samples;
    SDL_memset(stream, 0, (size_t)size);
    for (Voice *voice = sound->voices; voice < sound->voices + MAX_VOICES; voice++)
        for (int i = 0; i < count && voice->age < voice->length; i++, voice->age++)
            samples[i] += voice->age >= 0 ? next_sample(sound, voice) : 0;
    for (int i = 0; i < count; i++)
        samples[i] = SDL_clamp(samples[i], -1, 1);
}

/* With no device to list, opening one would have ALSA print errors of its own. */
static void open_device(Sound *sound) {
    const SDL_AudioSpec wanted = {RATE, AUDIO_F32SYS, 1, .samples = BUFFER, .callback = mix, sound};
    sound->is_tried = true;
    if (SDL_InitSubSystem(SDL_INIT_AUDIO) == 0 && SDL_GetNumAudioDevices(0) != 0)
        sound->device = SDL_OpenAudioDevice(NULL, 0, &wanted, NULL, 0);
    if (sound->device)
        SDL_PauseAudioDevice(sound->device, 0);
}

static Wave wave_of(const json_t *note) {
    static const char *const names[] = {"sine", "triangle", "square", "noise"};
    int wave = NOISE;
    while (wave > SINE && SDL_strcmp(names[wave], get_string(note, "wave")) != 0)
        wave--;
    return (Wave)wave;
}

/* Notes for which no voice is free are left out. */
static void add_notes(Sound *sound, const json_t *notes, double volume) {
    Voice *voice = sound->voices;
    const json_t *note;
    size_t index;
    double end = 0;
    SDL_LockAudioDevice(sound->device);
    json_array_foreach (notes, index, note) {
        const double start = get_number_or(note, "at", end), pitch = get_number(note, "pitch");
        end = start + get_number(note, "seconds");
        while (voice < sound->voices + MAX_VOICES && voice->age < voice->length)
            voice++;
        if (voice < sound->voices + MAX_VOICES)
            *voice = (Voice){(int)(-start * RATE),
                             (int)((end - start) * RATE),
                             (float)pitch,
                             (float)(get_number_or(note, "to", pitch) - pitch),
                             (float)(get_number_or(note, "volume", 0.5) * volume) * headroom,
                             .wave = wave_of(note)};
    }
    SDL_UnlockAudioDevice(sound->device);
}

void play_sounds(Sound *sound, Session *session, SDL_Rect tiles_in_view, double volume) {
    const json_t *entry;
    size_t index;
    if (!sound->is_tried && volume > 0 && json_array_size(session_declared(session, "sounds")) > 0)
        open_device(sound);
    json_array_foreach (sound->device &&volume > 0 ? session->sounds : NULL, index, entry) {
        const Location place = location_from_json(entry);
        if (!place.map ||
            (place.map == session->map && SDL_PointInRect(&place.tile, &tiles_in_view)))
            add_notes(
                sound,
                json_object_get(session_find_declared(session, "sounds", get_string(entry, "name")),
                                "notes"),
                volume);
    }
    json_array_clear(session->sounds);
}

void sound_close(Sound *sound) {
    if (sound->device)
        SDL_CloseAudioDevice(sound->device);
}
