/* One player's side of a game: frames until it is over, and then the verdicts. */
#ifndef LOCKSTEP_MATCH_H
#define LOCKSTEP_MATCH_H

#include "bad_network.h"
#include "timeline.h"

/* Plays over the open connection, and prints the result. Gives whether the worlds agreed. */
bool match_play(Timeline *timeline, Script *script, BadNetwork *network);

#endif
