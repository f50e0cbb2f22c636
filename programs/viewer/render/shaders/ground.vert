layout(location = 0) in vec4 corners; // Of a patch, in the world.
uniform sampler2D heights;
uniform vec4 area; // Of the level.
uniform vec3 eye;
uniform vec2 extent;
uniform float near, sea_level;
uniform int quads; // Along a patch's side.
out vec3 position;
out vec2 texel;
out float is_cut;

// The outer ring of vertices hangs below the ring within, as a skirt that hides the cracks between
// patches of two sizes. At the world's edge it goes down to the sea.
void main()
{
    ivec2 ring = ivec2(gl_VertexID % (quads + 3), gl_VertexID / (quads + 3)) - 1;
    ivec2 vertex = clamp(ring, 0, quads);
    vec2 share = vec2(vertex) / quads, place = corners.xy * (1 - share) + corners.zw * share;
    vec2 size = textureSize(heights, 0);
    texel = ((place - area.xy) / (area.zw - area.xy) * (size - 1) + 0.5) / size;
    float height = textureLod(heights, texel, 0).r;

    bool is_edge = (ring.x != vertex.x && (place.x <= 0 || place.x >= extent.x)) ||
                   (ring.y != vertex.y && (place.y <= 0 || place.y >= extent.y));
    is_cut = float(is_edge);
    if (ring != vertex) height = max(height - (corners.z - corners.x) / 8, sea_level);
    if (is_edge) height = sea_level;

    position = vec3(place, height) - eye;
    vec3 seen = position * mat3(right, up, forward);
    float depth = flat_depth > 0 ? flat_depth : seen.z;
    vec2 middle = to_clip_space(lens.xy).xy;
    gl_Position = vec4(middle * depth + 2 * lens.z * seen.xy / window, depth - 2 * near, depth);
}
