// Files that the build puts into the program, each with a NUL after it.
#ifndef PROGRAMS_VIEWER_RENDER_EMBEDDED_H
#define PROGRAMS_VIEWER_RENDER_EMBEDDED_H

extern const unsigned char embedded_font[];
extern const unsigned char embedded_common_glsl[];
extern const unsigned char embedded_quad_vert[], embedded_field_frag[], embedded_walls_frag[];
extern const unsigned char embedded_terrain_glsl[], embedded_ground_vert[], embedded_ground_frag[],
    embedded_horizon_vert[], embedded_horizon_frag[];
extern const unsigned char embedded_agent_vert[], embedded_agent_frag[];
extern const unsigned char embedded_shape_vert[], embedded_shape_frag[];

#endif
