/* `explain --selector`: one message's way up the hierarchy; and the rows that the rest of
 * `explain` shares with it. */
#ifndef RS_RENDER_TEXT_LOOKUP_H
#define RS_RENDER_TEXT_LOOKUP_H

#include "render/text/printer.h"

/* Unless `in_full`, a superclass's long runs of categories are summed up, since the trace of each
 * of its subclasses would repeat them. */
void rs_print_lookup(rs_printer *p, const rs_lookup *lookup, const char *selector, bool in_full);

/* "+[Person(Spy) load] exchanges -[Person run] with -[Person xy_run]  Person+Spy.m:5" */
void rs_add_hook(rs_printer *p, int indent, const rs_hook *hook);

/* A row for the SDK's method that `winner` replaces, if there is one. */
void rs_add_hidden_in_sdk(rs_printer *p, const rs_entry *winner, const char *fate);

#endif
