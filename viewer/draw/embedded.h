// Files that the build puts into the program, each with a NUL after it.
#ifndef VIEWER_DRAW_EMBEDDED_H
#define VIEWER_DRAW_EMBEDDED_H

extern const unsigned char embedded_font[];
extern const unsigned char embedded_common_glsl[];
extern const unsigned char embedded_sheet_vert[], embedded_image_frag[], embedded_field_frag[],
    embedded_walls_frag[];
extern const unsigned char embedded_agent_vert[], embedded_agent_frag[];
extern const unsigned char embedded_mark_vert[], embedded_mark_frag[];

#endif
