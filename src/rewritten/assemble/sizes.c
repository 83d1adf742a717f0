#include "rewritten/assemble/sizes.h"

/* The rewriter leaves the superclass out of K_IMPL, and writes no K_IMPL, where there are no ivars
 * to put in. */
static bool inherits_no_ivars(const rs_class_entry *entry) {
    if (entry->class->root)
        return true;
    const rs_container *interface = entry->interface;
    const rs_table *ro = entry->implementation ? entry->implementation->ro : NULL;
    if (!interface || interface->superclass)
        return false;
    return interface->header->ivars || !ro || rs_cell_number(&ro->head, "instanceSize") == 0;
}

static int64_t inherited_size(const rs_target *target, const rs_class_entry *entry) {
    const char *superclass = entry->class->superclass;
    if (entry->parent)
        return entry->parent->size;
    if (inherits_no_ivars(entry))
        return 0;
    return superclass && !rs_may_hide_ivars(superclass) ? target->pointer_size : RS_UNKNOWN;
}

static const char *rests_on(const rs_class_entry *entry) {
    const char *superclass = entry->class->superclass;
    if (entry->parent)
        return entry->parent->size_rests_on;
    return superclass && rs_may_hide_ivars(superclass) ? superclass : NULL;
}

/* K_IMPL holds every ivar, but the compiler has not yet seen those that a later @implementation
 * adds or synthesizes. They come last. */
static void measure_declared(const rs_target *target, rs_class_entry *entry) {
    rs_ivars seen = entry->class->ivars;
    while (entry->implementation && seen.count &&
           seen.items[seen.count - 1]->origin != RS_ORIGIN_INTERFACE &&
           seen.items[seen.count - 1]->origin != RS_ORIGIN_EXTENSION &&
           seen.items[seen.count - 1]->name)
        seen.count--;
    entry->size = rs_lay_out(&seen, inherited_size(target, entry), target->bit_field_rule);
    entry->size_rests_on = rs_may_hide_ivars(entry->name) ? entry->name : rests_on(entry);
}

void rs_lay_out_entry(const rs_target *target, rs_class_entry *entry) {
    g_autoptr(GPtrArray) chain = g_ptr_array_new();
    for (rs_class_entry *at = entry; at && (at == entry ? !chain->len : !at->measured);
         at = at->parent) {
        at->measured = true;
        at->size = RS_UNKNOWN;
        g_ptr_array_add(chain, at);
    }
    for (guint i = chain->len; i-- > 0;)
        measure_declared(target, chain->pdata[i]);
    rs_class *class = entry->class;
    class->layout_rests_on = rests_on(entry);
    if (!class->ivars.unknown)
        rs_lay_out_class(class, inherited_size(target, entry), target->bit_field_rule);
    if (entry->implementation) {
        entry->size = class->instance_size;
        entry->size_rests_on = class->layout_rests_on;
    } else {
        rs_forget_declared_size(class);
    }
}
