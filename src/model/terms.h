/* Terms: what a reader can tell of an expression's value, in a form that is the same for every
 * reader. A local variable stands for the term that was assigned to it. */
#ifndef RS_MODEL_TERMS_H
#define RS_MODEL_TERMS_H

#include <rewrite-scan/model.h>

typedef enum {
    RS_TERM_UNKNOWN,
    RS_TERM_NIL, /* also a variable that has no value yet */
    RS_TERM_SELF,
    RS_TERM_CMD,
    RS_TERM_PARAMETER, /* `index`, after self and _cmd; if it is a block's, that block's `name` */
    RS_TERM_NAME,      /* a class, a selector or a string, written out */
    RS_TERM_BLOCK,     /* a literal; its `name` is made up */
    RS_TERM_LITERAL,   /* @1, @[...], @{...} or {...}; `name` is the selector that makes it */
    RS_TERM_SEND,      /* the parts are the receiver and the arguments */
    RS_TERM_CALL,      /* of a C function or a block */
    RS_TERM_CHOICE,    /* one of its parts */
    RS_TERM_ELEMENT    /* each element of its part in turn, in the loop over the variable `name` */
} rs_term_kind;

typedef enum {
    RS_TERM_OF_ANY_TYPE,
    RS_TERM_OF_BLOCK,
    RS_TERM_OF_CLASS,
    RS_TERM_OF_SELECTOR,
    RS_TERM_OF_METHOD
} rs_term_type;

typedef struct rs_term {
    rs_term_kind kind;
    rs_term_type type;
    const char *name;
    size_t index;
    RS_LIST(struct rs_term) parts;
    /* Only while a body is read: */
    size_t size;   /* how many terms are under it */
    bool kept;     /* it is handed to something that may keep it alive */
    bool released; /* it is sent `release` or `autorelease` */
} rs_term;

/* A send or a call that may take part in a swizzle. */
typedef struct rs_call {
    rs_term *term;
    rs_location location;
} rs_call;

#endif
