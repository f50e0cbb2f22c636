// The inputs are the members of an overlay_shape.
layout(location = 0) in vec4 ends;
layout(location = 1) in vec2 detail; // The radius and the outline.
layout(location = 2) in uvec2 colour_and_kind;
flat out vec4 tint;
flat out vec4 shape; // Half the sides of a box, the radius around it, and the outline's width.
out vec2 local; // From the shape's middle.

const uint CAPSULE = 0u, BOX = 1u;

void main()
{
    uint kind = colour_and_kind.y;
    tint = vec4(uvec4(colour_and_kind.x) >> uvec4(24, 16, 8, 0) & 0xffu) / 255;

    // A capsule is a rounded box with no height, turned along its line.
    vec2 corner = corner_of(gl_VertexID), span = ends.zw - ends.xy;
    vec2 along = kind == CAPSULE && length(span) > 1e-3 ? normalize(span) : vec2(1, 0);
    shape = vec4(kind == BOX ? span / 2 - detail.x : vec2(length(span) / 2, 0), detail.xy);
    local = (2 * corner - 1) * (shape.xy + detail.x + detail.y / 2 + 1);
    vec2 position = ends.xy + span / 2 + along * local.x + vec2(-along.y, along.x) * local.y;
    gl_Position = to_clip_space(position);
}
