#ifndef LOCKSTEP_DIFFERENCE_H
#define LOCKSTEP_DIFFERENCE_H

#include "game.h"

/* Prints the first value in which two games with the same mods differ. As `tilth diff` does, it
 * looks in the view tilth:state, and then at the tiles. */
void difference_print(const Game *here, const Game *there);

#endif
