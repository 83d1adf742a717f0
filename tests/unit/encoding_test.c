#include "abi/attributes.h"
#include "abi/encoding.h"
#include "abi/signature.h"
#include "model/build.h"
#include "run.h"

#include <stdlib.h>

static rs_arena *arena;

static void make_model(void) {
    arena = rs_arena_new();
}

static void free_model(void) {
    rs_arena_free(arena);
}

static const struct {
    const char *encoding, *type, *declaration;
} spellings[] = {
    {"i", "int", "int x"},
    {"r*", "const char *", "const char *x"},
    {"^^Q", "unsigned long long **", "unsigned long long **x"},
    {"r^v", "const void *", "const void *x"},
    {"@", "id", "id x"},
    {"^@", "id *", "id *x"},
    {"@\"NSString\"", "NSString *", "NSString *x"},
    {"@\"K<P><Q>\"", "K<P, Q> *", "K<P, Q> *x"},
    {"@\"<P>\"", "id<P>", "id<P> x"},
    {"@?", "id /* block */", "id /* block */ x"},
    {"@?<v@?>", "void (^)(void)", "void (^x)(void)"},
    {"@?<@\"K\"@?i@?<v@?d>>", "K *(^)(int, void (^)(double))", "K *(^x)(int, void (^)(double))"},
    {"[2[3f]]", "float[2][3]", "float x[2][3]"},
    {"[2^i]", "int *[2]", "int *x[2]"},
    {"^[3i]", "int (*)[3]", "int (*x)[3]"},
    {"{CGPoint=dd}", "struct CGPoint", "struct CGPoint x"},
    {"^{Opaque=}", "struct Opaque *", "struct Opaque *x"},
    {"(U=if)", "union U", "union U x"},
    {"{?=\"a\"@\"b\"@\"K\"\"c\"b3}", "struct { id a; K *b; unsigned int c : 3; }",
     "struct { id a; K *b; unsigned int c : 3; } x"},
    {"{map<int, void (int)>=^v}", "struct map<int, void (int)>", "struct map<int, void (int)> x"},
    {"jd", "_Complex double", "_Complex double x"},
    {"Ai", "_Atomic(int)", "_Atomic(int) x"},
};

START_TEST(spells_types) {
    const char *encoding = spellings[_i].encoding;
    ck_assert_str_eq(rs_encoding_spell(arena, encoding, NULL), spellings[_i].type);
    ck_assert_str_eq(rs_encoding_spell(arena, encoding, "x"), spellings[_i].declaration);
    ck_assert_str_eq(rs_declarator(arena, spellings[_i].type, "x"), spellings[_i].declaration);
    ck_assert_uint_eq(rs_encoding_length(rs_format_text(arena, "%s16@0", encoding)),
                      strlen(encoding));
}

static const char *const malformed[] = {"",
                                        "r",
                                        "z",
                                        "{A",
                                        "{A=i",
                                        "{A=i)",
                                        "[i]",
                                        "[3i",
                                        "b",
                                        "@\"",
                                        "@?<v",
                                        "@?<1>",
                                        "{A=1}",
                                        "{A=\"",
                                        "{A<=i}",
                                        "\xc3\xa9",
                                        "[99999999999999999999i]"};

START_TEST(refuses_malformed_types) {
    int64_t size, alignment;
    ck_assert_uint_eq(rs_encoding_length(malformed[_i]), 0);
    ck_assert_ptr_null(rs_encoding_spell(arena, malformed[_i], NULL));
    ck_assert(!rs_encoding_measure(malformed[_i], 8, &size, &alignment));
}

static size_t length_of_pointers(size_t depth) {
    g_autofree char *pointers = g_strnfill(depth, '^');
    return rs_encoding_length(rs_format_text(arena, "%si", pointers));
}

START_TEST(limits_depth) {
    ck_assert_uint_eq(length_of_pointers(RS_MAX_DEPTH), RS_MAX_DEPTH + 1);
    ck_assert_uint_eq(length_of_pointers(RS_MAX_DEPTH + 1), 0);
    ck_assert_uint_eq(length_of_pointers(1000000), 0);
}

/* A size of 0 stands for one that is not shown. */
static const struct {
    const char *encoding;
    int64_t pointer_size, size, alignment;
} shapes[] = {
    {"@?", 8, 8, 8},
    {"^{A}", 4, 4, 4},
    {"{A=cd}", 8, 16, 8},
    {"{A=cd}", 4, 12, 4},
    {"{A=c[3s]c}", 8, 10, 2},
    {"(U=[5c]i)", 8, 8, 4},
    {"jf", 8, 8, 4},
    {"Aq", 4, 8, 8},
    {"{A}", 8},
    {"{A=b1}", 8},
    {"D", 8},
    {"{?=[4]}", 8},
    {"[9999999999[9999999999q]]", 8},
};

START_TEST(measures_types) {
    int64_t size = 0, alignment = 0;
    bool shown =
        rs_encoding_measure(shapes[_i].encoding, shapes[_i].pointer_size, &size, &alignment);
    ck_assert(shown == (shapes[_i].size > 0));
    ck_assert_int_eq(size, shapes[_i].size);
    ck_assert_int_eq(alignment, shapes[_i].alignment);
}

static const struct {
    const char *one, *other;
    bool mixed_widths, agree;
} pairs[] = {
    {"B", "c", false, true},
    {"^B", "*", false, true},
    {"r*", "*", false, true},
    {"@\"A\"", "@", false, true},
    {"^{A=ii}", "^{A}", false, true},
    {"{P=ff}", "{P=dd}", true, true},
    {"i", "q", true, true},
    {"i", "q", false, false},
    {"i", "I", true, false},
    {"@", "@?", false, true},
    {"#", "@?<v@?>", false, true},
    {"@", ":", false, false},
    {"{A=ii}", "{B=ii}", false, false},
    {"{?=ii}", "{?=iii}", false, false},
    {"^i", "^d", false, false},
};

START_TEST(compares_types) {
    bool mixed = pairs[_i].mixed_widths;
    ck_assert(rs_encodings_agree(pairs[_i].one, pairs[_i].other, mixed) == pairs[_i].agree);
    ck_assert(rs_encodings_agree(pairs[_i].other, pairs[_i].one, mixed) == pairs[_i].agree);
}

static const struct {
    const char *selector, *encoding, *declaration;
} methods[] = {
    {"eat", "v16@0:8", "- (void)eat"},
    {"eat", "v@:", "- (void)eat"},
    {"release", "Vv8@0:4", "- (oneway void)release"},
    {"put:at:", "B28@0:8o^@16i24", "- (BOOL)put:(out id *)arg1 at:(int)arg2"},
    {"add::", "v24@0:8i16i20", "- (void)add:(int)arg1 :(int)arg2"},
    {"mix:with:", "48@0:81632", "- (?)mix:(?)arg1 with:(?)arg2"},
    {"eat:", "v16@0:8"},
    {"eat", "v20@0:8i16"},
    {"eat", "v16@0:8}"},
    {"eat", "v"},
    {"eat", ""},
};

START_TEST(declares_methods) {
    rs_method method = {methods[_i].selector, methods[_i].encoding};
    ck_assert(rs_method_decode(arena, &method, false) == (methods[_i].declaration != NULL));
    ck_assert_pstr_eq(method.declaration, methods[_i].declaration);
}

START_TEST(keeps_what_the_author_wrote) {
    rs_parameter format = {"format", "NSString *"};
    rs_method method = {"log:level:", "@32@0:8@16q24", .return_type = "instancetype",
                        .variadic = true};
    RS_APPEND(arena, method.parameters, &format);
    ck_assert(rs_method_decode(arena, &method, true));
    ck_assert_str_eq(method.declaration,
                     "+ (instancetype)log:(NSString *)format level:(long long)arg2, ...");
}

START_TEST(decodes_a_property) {
    rs_property property = {"on", "TB,N,GisOn,SturnOn:,V_on"};
    ck_assert(rs_property_decode(arena, &property, false));
    ck_assert_str_eq(property.getter, "isOn");
    ck_assert_str_eq(property.setter, "turnOn:");
    ck_assert_str_eq(property.ivar, "_on");
    ck_assert_str_eq(property.declaration,
                     "@property (nonatomic, getter=isOn, setter=turnOn:) BOOL on");
}

START_TEST(decodes_a_type_with_a_comma) {
    rs_property property = {"pair", "T{pair<int, int>=ii},R,D"};
    ck_assert(rs_property_decode(arena, &property, true));
    ck_assert(property.dynamic);
    ck_assert_ptr_null(property.setter);
    ck_assert_str_eq(property.declaration,
                     "@property (class, readonly) struct pair<int, int> pair");
}

START_TEST(keeps_a_property_type) {
    rs_property property = {"done", "T@?,C", .type = "NSArray<void (^)(void)> *(^ _Nullable)(int)"};
    ck_assert(rs_property_decode(arena, &property, false));
    ck_assert_str_eq(property.setter, "setDone:");
    ck_assert_str_eq(property.declaration,
                     "@property (copy) NSArray<void (^)(void)> *(^ _Nullable done)(int)");
}

static const char *const malformed_attributes[] = {NULL, "", "N", "Tz", "Tii", "Ti,", "Ti,,N"};

START_TEST(refuses_malformed_attributes) {
    rs_property property = {"x", malformed_attributes[_i]};
    ck_assert(!rs_property_decode(arena, &property, false));
    ck_assert_ptr_null(property.declaration);
}

int main(void) {
    TCase *tests = tcase_create("encodings");
    tcase_add_checked_fixture(tests, make_model, free_model);
    tcase_add_loop_test(tests, spells_types, 0, G_N_ELEMENTS(spellings));
    tcase_add_loop_test(tests, refuses_malformed_types, 0, G_N_ELEMENTS(malformed));
    tcase_add_test(tests, limits_depth);
    tcase_add_loop_test(tests, measures_types, 0, G_N_ELEMENTS(shapes));
    tcase_add_loop_test(tests, compares_types, 0, G_N_ELEMENTS(pairs));
    tcase_add_loop_test(tests, declares_methods, 0, G_N_ELEMENTS(methods));
    tcase_add_test(tests, keeps_what_the_author_wrote);
    tcase_add_test(tests, decodes_a_property);
    tcase_add_test(tests, decodes_a_type_with_a_comma);
    tcase_add_test(tests, keeps_a_property_type);
    tcase_add_loop_test(tests, refuses_malformed_attributes, 0, G_N_ELEMENTS(malformed_attributes));

    return run_tests("encodings", tests);
}
