/* One small Objective-C++ unit for the whole file: its records and its restored declarations. */
#ifndef RS_REWRITTEN_UNIT_H
#define RS_REWRITTEN_UNIT_H

#include "rewritten/unit/restored.h"
#include "rewritten/unit/target.h"

typedef struct {
    rs_tables tables;
    rs_restored restored;
    rs_target target;
} rs_unit;

/* Builds, parses and reads it, and sets the file's pointer size. */
rs_unit rs_unit_read(const rs_input *input, bool all);
void rs_unit_clear(rs_unit *unit);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(rs_unit, rs_unit_clear)

#endif
