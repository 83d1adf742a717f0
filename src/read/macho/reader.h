/* The reader of Mach-O: objects, static archives, linked images and universal files. */
#ifndef RS_READ_MACHO_READER_H
#define RS_READ_MACHO_READER_H

#include "read/request.h"

/* Also true for what stands in a binary's place and can only be refused, such as an .ipa. */
bool rs_is_binary(const char *path, const char *start, size_t length);

/* One rs_file, or for an archive one for each member that holds Objective-C. */
rs_model *rs_read_macho(const rs_request *request);

#endif
