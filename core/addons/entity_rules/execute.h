/* Runs one instruction that does not jump, in full: whatever the interpreter's op for it leaves. */
#ifndef TILTH_ADDONS_ENTITY_RULES_EXECUTE_H
#define TILTH_ADDONS_ENTITY_RULES_EXECUTE_H

#include "addons/entity_rules/machine.h"

tilth_status tl_execute(tl_machine *machine, const tl_linked *own);

#endif
