#version 330 core
// Comes before every shader.

const uint NO_REGION = 0xffffffffu, WRONG_REGION = 0xfffffffeu;
const vec3 BACKGROUND = vec3(0.059, 0.071, 0.106), RED = vec3(1, 0.251, 0.376);

uniform vec2 window;   // Its size in points.
uniform float density; // Pixels per point.
uniform sampler2D palette;

vec4 to_clip_space(vec2 position)
{
    return vec4(vec2(2, -2) * position / window + vec2(-1, 1), 0, 1);
}

// A corner of a quad that is drawn as a strip of four vertices.
vec2 corner_of(int vertex)
{
    return vec2(vertex & 1, vertex >> 1);
}

// The palette is pale, for a light background, so saturate it for a dark one.
vec3 region_colour(uint region)
{
    vec3 soft = texelFetch(palette, ivec2(region % uint(textureSize(palette, 0).x), 0), 0).rgb;
    return soft * soft / max(soft.r, max(soft.g, soft.b));
}

// How much of a pixel a shape covers, from the signed distance to its outline in points.
float coverage(float outside)
{
    return clamp(0.5 - outside * density, 0, 1);
}
