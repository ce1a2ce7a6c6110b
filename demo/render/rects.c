#include "render/rects.h"

void fill_rect(SDL_Renderer *renderer, SDL_Rect box, SDL_Color color) {
    SDL_SetRenderDrawBlendMode(renderer, color.a == 255 ? SDL_BLENDMODE_NONE : SDL_BLENDMODE_BLEND);
    SDL_SetRenderDrawColor(renderer, color.r, color.g, color.b, color.a);
    SDL_RenderFillRect(renderer, &box);
}

void outline_rect(SDL_Renderer *renderer, SDL_Rect box, int thickness, SDL_Color color) {
    fill_rect(renderer, (SDL_Rect){box.x, box.y, box.w, thickness}, color);
    fill_rect(renderer, (SDL_Rect){box.x, box.y + box.h - thickness, box.w, thickness}, color);
    fill_rect(renderer, (SDL_Rect){box.x, box.y, thickness, box.h}, color);
    fill_rect(renderer, (SDL_Rect){box.x + box.w - thickness, box.y, thickness, box.h}, color);
}
