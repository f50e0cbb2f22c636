uniform usampler2D walls;
uniform float cells_per_point;
in vec2 cell;
out vec4 colour;

const vec3 ROCK = vec3(0.125, 0.141, 0.188), FACE = vec3(0.42, 0.47, 0.58);
const vec3 CHEAP = vec3(0.75, 0.9, 1), DEAR = vec3(0.85, 0.47, 0.16);

uint ground_at(vec2 at)
{
    return texelFetch(walls, clamp(ivec2(floor(at)), ivec2(0), textureSize(walls, 0) - 1), 0).r;
}

bool is_wall(vec2 at)
{
    return ground_at(at) == 1u;
}

void main()
{
    if (ground_at(cell) == 0u) discard;
    float doublings = (float(ground_at(cell)) - 128) / 10;
    colour = vec4(doublings < 0 ? CHEAP : DEAR, min(0.12 + 0.13 * abs(doublings), 0.8));
    if (!is_wall(cell)) return;
    bool is_deep = true;
    for (int i = 0; i < 4; i++)
        is_deep = is_deep && is_wall(cell + (2 * corner_of(i) - 1) * min(cells_per_point, 1));
    colour = vec4(is_deep ? ROCK : FACE, 1);
}
