/* The tables for the structs of model.h. */
#include "model/slots.h"

#define SDK FLAG(sdk, "It is the SDK's, not the user's.")
#define ORIGIN WORD(origin, origins, "Where it was declared.")
#define DEPARTURE WORD(departure, departures, "How it departs from what the rewriter wrote.")
#define TABLE_ROW LOCATION(table_row, "Its row in the rewriter's table.")
#define HAS_LOAD FLAG(has_load, "It implements +load.")
#define OPTIONAL FLAG(optional, "It is @optional in a protocol.")
#define DIRECT FLAG(direct, "It is objc_direct, and so in no runtime list.")
#define MEMBERS                                                                                    \
    SLOT("instance_methods", members.instance_methods, LIST,                                       \
         "Those defined, if it is implemented; otherwise those declared.",                         \
         .shape = &rs_method_shape),                                                               \
        SLOT("class_methods", members.class_methods, LIST, "Likewise, the class methods.",         \
             .shape = &rs_method_shape),                                                           \
        SLOT("protocols", members.protocols, LIST, "The names of the protocols that it adopts."),  \
        SLOT("properties", members.properties, LIST, "The instance properties.",                   \
             .shape = &rs_property_shape),                                                         \
        SLOT("class_properties", members.class_properties, LIST, "The class properties.",          \
             .shape = &rs_property_shape)

static const char *const origins[] = {NULL,       "interface",      "extension",  "category",
                                      "protocol", "implementation", "synthesized"};
static const char *const departures[] = {"none",      "listed-twice", "restored",
                                         "corrected", "ungrouped",    "added"};
static const char *const ownerships[] = {"none", "strong", "weak", "unretained", NULL};
static const char *const capture_kinds[] = {"value",      "byref",  "strong",   "weak",
                                            "unretained", "static", "constant", NULL};
static const char *const block_kinds[] = {NULL, "global", "stack"};
static const char *const formats[] = {NULL, "modern", "legacy", "source", "mach-o"};
static const char *const binary_kinds[] = {NULL, "object", "library", "executable"};
static const char *const severities[] = {"note", "warning", "error"};

#define OWNER rs_location
static const rs_slot location_slots[] = {
    NAME(file, "The path, as given or as found from what was given."),
    POSITION(line, "From 1. Null where the whole file is meant."),
    POSITION(column, "From 1, in bytes."),
    POSITION(end_line, "The line of the end."),
    POSITION(end_column, "Just past the last byte."),
    TEXT(source_file, "The file before rewriting, if there are line markers."),
    POSITION(source_line, "The line in `source_file`."),
    SLOT("member", member, TEXT, "Only in an archive: the member.", .use = RS_SLOT_IF_KNOWN),
    SLOT("offset", offset, INDEX, "Only in a binary: the bytes from the start of the file.",
         .use = RS_SLOT_IF_KNOWN),
};
const rs_shape rs_location_shape = SHAPE(location, "A stretch of a file.");
#undef OWNER

/* ---- Members ---- */

#define OWNER rs_parameter
static const rs_slot parameter_slots[] = {
    TEXT(name, "The author's name for it."),
    TEXT(type, "As in a declaration."),
};
static const rs_shape parameter_shape = SHAPE(parameter, "A parameter, or a struct's field.");
#undef OWNER

#define OWNER rs_method
static const rs_slot method_slots[] = {
    NAME(selector, "Such as `setAge:`."),
    TEXT(encoding, "The type encoding, such as `v16@0:8`."),
    TEXT(imp, "The rewriter's function, such as `_I_Animal_Behavior_eat`."),
    TEXT(declaration, "Such as `- (void)eat`."),
    TEXT(return_type, "As in a declaration."),
    LIST(parameters, parameter_shape, "Without `self` and `_cmd`."),
    FLAG(variadic, "It ends with `, ...`."),
    DIRECT,
    OPTIONAL,
    ORIGIN,
    DEPARTURE,
    OBJECT(body, rs_body_shape, "Null for a declaration or a synthesized method."),
    LOCATION(location, "The definition; failing that the table row, or the declaration."),
    LOCATION(declared_at, "The declaration."),
    TABLE_ROW,
    SLOT("category", category, TEXT,
         "Only in a list that the linker merged: the category that it was written in.",
         .use = RS_SLOT_IF_KNOWN),
};
const rs_shape rs_method_shape = SHAPE(method, "A method.");
#undef OWNER

#define OWNER rs_property
static const rs_slot property_slots[] = {
    NAME(name, "The property's name."),
    TEXT(attributes, "As the compiler emits them, such as `Ti,N,V_age`."),
    TEXT(table_attributes, "What the rewriter wrote, where that is different."),
    TEXT(declaration, "Such as `@property (nonatomic) int age`."),
    TEXT(type, "As in a declaration."),
    TEXT(getter, "The getter's selector."),
    TEXT(setter, "The setter's selector. Null if read-only."),
    TEXT(ivar, "Its storage, if synthesized."),
    FLAG(dynamic, "It is @dynamic."),
    FLAG(redeclares_sdk, "The SDK declares the getter of this unimplemented category property."),
    FLAG(in_unknown_macro, "An unknown macro in its category names it, and may define accessors."),
    DIRECT,
    OPTIONAL,
    ORIGIN,
    DEPARTURE,
    LOCATION(location, "The declaration; failing that the table row."),
    TABLE_ROW,
};
const rs_shape rs_property_shape = SHAPE(property, "A property.");
#undef OWNER

#define OWNER rs_ivar
static const rs_slot ivar_slots[] = {
    TEXT(name, "Null for an unnamed bit-field."),
    TEXT(encoding, "The type encoding."),
    TEXT(type, "As in a declaration."),
    NUMBER(offset, "In bytes from the start of the object."),
    NUMBER(size, "In bytes. A bit-field has its type's size."),
    NUMBER(alignment, "In bytes."),
    NUMBER(bit_width, "Null unless it is a bit-field."),
    NUMBER(bit_offset, "A bit-field's distance from `offset`, in bits."),
    WORD(ownership, ownerships, "`none` if it is no object, or no qualifier is in force."),
    ORIGIN,
    DEPARTURE,
    LOCATION(location, "The declaration."),
    TABLE_ROW,
};
const rs_shape rs_ivar_shape = SHAPE(ivar, "An instance variable.");
#undef OWNER

/* ---- The rewriter's static initializers ---- */

#define OWNER rs_field
static const rs_slot field_slots[] = {
    TEXT(name, "The field's name in the record's struct."),
    {"value", offsetof(OWNER, text), offsetof(OWNER, location) - offsetof(OWNER, text),
     RS_SLOT_VALUE, true, "A number, a string's value, a symbol or an expression."},
    LOCATION(location, "The value, in the initializer."),
    LOCATION(target, "The definition of the symbol that it points to."),
};
static const rs_shape field_shape = SHAPE(field, "A field of a record.");
#undef OWNER

#define OWNER rs_record
static const rs_slot record_slots[] = {
    TEXT(symbol, "The variable's name."),
    LIST(fields, field_shape, "In the order written."),
    LOCATION(location, "The definition."),
};
static const rs_shape record_shape =
    SHAPE(record, "A static initializer as the rewriter wrote it. Source has none.");
#undef OWNER

/* ---- Containers ---- */

#define OWNER rs_class
static const rs_slot class_slots[] = {
    NAME(name, "The name in source."),
    TEXT(runtime_name, "The name given by objc_runtime_name."),
    TEXT(superclass, "Null for a root class, and where it is not known."),
    FLAG(root, "It has no superclass."),
    FLAG(implemented, "False for a declaration only."),
    HAS_LOAD,
    FLAG(nonlazy, "It is realized at launch: +load, or objc_nonlazy_class."),
    FLAG(weak_import, "It is weakly linked."),
    SDK,
    NUMBER(inherited_size, "The unpadded end of the superclass."),
    NUMBER(instance_start, "The offset of its first ivar; with none, its size."),
    NUMBER(instance_size, "The compiler's, unpadded."),
    TEXT(layout_rests_on, "The nearest ancestor that may have ivars which the input lacks."),
    LIST(ivars, rs_ivar_shape, "Its own, in the order of their offsets."),
    MEMBERS,
    OBJECT(record, record_shape, "The class."),
    OBJECT(metaclass_record, record_shape, "The metaclass."),
    OBJECT(ro_record, record_shape, "The class's _class_ro_t."),
    OBJECT(metaclass_ro_record, record_shape, "The metaclass's _class_ro_t."),
    INPUT,
    LOCATION(location, "The implementation; failing that the record, or the interface."),
    LOCATION(declared_at, "The interface."),
    FLAG(swift, "A binary shows that it is written in Swift."),
};
const rs_shape rs_class_shape = SHAPE(class, "A class, with its extensions folded in.");
#undef OWNER

#define EXTENDED_CLASS                                                                             \
    SLOT("class", class_name, TEXT, "The class that it adds to.", .always_known = true)

#define OWNER rs_category
static const rs_slot category_slots[] = {
    EXTENDED_CLASS,
    NAME(name, "The name in parentheses."),
    TEXT(symbol, "The name of the rewriter's record. Null for source."),
    FLAG(implemented, "False for a declaration only."),
    HAS_LOAD,
    SDK,
    FLAG(on_sdk_class, "Its class is the SDK's, so the class's own methods are in no input."),
    MEMBERS,
    OBJECT(record, record_shape, "Its _category_t."),
    INPUT,
    LOCATION(location, "The implementation; failing that the record, or the interface."),
    LOCATION(declared_at, "The interface."),
    BYTES(doubtful),
};
const rs_shape rs_category_shape = SHAPE(category, "A category.");
#undef OWNER

#define OWNER rs_extension
static const rs_slot extension_slots[] = {
    EXTENDED_CLASS,  SDK,   LIST(ivars, rs_ivar_shape, "Those declared in it."),
    MEMBERS,         INPUT, LOCATION(location, "The declaration."),
    BYTES(doubtful),
};
const rs_shape rs_extension_shape =
    SHAPE(extension, "A class extension as declared. The class's lists hold its members too.");
#undef OWNER

#define OWNER rs_protocol
static const rs_slot protocol_slots[] = {
    NAME(name, "The name at run time, which every list of protocols uses."),
    TEXT(source_name, "Its name in source, if objc_runtime_name gives it another."),
    FLAG(defined, "False if there is only `@protocol P;`."),
    FLAG(non_runtime, "It is objc_non_runtime_protocol."),
    SDK,
    MEMBERS,
    INPUT,
    LOCATION(location, "The definition."),
};
const rs_shape rs_protocol_shape = SHAPE(protocol, "A protocol.");
#undef OWNER

/* ---- Blocks ---- */

#define OWNER rs_byref
static const rs_slot byref_slots[] = {
    TEXT(name, "Such as `__Block_byref_n_0`. Null for source."),
    LIST(fields, parameter_shape, "From `__isa` to the variable itself."),
    FLAG(has_helpers, "It has copy and dispose helpers."),
    LOCATION(location, "The struct."),
};
static const rs_shape byref_shape = SHAPE(byref, "The struct that holds a __block variable.");
#undef OWNER

#define OWNER rs_capture
static const rs_slot capture_slots[] = {
    NAME(name, "The variable's name."),
    TEXT(type, "The variable's own type."),
    WORD(kind, capture_kinds, "Only the rewriter captures a `static` or a `constant`."),
    FLAG(by_reference, "It is a __block variable."),
    WORD(ownership, ownerships, "Of the variable, also behind __block."),
    OBJECT(byref, byref_shape, "Null unless it is a __block variable."),
    DEPARTURE,
    LOCATION(location, "The field, or for source the variable."),
};
static const rs_shape capture_shape = SHAPE(capture, "A variable that a block captures.");
#undef OWNER

#define OWNER rs_block
static const rs_slot block_slots[] = {
    NAME(name, "Such as `__main_block_impl_0`; for source, the name the rewriter would give."),
    TEXT(function, "The function or global variable that it stands in."),
    SLOT("class", class_name, TEXT, "The class of the method that it stands in."),
    TEXT(category, "The category of that method."),
    TEXT(selector, "The selector of that method."),
    FLAG(class_method, "That method is a class method."),
    TEXT(parent, "The name of the block that it is nested in."),
    TEXT(signature, "Such as `int (^)(int x)`."),
    WORD(kind, block_kinds, "What the compiler would emit."),
    WORD(written_kind, block_kinds, "What the rewriter wrote."),
    LIST(captures, capture_shape, "What it captures."),
    TEXT(invoke, "The rewriter's function for its body."),
    TEXT(copy_helper, "The rewriter's copy helper."),
    TEXT(dispose_helper, "The rewriter's dispose helper."),
    OBJECT(body, rs_body_shape, "What it does."),
    INPUT,
    LOCATION(location, "The struct; for source, the literal."),
    LOCATION(literal, "Where it is made."),
};
const rs_shape rs_block_shape = SHAPE(block, "A block literal.");
#undef OWNER

/* ---- The whole ---- */

#define OWNER rs_sdk_method
static const rs_slot sdk_method_slots[] = {
    NAME(selector, NULL), TEXT(encoding, NULL), FLAG(class_side, NULL),   TEXT(category, NULL),
    TEXT(protocol, NULL), FLAG(optional, NULL), LOCATION(location, NULL),
};
static const rs_shape sdk_method_shape = SHAPE(sdk_method, NULL);
#undef OWNER

#define OWNER rs_sdk_class
static const rs_slot sdk_class_slots[] = {
    NAME(name, "As in source."),
    TEXT(superclass, "Null for a root class, and where it is not known."),
    INTERNAL(methods, LIST, .shape = &sdk_method_shape),
};
static const rs_shape sdk_class_shape = SHAPE(sdk_class, "A class of the SDK, in the hierarchy.");
#undef OWNER

#define OWNER rs_silence
static const rs_slot silence_slots[] = {NAME(rule, NULL), LOCATION(location, NULL)};
static const rs_shape silence_shape = SHAPE(silence, NULL);
#undef OWNER

#define OWNER rs_footprint
static const rs_slot footprint_slots[] = {SLOT("files", files, LIST, NULL),
                                          SLOT("names", names, LIST, NULL),
                                          SLOT("folders", folders, LIST, NULL)};
const rs_shape rs_footprint_shape = SHAPE(footprint, NULL);
#undef OWNER

#define OWNER rs_file
static const rs_slot file_slots[] = {
    NAME(path, "As given, or as found in a folder."),
    WORD(format, formats, "The rewriter's ABI, `source` or `mach-o`."),
    NUMBER(pointer_size, "In bytes."),
    LIST(sdk_ranges, rs_location_shape, "In a rewritten file, what is not the user's."),
    LIST(sdk_classes, sdk_class_shape, "Those that its code descends from or adds to."),
    ANSWER(arc, "It is compiled with automatic reference counting."),
    TEXT(platform, "That a source is read for, or a binary built for, such as `ios` or `macos`."),
    TEXT(member, "The member of an archive, which has one entry for each."),
    TEXT(arch, "The slice of a binary, such as `arm64`."),
    BYTES(shows),
    BYTES(system),
    INTERNAL(silences, LIST, .shape = &silence_shape),
    INTERNAL(footprints, LIST, .shape = &rs_footprint_shape),
    INTERNAL(unit, TEXT, .always_known = false),
    BYTES(headers_stamp),
    WORD(kind, binary_kinds, "Of a binary. An archive's members are objects."),
    BYTES(incidental),
    BYTES(defines_symbols),
    INTERNAL(strings, LIST, .shape = &rs_string_shape),
};
const rs_shape rs_file_shape = SHAPE(file, "An input.");
#undef OWNER

#define OWNER rs_diagnostic
static const rs_slot diagnostic_slots[] = {
    WORD(severity, severities, "An error makes the model incomplete."),
    NAME(code, "A lasting identifier."),
    NAME(message, "For people; the wording may change."),
    LOCATION(location, "What it is about."),
};
const rs_shape rs_diagnostic_shape = SHAPE(diagnostic, "A problem met in reading.");
#undef OWNER

#define OWNER rs_model
static const rs_slot model_slots[] = {
    FLAG(complete, "Every input was read whole."),
    FLAG(link_order_given, "False if the order of the files is only assumed."),
    TOP_LIST(files, rs_file_shape, "In link order."),
    TOP_LIST(classes, rs_class_shape, "The classes."),
    TOP_LIST(categories, rs_category_shape, "In attach order: the last one wins."),
    TOP_LIST(extensions, rs_extension_shape, "In source order."),
    TOP_LIST(protocols, rs_protocol_shape, "The protocols."),
    TOP_LIST(blocks, rs_block_shape, "The blocks."),
    TOP_LIST(functions, rs_function_shape, "The C functions that hold Objective-C."),
    TOP_LIST(diagnostics, rs_diagnostic_shape, "As on standard error."),
    TOP_LIST(programs, rs_program_shape, "How the files are linked."),
    TOP_LIST(hooks, rs_hook_shape, "The swizzles, in link order."),
};
const rs_shape rs_model_shape =
    SHAPE(model, "What the compiler would emit for the inputs. Null is \"not known from this "
                 "input\", and an empty list is \"none\".");
#undef OWNER
