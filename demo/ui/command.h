/* What a key or button asks for. The interface only attaches commands to buttons; app/commands.c
 * runs them. */
#ifndef TILTH_DEMO_COMMAND_H
#define TILTH_DEMO_COMMAND_H

/* Comments say what Command.argument holds. */
typedef enum CommandType {
    NO_COMMAND,    /* still keeps a click from reaching what is behind the button */
    DESELECT,      /* drops the tool and the selection, and closes whatever is open */
    PICK_TOOL,     /* an index into the declared tools */
    PICK_CHOICE,   /* an index into the tool's choices */
    CYCLE_OVERLAY, /* 1 or -1 */
    PICK_OVERLAY,  /* an index into the declared overlays, or -1 */
    TOGGLE_RUNNING,
    STEP,
    CHANGE_SPEED, /* 1 or -1 */
    RESET_CAMERA,
    ZOOM, /* 1 or -1 */
    RELOAD,
    SAVE, /* a Slot */
    RESTART,
    START_NEXT,
    GO_BACK, /* to the tick that the ending names */
    LOAD,    /* a Slot */
    REWIND,
    DRAG_TIMELINE,
    UNDO,
    TOGGLE_PANEL, /* an index into the declared panels */
    TOGGLE_CONSOLE,
    PRESS_MOD_BUTTON, /* an index into SidePanel.mod_buttons */
    SHOW_TAB,         /* a Tab */
    GO_TO_GOAL,       /* an index into Session.goals */
    GO_TO_NOTICE,     /* an index into Session.notices */
    GO_TO_MESSAGE,    /* an index into Session.messages */
    GO_TO_ALERT,      /* an index into Session.alerts */
    LEAVE,            /* a Destination */
    SAVE_AND_LEAVE,
    LEAVE_UNSAVED,

    /* These work on the title screen too. */
    SHOW_DIALOG,  /* a Dialog */
    RAISE_OPTION, /* an Option */
    LOWER_OPTION, /* the same */
    REBIND,       /* an index into Keys.bindings, or -1 to reset all */

    /* The rest are for the title screen. */
    SHOW_PAGE,     /* a Page */
    PICK_ROW,      /* an index into the page's list */
    TOGGLE_MOD,    /* an index into Catalog.mods */
    EDIT_SETTING,  /* an index into the declared settings */
    RESET_SETTING, /* the same */
    EDIT_SEED,
    RANDOMIZE_SEED,
    START_GAME /* for a save: 0 loads it with its own mods, 1 with the enabled ones */
} CommandType;

typedef struct Command {
    CommandType type;
    int argument;
} Command;

typedef enum Tab { TILE_TAB, GOALS_TAB, CHARTS_TAB, DATA_TAB, TIME_TAB, TAB_COUNT } Tab;

typedef enum Dialog {
    NO_DIALOG,
    HELP_DIALOG,
    MENU_DIALOG,
    OPTIONS_DIALOG,
    OVERLAYS_DIALOG,
    SAVE_PROMPT_DIALOG,
    ENDING_DIALOG
} Dialog;

typedef enum Destination { TO_TITLE, TO_DESKTOP } Destination;

#endif
