layout(location = 0) in vec2 point;
layout(location = 1) in uint region;
uniform vec4 anchor; // A point of the world, and its position in the window.
uniform vec2 zoom;
uniform float diameter, opacity;
flat out vec4 tint;

void main()
{
    gl_Position = to_clip_space(anchor.zw + (point - anchor.xy) * zoom);
    gl_PointSize = diameter * density + 1; // With room for a soft rim.
    tint = vec4(region == NO_REGION ? vec3(0.5) : mix(region_colour(region), vec3(1), 0.12), opacity);
    if (region == WRONG_REGION) tint = vec4(RED, 1);
}
