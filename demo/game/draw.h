/* The parts of a frame. */
#ifndef TILTH_DEMO_DRAW_H
#define TILTH_DEMO_DRAW_H

#include "app.h"

/* Fits the renderer and the fonts to the output. Gives what went wrong, or NULL. */
const char *prepare_screen(App *app);
void close_screen(App *app);

/* The caller presents it. */
void draw_frame(App *app);

/* Each takes what it needs from an edge of `room`, and leaves the rest. */
void draw_status_bar(App *app, SDL_Rect *room);
void draw_tool_strip(App *app, SDL_Rect *room);
void draw_timeline(App *app, SDL_Rect *room);
void draw_side_panel(App *app, SDL_Rect *room);

/* The tick that the cursor is over. */
uint64_t timeline_tick(const App *app);

/* These draw in app->map_box. */
void draw_map(App *app);

void draw_zones(const App *app, SDL_Rect tiles);
void draw_cursor(App *app);
void draw_messages(App *app);

/* Each gives whether it drew anything that moves. */
bool draw_layers(App *app, const json_t *look, SDL_Rect tiles);
bool draw_currents(App *app, SDL_Rect tiles);
bool draw_figures(App *app, SDL_Rect tiles, bool with_posed);
bool draw_particles(App *app, SDL_Rect tiles);
bool draw_vehicles(const App *app, SDL_Rect tiles);

/* These lie over the rest. draw_error gives the height that it takes from the top of the room. */
int draw_error(const App *app, SDL_Rect room, const char *title, const char *text);
void draw_sheet(App *app);
void draw_cursor_label(App *app);
void draw_at_cursor(const App *app, SDL_Color color, const char *text);
void draw_tip(const App *app);

/* A whole frame, which it presents. */
void draw_progress(const App *app, const char *work, double share);

#endif
