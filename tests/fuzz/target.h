/* What a fuzz target defines. It aborts when a promise is broken. */
#ifndef RS_FUZZ_TARGET_H
#define RS_FUZZ_TARGET_H

#include <stddef.h>
#include <stdint.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

#endif
