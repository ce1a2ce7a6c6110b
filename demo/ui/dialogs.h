/* Modal dialogs. The game does not tick while one is open. */
#ifndef TILTH_DEMO_DIALOGS_H
#define TILTH_DEMO_DIALOGS_H

#include "ui/layout.h"

/* Replaces all of the frame's buttons with the dialog's own. */
void draw_dialog(Ui *ui, const Session *session, Dialog dialog);

/* The contents of the larger ones. */
void layout_keys(Layout *layout);
void layout_options(Layout *layout, const Session *session);
void layout_ending(Layout *layout, const Session *session);

#endif
