/* Which files make up each program, and in which order. */
#include "link/programs.h"

#include "model/build.h"

void rs_place_in_programs(rs_model *model) {
    if (model->files.count == 0)
        return;
    rs_image *image = RS_NEW(model->arena, rs_image);
    image->order = model->link_order_given ? RS_ORDER_GIVEN : RS_ORDER_ASSUMED;
    for (size_t i = 0; i < model->files.count; i++)
        RS_APPEND(model->arena, image->files, RS_COPY(model->arena, &(rs_linked_file){i}));
    rs_program *program = RS_NEW(model->arena, rs_program);
    RS_APPEND(model->arena, program->images, image);
    RS_APPEND(model->arena, model->programs, program);
}

rs_files rs_files_of_program(rs_arena *arena, const rs_model *model, const rs_program *program) {
    rs_files files = {0};
    RS_EACH (image, program->images)
        RS_EACH (file, image->files)
            if (file->linkage != RS_DROPPED)
                RS_APPEND(arena, files, model->files.items[file->input]);
    return files;
}

void rs_adopt_program(rs_model *linked, const rs_model *model, const rs_program *program) {
    g_autoptr(GHashTable) inputs = g_hash_table_new(NULL, NULL);
    for (size_t i = 0; i < linked->files.count; i++)
        g_hash_table_insert(inputs, linked->files.items[i], GSIZE_TO_POINTER(i));
    rs_program *own = RS_COPY(linked->arena, &(rs_program){program->name});
    RS_EACH (image, program->images) {
        rs_image *copy = RS_COPY(linked->arena, (&(rs_image){image->name, image->order}));
        RS_EACH (file, image->files) {
            void *input = NULL;
            if (!g_hash_table_lookup_extended(inputs, model->files.items[file->input], NULL,
                                              &input))
                continue;
            rs_linked_file *placed = RS_COPY(linked->arena, file);
            placed->input = GPOINTER_TO_SIZE(input);
            RS_APPEND(linked->arena, copy->files, placed);
        }
        RS_APPEND(linked->arena, own->images, copy);
    }
    RS_APPEND(linked->arena, linked->programs, own);
}
