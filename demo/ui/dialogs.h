/* Modal dialogs. The game does not tick while one is open. */
#ifndef TILTH_DEMO_DIALOGS_H
#define TILTH_DEMO_DIALOGS_H

#include "session/session.h"
#include "ui/context.h"

typedef enum Dialog {
    NO_DIALOG,
    HELP_DIALOG,
    MENU_DIALOG,
    SAVE_PROMPT_DIALOG,
    ENDING_DIALOG
} Dialog;

/* Replaces all of the frame's buttons with the dialog's own. */
void draw_dialog(Ui *ui, const Session *session, Dialog dialog);

#endif
