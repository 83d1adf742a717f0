/* The page on either side of its data. assemble.py makes the definitions from page.html. */
#ifndef RS_RENDER_PAGE_TEMPLATE_H
#define RS_RENDER_PAGE_TEMPLATE_H

extern const unsigned char rs_page_before_data[], rs_page_after_data[];

#endif
