/* The files that the page names, and the lines of them that it quotes. */
#ifndef RS_RENDER_PAGE_EXCERPTS_H
#define RS_RENDER_PAGE_EXCERPTS_H

#include <cJSON.h>
#include <rewrite-scan/model.h>

typedef struct rs_excerpts rs_excerpts;

rs_excerpts *rs_excerpts_new(const rs_model *model);
void rs_excerpts_free(rs_excerpts *excerpts);

/* An input keeps its index in the model, and headers follow. A file that is read twice, with other
 * flags, has its first index. `member` is of an archive, or NULL. Borrows `path`. */
size_t rs_excerpts_file_index(rs_excerpts *excerpts, const char *path, const char *member);

/* Whether the file is an input that shows the rewriter's records. */
bool rs_excerpts_is_rewritten(rs_excerpts *excerpts, const char *path);

/* Asks for whole lines. Those in the SDK's text are never given. */
void rs_excerpts_want(rs_excerpts *excerpts, const char *path, uint32_t line, uint32_t end_line);

/* Not so for standard input and pipes, which the scan has used up. */
bool rs_can_read_again(const char *path);

/* Reads the files: QuotedFile[] of data.d.ts. */
cJSON *rs_excerpts_to_json(rs_excerpts *excerpts);

#endif
