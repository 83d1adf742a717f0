/* The rules on which definition of a method runs. In each, a category's method takes part, and its
 * rival is another category's, the class's own, the SDK's or an inherited one. */
#include "abi/encoding.h"
#include "abi/signature.h"
#include "analysis/checker.h"
#include "analysis/hierarchy.h"
#include "model/build.h"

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

/* "UIView (Frame) of Masonry" */
static const char *title_of(rs_checker *checker, const rs_entry *entry) {
    const char *name = rs_name_origin(checker->memory, entry);
    if (rs_is_system(checker->runtime, entry))
        return rs_format_text(checker->memory, "the SDK's %s", name);
    return rs_name_in_library(checker->memory, name,
                              rs_placement_of(checker->runtime, rs_input_of(entry))->library);
}

static rs_party *add_party(rs_checker *checker, rs_finding *finding, const rs_entry *entry) {
    rs_site site = {entry->owner->name, entry->category ? entry->category->name : NULL, entry->name,
                    entry->class_side};
    rs_party *party =
        rs_add_party(checker, finding, site, rs_input_of(entry), entry->method->location);
    party->entry = entry;
    party->sdk = rs_is_system(checker->runtime, entry);
    return party;
}

static uint64_t fingerprint_of(const rs_entry *entry) {
    return entry->method->body ? entry->method->body->fingerprint : 0;
}

bool rs_same_body(const rs_entry *one, const rs_entry *other) {
    return fingerprint_of(one) != 0 && fingerprint_of(one) == fingerprint_of(other);
}

static void add_rival(rs_checker *checker, rs_finding *finding, const rs_entry *entry,
                      const char *remark) {
    bool synthesized = entry->method->origin == RS_ORIGIN_SYNTHESIZED;
    rs_party *rival = add_party(checker, finding, entry);
    rival->message = rs_format_text(checker->memory, "the %s in %s %s",
                                    synthesized ? "synthesized accessor" : "definition",
                                    title_of(checker, entry), remark);
    finding->same_body =
        finding->rivals.count == 0 ||
        (finding->same_body && rs_same_body(entry, finding->rivals.items[0]->entry));
    RS_APPEND(checker->memory, finding->rivals, rival);
}

static rs_finding contest(rs_checker *checker, rs_rule rule, const rs_entry *winner) {
    rs_finding finding = finding_at(rule, winner);
    finding.winner = winner;
    add_rival(checker, &finding, winner, winner->proviso ? "may win" : "wins");
    return finding;
}

static void add_loser(rs_checker *checker, rs_finding *finding, const rs_entry *loser) {
    add_rival(checker, finding, loser, rs_may_win(loser) ? "may win instead" : "never runs");
}

/* ---- Among the inputs ---- */

static void check_collision(rs_checker *checker, const rs_entry *winner) {
    const rs_entry *next = winner->hides.count ? winner->hides.items[0] : NULL;
    if (!next || !next->category || rs_is_system(checker->runtime, next))
        return;
    rs_finding finding = contest(checker, RS_RULE_CATEGORY_COLLISION, winner);
    RS_EACH (loser, winner->hides)
        if (loser->category && !rs_is_system(checker->runtime, loser))
            add_loser(checker, &finding, loser);
    rs_checker_add(checker, finding, "%s is defined in %zu categories; %s wins%s%s",
                   method_name(checker, winner), finding.rivals.count, title_of(checker, winner),
                   winner->proviso ? " " : "", winner->proviso ? winner->proviso : "");
}

/* The class's own list is the last, and the system's categories come just before it. */
static const rs_entry *replaced_by(const rs_checker *checker, const rs_entry *winner) {
    const rs_entry *last =
        winner->hides.count ? winner->hides.items[winner->hides.count - 1] : NULL;
    return last && (!last->category || rs_is_system(checker->runtime, last)) ? last : NULL;
}

static void check_replacement(rs_checker *checker, const rs_entry *winner,
                              const rs_entry *replaced) {
    bool sdk = rs_is_system(checker->runtime, replaced);
    rs_finding finding = contest(
        checker, sdk ? RS_RULE_CATEGORY_REPLACES_SDK_METHOD : RS_RULE_CATEGORY_REPLACES_METHOD,
        winner);
    RS_EACH (loser, winner->hides)
        if (loser != replaced)
            add_loser(checker, &finding, loser);
    add_loser(checker, &finding, replaced);
    /* A stripped image does not say which methods of a class's list were categories'. */
    if (!winner->category && !sdk) {
        rs_checker_add(checker, finding,
                       "%s is defined %zu times in the class and the categories that the linker "
                       "merged into it; the first wins",
                       method_name(checker, winner), finding.rivals.count);
        return;
    }
    bool guessed = sdk && !replaced->method->encoding && g_str_equal(winner->name, "dealloc");
    rs_checker_add(checker, finding, "%s replaces %s %s%s%s%s", title_of(checker, winner),
                   sdk ? "the SDK's" : "the class's own", method_name(checker, winner),
                   guessed ? ", if the class has one" : "", winner->proviso ? "; it wins " : "",
                   winner->proviso ? winner->proviso : "");
}

static void check_hiding(rs_checker *checker, const rs_entry *winner, const rs_entry *inherited) {
    if (!checker->checked[RS_RULE_CATEGORY_HIDES_INHERITED])
        return;
    rs_finding finding = contest(checker, RS_RULE_CATEGORY_HIDES_INHERITED, winner);
    add_rival(checker, &finding, inherited, "is hidden; super still reaches it");
    rs_checker_add(checker, finding, "%s hides the inherited %s", title_of(checker, winner),
                   method_name(checker, inherited));
}

/* The SDK's declaration as an entry, which is in no list; or NULL. */
static const rs_entry *declared_by_sdk(rs_checker *checker, const rs_entry *winner) {
    rs_sdk_match match = rs_match_in_sdk(winner);
    if (!match.method)
        return NULL;
    rs_method method = {winner->name, match.method->encoding, .location = match.method->location,
                        .declared_at = match.method->location};
    rs_method_decode(checker->memory, &method, winner->class_side);
    rs_entry entry = {winner->name, RS_COPY(checker->memory, &method), .owner = match.class,
                      .class_side = winner->class_side, .winner = winner};
    return RS_COPY(checker->memory, &entry);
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

/* `other_rival` is the SDK's or an inherited one, or NULL. */
static void check_types(rs_checker *checker, const rs_entry *winner, const rs_entry *other_rival) {
    if (winner->hides.count == 0 && !other_rival)
        return;
    comparison compared = {0};
    compare_types(checker, &compared, winner);
    RS_EACH (loser, winner->hides)
        compare_types(checker, &compared, loser);
    compare_types(checker, &compared, other_rival);
    const rs_entry *other = compared.other;
    if (!other || rs_is_system(checker->runtime, compared.first))
        return;
    /* Those that agree are rivals too, so that a baseline holds in any link order. */
    rs_finding finding = finding_at(RS_RULE_SIGNATURE_MISMATCH, compared.first);
    finding.winner = winner;
    RS_EACH (entry, compared.typed)
        add_rival(checker, &finding, entry,
                  rs_format_text(checker->memory, "is '%s'", types_of(entry)));
    rs_checker_add(checker, finding, "%s is '%s' in %s but '%s' in %s",
                   method_name(checker, winner), types_of(compared.first),
                   title_of(checker, compared.first), types_of(other), title_of(checker, other));
}

/* ---- Each method ---- */

static void check_prefix(rs_checker *checker, const rs_entry *entry) {
    if (!checker->checked[RS_RULE_UNPREFIXED_METHOD] || !entry->owner->sdk ||
        rs_has_prefix(entry->name))
        return;
    rs_finding finding = finding_at(RS_RULE_UNPREFIXED_METHOD, entry);
    add_party(checker, &finding, entry);
    rs_checker_add(checker, finding, "%s adds %s to an SDK class without a prefix",
                   title_of(checker, entry), method_name(checker, entry));
}

static void check_winner(rs_checker *checker, const rs_entry *winner) {
    const rs_entry *replaced = replaced_by(checker, winner);
    const rs_entry *declared = replaced ? NULL : declared_by_sdk(checker, winner);
    bool declared_here = declared && declared->owner == winner->owner;
    /* Where the class has the method itself, the category hides nothing more. */
    const rs_entry *inherited = replaced || declared_here ? NULL
                                : winner->inherited       ? winner->inherited
                                                          : declared;
    if (!replaced && !declared && !(inherited && rs_is_system(checker->runtime, inherited))) {
        check_prefix(checker, winner);
        RS_EACH (loser, winner->hides)
            check_prefix(checker, loser);
    }
    check_collision(checker, winner);
    if (replaced || declared_here)
        check_replacement(checker, winner, replaced ? replaced : declared);
    check_types(checker, winner, declared_here ? declared : inherited);
    if (inherited)
        check_hiding(checker, winner, inherited);
}

static void check_side(rs_checker *checker, const rs_side *side) {
    RS_EACH (entry, side->methods) {
        const rs_entry *inherited = entry->inherited;
        bool added = entry->category || entry->hides.count > 0;
        if (entry->winner != entry || !(added || (inherited && inherited->category)) ||
            g_str_has_prefix(entry->name, ".cxx_") || rs_is_load(entry) ||
            rs_is_system(checker->runtime, entry))
            continue;
        if (added)
            check_winner(checker, entry);
        /* A subclass may define, unawares, a selector that a category gave its superclass. */
        else if (!rs_is_system(checker->runtime, inherited))
            check_types(checker, entry, inherited);
    }
}

void rs_check_rivals(rs_checker *checker) {
    RS_EACH (class, checker->runtime->classes)
        for (int side = 0; side < 2 && rs_node_of(class)->meets_category; side++)
            check_side(checker, rs_side_of(class, side));
}
