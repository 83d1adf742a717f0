/* The tables for the structs of body.h. */
#include "model/slots.h"
#include "model/terms.h"

static const char *const operations[] = {"set", "get", "remove"};
static const char *const value_kinds[] = {"other", "block", "fresh"};
static const char *const hook_operations[] = {"exchange", "replace", "add"};

#define OWNER rs_send
static const rs_slot send_slots[] = {
    TEXT(receiver, "As in source: `self`, `Person`, `[Person alloc]`."),
    TEXT(receiver_class, "The class that an instance is declared with; only source shows it."),
    TEXT(selector, "The selector sent."),
    TEXT(expression, "The whole send as in source, without the rewriter's casts."),
    FLAG(to_class, "The receiver is a class's name."),
    FLAG(to_super, "The receiver is `super`."),
    FLAG(returns_struct, "The result is a struct."),
    LOCATION(location, "The send."),
};
static const rs_shape send_shape = SHAPE(send, "A message send.");
#undef OWNER

#define OWNER rs_string
static const rs_slot string_slots[] = {
    TEXT(value, "The text."),
    NUMBER(length, "As the compiler stores it: in bytes, or in UTF-16 units."),
    FLAG(utf16, "The compiler stores it as UTF-16."),
    LOCATION(location, "Where it is used."),
};
const rs_shape rs_string_shape = SHAPE(string, "A constant string.");
#undef OWNER

#define OWNER rs_association
static const rs_slot association_slots[] = {
    WORD(operation, operations, "Which runtime function is called."),
    TEXT(object, "The owner, as in source."),
    TEXT(key, "The key, as in source."),
    TEXT(value, "The value stored, as in source."),
    TEXT(policy, "By name, such as OBJC_ASSOCIATION_ASSIGN."),
    WORD(value_kind, value_kinds, "A fresh value is one that nothing else owns."),
    LOCATION(location, "The call."),
    BYTES(value_is_kept),
    BYTES(value_is_argument),
};
static const rs_shape association_shape = SHAPE(association, "An associated-object call.");
#undef OWNER

#define OWNER rs_term
static const rs_shape term_shape;
static const rs_slot term_slots[] = {
    BYTES(kind), BYTES(type), TEXT(name, NULL), BYTES(index), LIST(parts, term_shape, NULL),
};
static const rs_shape term_shape = SHAPE(term, NULL);
#undef OWNER

#define OWNER rs_call
static const rs_slot call_slots[] = {OBJECT(term, term_shape, NULL), LOCATION(location, NULL)};
static const rs_shape call_shape = SHAPE(call, NULL);
#undef OWNER

#define OWNER rs_body
static const rs_slot body_slots[] = {
    LIST(sends, send_shape, "In the order in which they end: an inner send comes first."),
    LIST(strings, rs_string_shape, "The constant strings."),
    LIST(associations, association_shape, "The associated-object calls."),
    LIST(autorelease_pools, rs_location_shape, "Each @autoreleasepool."),
    LOCATION(location, "From brace to brace."),
    BYTES(checksum),
    BYTES(fingerprint),
    INTERNAL(calls, LIST, .shape = &call_shape),
};
const rs_shape rs_body_shape =
    SHAPE(body, "What a method, function or block does, leaving out the blocks inside it.");
#undef OWNER

#define OWNER rs_function
static const rs_slot function_slots[] = {
    NAME(name, "The function's name."),
    OBJECT(body, rs_body_shape, "What it does."),
    LOCATION(location, "The definition."),
};
const rs_shape rs_function_shape = SHAPE(function, "A C function that holds Objective-C.");
#undef OWNER

#define OWNER rs_hook
static const rs_slot hook_slots[] = {
    WORD(operation, hook_operations, "What is done to the method."),
    SLOT("class", class_name, TEXT, "The class whose method is changed."),
    TEXT(selector, "The method that is changed."),
    FLAG(class_side, "It is a class method."),
    TEXT(other_class, "The class of the other method."),
    TEXT(other_selector, "The method that it is exchanged with, or whose implementation it gets."),
    TEXT(site_class, "The class of the method that does it."),
    TEXT(site_category, "The category of that method."),
    TEXT(site_selector, "The selector of that method."),
    FLAG(site_class_method, "That method is a class method."),
    TEXT(site_function, "The function that does it, if no method does."),
    INPUT,
    LOCATION(location, "The call that names the class and the selector."),
};
const rs_shape rs_hook_shape = SHAPE(hook, "A swizzle: a change to a method list at run time.");
#undef OWNER
