#include "render/theme.h"

const Theme theme = {.backdrop = {16, 19, 24, 255},
                     .panel = {27, 31, 39, 255},
                     .button = {43, 49, 61, 255},
                     .hovered = {60, 68, 84, 255},
                     .text = {230, 232, 236, 255},
                     .faint = {148, 157, 173, 255},
                     .accent = {255, 200, 64, 255},
                     .good = {127, 214, 138, 255},
                     .link = {143, 196, 255, 255},
                     .alarm = {255, 110, 96, 255},
                     .alarm_panel = {74, 22, 24, 245}};
