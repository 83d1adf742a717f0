/* The Objective-C metadata of Mach-O files, into the model. */
#ifndef RS_READ_MACHO_METADATA_H
#define RS_READ_MACHO_METADATA_H

#include "read/macho/image.h"

/* What the members of an archive share. */
typedef struct rs_metadata rs_metadata;

/* Locations count from `start`, the first byte of the file on disk. */
rs_metadata *rs_metadata_new(rs_model *model, const char *start, bool system);

/* Appends `file` and its classes, categories and protocols to the model, if it has any. */
void rs_metadata_read(rs_metadata *metadata, rs_macho *macho, rs_file *file);

/* Settles what one member says about another's classes, and frees `metadata`. */
void rs_metadata_finish(rs_metadata *metadata);

#endif
