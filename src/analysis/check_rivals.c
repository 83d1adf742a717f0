/* The rules on which definition of a method runs. In each, a category's method takes part. */
#include "abi/encoding.h"
#include "analysis/checker.h"
#include "analysis/hierarchy.h"
#include "model/build.h"

#include <string.h>

static rs_finding finding_at(rs_rule rule, const rs_entry *entry) {
    return (rs_finding){.rule = rule,
                        .class_name = entry->owner->name,
                        .category = entry->category ? entry->category->name : NULL,
                        .selector = entry->name,
                        .class_side = entry->class_side,
                        .location = entry->method->location};
}

static const char *method_name(rs_checker *checker, const rs_entry *entry) {
    return rs_name_method(checker->memory, entry->owner->name, entry->name, entry->class_side);
}

static void add_rival(rs_checker *checker, rs_finding *finding, const rs_entry *entry,
                      const char *remark) {
    bool synthesized = entry->method->origin == RS_ORIGIN_SYNTHESIZED;
    rs_rival rival = {entry,
                      rs_format_text(checker->memory, "the %s in %s %s",
                                     synthesized ? "synthesized accessor" : "definition",
                                     rs_name_origin(checker->memory, entry), remark),
                      rs_name_origin(checker->memory, entry), .location = entry->method->location};
    RS_APPEND(checker->memory, finding->rivals, RS_COPY(checker->memory, &rival));
}

static rs_finding contest(rs_checker *checker, rs_rule rule, const rs_entry *winner) {
    rs_finding finding = finding_at(rule, winner);
    finding.winner = winner;
    add_rival(checker, &finding, winner, "wins");
    return finding;
}

/* The class's own list is the last. */
static const rs_entry *replaced_by(const rs_entry *winner) {
    const rs_entry *last =
        winner->hides.count ? winner->hides.items[winner->hides.count - 1] : NULL;
    return last && !last->category ? last : NULL;
}

static void check_collision(rs_checker *checker, const rs_entry *winner) {
    if (winner->hides.count == 0 || !winner->hides.items[0]->category)
        return;
    rs_finding finding = contest(checker, RS_RULE_CATEGORY_COLLISION, winner);
    bool across_files = false;
    RS_EACH (loser, winner->hides) {
        if (!loser->category)
            continue;
        add_rival(checker, &finding, loser, "never runs");
        across_files |= loser->category->input != winner->category->input;
    }
    bool assumed = across_files && !checker->runtime->model->link_order_given;
    rs_checker_add(checker, finding, "%s is defined in %zu categories; %s wins%s",
                   method_name(checker, winner), finding.rivals.count,
                   rs_name_origin(checker->memory, winner),
                   assumed ? " if the files link in this order" : "");
}

static void check_replacement(rs_checker *checker, const rs_entry *winner) {
    if (!replaced_by(winner))
        return;
    rs_finding finding = contest(checker, RS_RULE_CATEGORY_REPLACES_METHOD, winner);
    RS_EACH (loser, winner->hides)
        add_rival(checker, &finding, loser, "never runs");
    rs_checker_add(checker, finding, "%s replaces the class's own %s",
                   rs_name_origin(checker->memory, winner), method_name(checker, winner));
}

/* Where the class overrides the method itself, the category hides nothing more. */
static const rs_entry *inherited_by(const rs_entry *winner) {
    return replaced_by(winner) ? NULL : winner->inherited;
}

static void check_hiding(rs_checker *checker, const rs_entry *winner) {
    if (!inherited_by(winner) || !checker->checked[RS_RULE_CATEGORY_HIDES_INHERITED])
        return;
    rs_finding finding = contest(checker, RS_RULE_CATEGORY_HIDES_INHERITED, winner);
    add_rival(checker, &finding, winner->inherited, "is hidden; super still reaches it");
    rs_checker_add(checker, finding, "%s hides the inherited %s",
                   rs_name_origin(checker->memory, winner),
                   method_name(checker, winner->inherited));
}

/* ---- Types ---- */

typedef struct {
    const rs_entry *first; /* the first definition whose types are known */
    const rs_entry *other; /* the first that differs from it */
    rs_slots slots;        /* of `first` */
    rs_entries typed;
} comparison;

static bool signatures_agree(const rs_slots *one, const rs_slots *other) {
    /* The offset of _cmd is the size of a pointer. */
    bool mixed_widths = !g_str_equal(one->items[2]->number, other->items[2]->number);
    for (size_t i = 0; i < one->count && i < other->count; i++)
        if (!rs_encodings_agree(one->items[i]->type, other->items[i]->type, mixed_widths))
            return false;
    return true;
}

static const char *types_of(const rs_entry *entry) {
    return entry->method->declaration ? entry->method->declaration : entry->method->encoding;
}

static void compare_types(rs_checker *checker, comparison *compared, const rs_entry *entry) {
    rs_slots slots;
    if (!entry || !entry->method->encoding ||
        !rs_encoding_split(checker->memory, entry->method->encoding, &slots))
        return;
    if (!compared->first)
        *compared = (comparison){entry, .slots = slots};
    else if (!compared->other && !signatures_agree(&compared->slots, &slots))
        compared->other = entry;
    RS_APPEND(checker->memory, compared->typed, entry);
}

static void check_types(rs_checker *checker, const rs_entry *winner) {
    if (winner->hides.count == 0 && !winner->inherited)
        return;
    comparison compared = {0};
    compare_types(checker, &compared, winner);
    RS_EACH (loser, winner->hides)
        compare_types(checker, &compared, loser);
    compare_types(checker, &compared, inherited_by(winner));
    const rs_entry *other = compared.other;
    if (!other)
        return;
    /* Those that agree are rivals too, so that a baseline holds in any link order. */
    rs_finding finding = finding_at(RS_RULE_SIGNATURE_MISMATCH, compared.first);
    finding.winner = winner;
    RS_EACH (entry, compared.typed)
        add_rival(checker, &finding, entry,
                  rs_format_text(checker->memory, "is '%s'", types_of(entry)));
    rs_checker_add(checker, finding, "%s is '%s' in %s but '%s' in %s",
                   method_name(checker, winner), types_of(compared.first),
                   rs_name_origin(checker->memory, compared.first), types_of(other),
                   rs_name_origin(checker->memory, other));
}

/* ---- Names ---- */

/* sd_image, _sd_image and setSd_image: have one; _image has none. */
static bool has_prefix(const char *selector) {
    selector += strspn(selector, "_");
    return selector[strcspn(selector, "_:")] == '_';
}

static void check_prefix(rs_checker *checker, const rs_entry *entry) {
    if (checker->checked[RS_RULE_UNPREFIXED_METHOD] && entry->owner->sdk &&
        !has_prefix(entry->name))
        rs_checker_add(checker, finding_at(RS_RULE_UNPREFIXED_METHOD, entry),
                       "%s adds %s to an SDK class without a prefix",
                       rs_name_origin(checker->memory, entry), method_name(checker, entry));
}

static void check_side(rs_checker *checker, const rs_side *side) {
    RS_EACH (entry, side->methods) {
        if (g_str_has_prefix(entry->name, ".cxx_") || rs_is_load(entry))
            continue;
        /* A subclass may define, unawares, a selector that a category gave its superclass. */
        if (!entry->category && entry->inherited && entry->inherited->category)
            check_types(checker, entry);
        if (!entry->category)
            continue;
        check_prefix(checker, entry);
        if (entry->winner != entry)
            continue;
        check_collision(checker, entry);
        check_replacement(checker, entry);
        check_types(checker, entry);
        check_hiding(checker, entry);
    }
}

void rs_check_rivals(rs_checker *checker) {
    RS_EACH (class, checker->runtime->classes) {
        check_side(checker, &class->instance_side);
        check_side(checker, &class->class_side);
    }
}
