/* What the files that a unit rests on hold now. Each file and folder is looked at once, however
 * many units share it, until rs_disk_look_again(). */
#ifndef RS_WORKERS_DISK_H
#define RS_WORKERS_DISK_H

#include "model/codec.h"

typedef struct rs_disk rs_disk;

rs_disk *rs_disk_new(void);
void rs_disk_free(rs_disk *disk);

/* Borrows the list, which ends with NULL. */
void rs_disk_use_header_folders(rs_disk *disk, const char *const *folders);
void rs_disk_look_again(rs_disk *disk);

typedef struct {
    rs_hash hash;      /* the same only if the contents are, and every header is found as before */
    gint64 changed_at; /* nothing changed after this, as g_get_real_time() counts */
} rs_disk_state;

rs_disk_state rs_disk_content(rs_disk *disk, const char *path);

/* Of all that `file` has in its footprints, which must outlive the disk. */
rs_disk_state rs_disk_footprints(rs_disk *disk, const rs_file *file);

#endif
