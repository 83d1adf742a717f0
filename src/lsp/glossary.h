/* The rewriter's own words, which stand for no entity of the model. */
#ifndef RS_LSP_GLOSSARY_H
#define RS_LSP_GLOSSARY_H

/* Lines of Objective-C or comment that explain `word`, or NULL. The caller frees them. */
char *lsp_explain_word(const char *word);

#endif
