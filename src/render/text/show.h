/* The parts of `show`. Each adds rows to the printer. */
#ifndef RS_RENDER_TEXT_SHOW_H
#define RS_RENDER_TEXT_SHOW_H

#include "render/text/printer.h"

enum { RS_INDENT = 4 };

/* Code, and after it `// remark` if there is one. */
void rs_add_code(rs_printer *p, int indent, rs_text_cell code, const char *remark);

/* "unsigned int _mode : 3;" */
const char *rs_ivar_declaration(rs_printer *p, const rs_ivar *ivar);

/* The ivars with their offsets and padding, and the closing brace with the instance's size. */
void rs_add_layout(rs_printer *p, const rs_class *class, int64_t pointer_size);

/* `body` may be NULL. */
void rs_add_body(rs_printer *p, const rs_body *body);

/* The swizzles, each under the method or function that makes it. */
void rs_add_hooks(rs_printer *p, const rs_model *model);

void rs_add_blocks(rs_printer *p, const rs_model *model, bool bodies);

#endif
