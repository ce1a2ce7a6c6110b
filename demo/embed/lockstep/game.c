#include "game.h"

#include "fail.h"
#include "script.h"

#include <string.h>

Game game_create(void) {
    Game game = {0};
    game_check(&game, tilth_world_create(NULL, &game.world));
    game_check(&game, tilth_mods_create(game.world, NULL, &game.mods));
    game_check(&game, tilth_mods_add(game.mods, "city"));
    return game;
}

void game_destroy(Game *game) {
    tilth_mods_destroy(game->mods);
    tilth_world_destroy(game->world);
}

void game_check(const Game *game, tilth_status status) {
    if (status != TILTH_OK)
        fail("%s", game->world ? tilth_world_error(game->world) : tilth_status_text(status));
}

tilth_status game_act(const Game *game, const char *input) {
    char action[INPUT_SIZE];
    size_t length = strcspn(input, " ");
    (void)snprintf(action, sizeof action, "%.*s", (int)length, input);
    return tilth_mods_act(game->mods, action, input[length] ? input + length + 1 : NULL, NULL);
}

const char *game_play(const Game *game, const char *input) {
    if (!*input)
        return NULL;
    /* With tilth:console, the other player could change anything. */
    if (strncmp(input, "city:", strlen("city:")) != 0)
        return "a player may take only the city's actions";
    tilth_status status = game_act(game, input);
    /* These depend only on the input and the state, so both players get them alike. */
    if (status == TILTH_ERROR_REFUSED || status == TILTH_ERROR_ARGUMENT ||
        status == TILTH_ERROR_UNKNOWN)
        return tilth_world_error(game->world);
    game_check(game, status);
    return NULL;
}
