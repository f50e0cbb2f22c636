// The inputs are the members of an overlay_shape.
layout(location = 0) in vec4 ends;
layout(location = 1) in vec2 detail; // The radius and the outline.
layout(location = 2) in uint rgba;
flat out vec4 tint;
flat out vec3 shape; // Half the capsule's length, its radius, and the outline's width.
out vec2 local;      // From its middle, along and across it.

void main()
{
    tint = vec4(uvec4(rgba) >> uvec4(24, 16, 8, 0) & 0xffu) / 255;
    vec2 span = ends.zw - ends.xy, along = length(span) > 1e-3 ? normalize(span) : vec2(1, 0);
    shape = vec3(length(span) / 2, detail);
    local = (2 * corner_of(gl_VertexID) - 1) * (vec2(shape.x, 0) + detail.x + detail.y / 2 + 1);
    vec2 position = ends.xy + span / 2 + along * local.x + vec2(-along.y, along.x) * local.y;
    gl_Position = to_clip_space(position);
}
