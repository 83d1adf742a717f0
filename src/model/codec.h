/* A model as bytes, for the trip from a worker and for the cache.
 *
 * Every source reports all that its headers declare. So such a declaration is a blob of its own,
 * which models name by its digest: it is sent, stored and held in memory once. */
#ifndef RS_MODEL_CODEC_H
#define RS_MODEL_CODEC_H

#include <glib.h>
#include <rewrite-scan/model.h>

typedef struct {
    uint64_t halves[2];
} rs_hash;

rs_hash rs_hash_of(const void *bytes, size_t length);
guint rs_hash_hash(gconstpointer hash);
gboolean rs_hash_equal(gconstpointer one, gconstpointer other);

/* It remembers which blobs it has written. */
typedef struct rs_sender rs_sender;
rs_sender *rs_sender_new(void);
void rs_sender_free(rs_sender *sender);

/* Appends the model to `bytes`, and the blobs that are new to `blobs`. */
void rs_pack_model(rs_sender *sender, const rs_model *model, GString *bytes, GString *blobs);

typedef struct {
    rs_hash hash;
    const char *record; /* as it stands in a run of blobs */
    size_t length;
    void *item;          /* once it is unpacked */
    const void *shape;   /* of that item */
    const rs_hash *pack; /* the cache's: the file that holds it, or NULL */
} rs_blob;

/* The blobs that have arrived. Models that are unpacked with one commons share their items, and
 * outlive it. */
typedef struct rs_commons rs_commons;
rs_commons *rs_commons_new(void);
void rs_commons_free(rs_commons *commons);

/* Copies a run of blobs. False if it is damaged. */
bool rs_commons_add(rs_commons *commons, const char *blobs, size_t length, const rs_hash *pack);

/* NULL if the bytes are damaged, or name a blob that `commons` lacks. Each rs_blob that the model
 * uses is added to `used`, which may be NULL. */
rs_model *rs_unpack_model(rs_commons *commons, const char *bytes, size_t length, GPtrArray *used);

#endif
