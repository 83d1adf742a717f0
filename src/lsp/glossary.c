#include "glossary.h"

#include <glib.h>
#include <string.h>

/* A `*` in a pattern matches any text. */
static const struct {
    const char *pattern, *meaning;
} words[] = {
    {"_category_t", "a category: lists that the runtime puts in front of its class's own"},
    {"_class_t", "a class or a metaclass"},
    {"_class_ro_t", "what is fixed at compile time about a class; extensions are folded into it"},
    {"_protocol_t", "a protocol"},
    {"_objc_method", "one method: its selector, its type encoding and its function"},
    {"_ivar_t", "one ivar: its offset's address, name, encoding, log2 of its alignment, and size"},
    {"_prop_t", "one property: its name and attributes; it holds no storage and no accessor"},
    {"L_OBJC_LABEL_CLASS_$", "the classes of this file, for the runtime to register"},
    {"L_OBJC_LABEL_CATEGORY_$", "the categories of this file, in the order in which they attach"},
    {"_OBJC_LABEL_NONLAZY_CLASS_$", "the classes that implement +load"},
    {"_OBJC_LABEL_NONLAZY_CATEGORY_$", "the categories that implement +load"},
    {"OBJC_CLASS_SETUP", "functions that link the class records; the compiler emits none"},
    {"OBJC_CATEGORY_SETUP", "functions that set each category's class; the compiler emits none"},
    {"_OBJC_IMAGE_INFO", "the version and flags that the runtime reads from each image"},
    {"__rw_objc_super", "a send to super: the receiver, and the class at which the lookup starts"},
    {"__AtAutoreleasePool", "@autoreleasepool: pushes a pool here, and pops it at the scope's end"},
    {"__block_impl", "the start of every block: its class, its flags and the function to call"},
    {"FuncPtr", "a block's function; it takes the block as its first argument"},
    {"__cself", "the block itself, which holds what it captured"},
    {"__forwarding",
     "where a __block variable lives now: on the stack, or on the heap once copied"},
    {"__Block_byref_id_object_copy*", "takes a __block object along when it moves to the heap"},
    {"__Block_byref_id_object_dispose*", "lets go of a __block object when its storage is freed"}};

/* The name in a symbol of a class that the model does not hold, as it is the SDK's. */
static char *class_named_by(const char *word) {
    static const char *const affixes[][2] = {
        {"OBJC_CLASS_$_", ""}, {"OBJC_METACLASS_$_", ""}, {"", "_IMPL"}, {"", "_IVARS"}};
    for (size_t i = 0; i < G_N_ELEMENTS(affixes); i++) {
        size_t prefix = strlen(affixes[i][0]), both = prefix + strlen(affixes[i][1]);
        if (strlen(word) > both && g_str_has_prefix(word, affixes[i][0]) &&
            g_str_has_suffix(word, affixes[i][1]))
            return g_strndup(word + prefix, strlen(word) - both);
    }
    return NULL;
}

char *lsp_explain_word(const char *word) {
    if (!g_utf8_validate(word, -1, NULL))
        return NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(words); i++)
        if (g_pattern_match_simple(words[i].pattern, word))
            return g_strdup_printf("// %s\n", words[i].meaning);
    g_autofree char *class_name = class_named_by(word);
    return class_name ? g_strdup_printf("@class %s;\n", class_name) : NULL;
}
