#include "run.h"

#include <glib.h>
#include <rewrite-scan/analysis.h>
#include <stdlib.h>

/* "text role=type-or-value" for each piece, with bars between. Frees the pieces. */
static char *summarize(rs_pieces *pieces) {
    if (!pieces)
        return NULL;
    GString *text = g_string_new(NULL);
    RS_EACH (piece, pieces->pieces) {
        const char *detail = piece->type ? piece->type : piece->value;
        g_string_append_printf(text, "%s%s %s%s%s", text->len > 0 ? "|" : "", piece->text,
                               rs_piece_role_name(piece->role), detail ? "=" : "",
                               detail ? detail : "");
        ck_assert_ptr_nonnull(piece->meaning);
    }
    rs_pieces_free(pieces);
    return g_string_free(text, FALSE);
}

static const struct {
    rs_pieces *(*explain)(const char *);
    const char *input, *summary;
} cases[] = {
    {rs_explain_encoding, "v20@0:8i16",
     "v result=void|20 frame_size|@ self=id|0 offset|: cmd=SEL|8 offset|i argument=int|16 offset"},
    {rs_explain_encoding, "r*@:", "r* result=const char *|@ self=id|: cmd=SEL"},
    {rs_explain_encoding, "^i", "^i type=int *"},
    {rs_explain_encoding, "v16@0:8{"},
    {rs_explain_encoding, ""},
    {rs_explain_encoding, NULL},
    {rs_explain_attributes, "T@\"K\",R,C,N,Gk,V_k",
     "T@\"K\" type=K *|R readonly|C copy|N nonatomic|Gk getter=k|V_k ivar=_k"},
    {rs_explain_attributes, "T,?,&,W,D,Ss:,P",
     "T type|? optional|& retain|W weak|D dynamic|Ss: setter=s:|P other"},
    {rs_explain_attributes, "N"},
    {rs_explain_attributes, NULL},
};

START_TEST(explains_piece_by_piece) {
    g_autofree char *summary = summarize(cases[_i].explain(cases[_i].input));
    ck_assert_pstr_eq(summary, cases[_i].summary);
}

int main(void) {
    TCase *tests = tcase_create("pieces");
    tcase_add_loop_test(tests, explains_piece_by_piece, 0, G_N_ELEMENTS(cases));
    return run_tests("pieces", tests);
}
