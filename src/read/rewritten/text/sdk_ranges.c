#include "read/rewritten/text/sdk_ranges.h"

#include "read/rewritten/text/heads.h"

/* The SDK's C headers have no @end, but nearly all of them mark availability. */
static const char *past_c_headers(rs_span rest) {
    for (const char *at; (at = rs_span_find(rest, "availability("));)
        rest.start = rs_line_end((rs_span){at, rest.end});
    return rest.start;
}

/* The user's text starts at `limit`. */
static void end_range(const rs_input *input, rs_span *range, const char *limit) {
    if (range->end && range->start < limit) {
        range->end = past_c_headers((rs_span){MIN(range->end, limit), limit});
        rs_location location = rs_locate(input, *range);
        RS_APPEND(input->model->arena, input->file->sdk_ranges,
                  RS_COPY(input->model->arena, &location));
    }
    *range = (rs_span){0};
}

/* Passes the functions that start before `limit`. Any that is the user's ends the range. */
static guint pass_functions(const rs_input *input, rs_span *range, guint next, const char *limit) {
    const GPtrArray *functions = input->slices.chunks[RS_CHUNK_FUNCTION];
    for (guint end = rs_count_up_to(functions, limit); next < end; next++) {
        const rs_chunk *function = functions->pdata[next];
        if (rs_is_generated(function) || rs_span_is(function->name, "main"))
            end_range(input, range, function->text.start);
    }
    return next;
}

void rs_find_sdk_ranges(const rs_input *input) {
    const rs_slices *slices = &input->slices;
    rs_span range = {slices->text.start, slices->preamble_end};
    guint next = 0;
    RS_EACH_IN (rs_heading, header, slices->headers) {
        if (header->forward)
            continue;
        next = pass_functions(input, &range, next, header->text.start);
        if (header->sdk)
            range = (rs_span){range.start ? range.start : header->text.start,
                              header->ended ? header->text.end : header->name.end};
        else
            end_range(input, &range, header->text.start);
    }
    pass_functions(input, &range, next, slices->text.end);
    end_range(input, &range, slices->text.end);
}
