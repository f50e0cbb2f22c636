// The uniforms are those of a field_layer.
uniform usampler2D regions;
uniform sampler2D distances, borders, ramp;
uniform float brightness, full_scale, growth, glow;
uniform bool has_lines, has_borders;
uniform uint highlight;
uniform float zoom, cells_per_point;
in vec2 cell;
out vec4 colour;

const float CONTOURS = 16;

ivec2 texel(vec2 at)
{
    return clamp(ivec2(floor(at)), ivec2(0), textureSize(regions, 0) - 1);
}

uint region_at(vec2 at)
{
    return texelFetch(regions, texel(at), 0).r;
}

// Blends the four nearest cells, but for walls, whose distance is infinite.
float smooth_distance()
{
    vec2 fraction = fract(cell - 0.5), sum = vec2(0);
    for (int i = 0; i < 4; i++) {
        vec2 corner = corner_of(i), weights = mix(1 - fraction, fraction, corner);
        float value = texelFetch(distances, texel(cell - 0.5 + corner), 0).r;
        if (abs(value) < 1e37) sum += weights.x * weights.y * vec2(value, 1);
    }
    return sum.x / max(sum.y, 1e-6);
}

vec3 with_distance(vec3 fill, vec3 hue)
{
    float level = smooth_distance() / full_scale;
    float band = level * CONTOURS;
    float contour = 1 - min(abs(fract(band + 0.5) - 0.5) / max(fwidth(band), 1e-6), 1);
    if (brightness == 0) return texture(ramp, vec2(1 - level, 0.5)).rgb * (1 - 0.3 * contour);
    return mix(fill, hue, 0.5 * exp(-4 * level) + 0.12 * contour);
}

vec3 with_lines(vec3 fill, vec3 hue, uint region)
{
    if (has_borders) {
        float border = texelFetch(borders, texel(cell), 0).r;
        fill = mix(fill, hue, 0.55 * brightness * exp(-border / glow));
        return mix(fill, hue, (0.3 + brightness) * coverage(border * zoom - 0.8));
    }
    float reach = max(0.9 * cells_per_point, cells_per_point / density);
    uint beside = region_at(cell + vec2(reach, 0)), above = region_at(cell + vec2(0, reach));
    bool is_on_line = (beside != region && beside < WRONG_REGION) ||
                      (above != region && above < WRONG_REGION);
    return is_on_line ? mix(fill, hue, 0.75) : fill;
}

void main()
{
    uint region = region_at(cell);
    vec3 hue = brightness > 0 ? region_colour(region) : vec3(0.45, 0.5, 0.62);
    vec3 fill = mix(BACKGROUND, hue, brightness);
    if (full_scale > 0) fill = with_distance(fill, hue);
    if (has_lines) fill = with_lines(fill, hue, region);
    if (region == highlight) fill = mix(fill, hue, 0.3);
    if (growth > 0) {
        float age = 1 - texelFetch(distances, texel(cell), 0).r / growth;
        fill = age < 0 ? BACKGROUND : mix(fill, hue, exp(-14 * age));
    }
    colour = vec4(region == NO_REGION ? BACKGROUND : region == WRONG_REGION ? RED : fill, 1);
}
