uniform usampler2D walls;
uniform float cells_per_point;
in vec2 cell;
out vec4 colour;

const vec3 ROCK = vec3(0.125, 0.141, 0.188), FACE = vec3(0.42, 0.47, 0.58);

bool is_wall(vec2 at)
{
    return texelFetch(walls, clamp(ivec2(floor(at)), ivec2(0), textureSize(walls, 0) - 1), 0).r > 0u;
}

void main()
{
    if (!is_wall(cell)) discard;
    bool is_deep = true;
    for (int i = 0; i < 4; i++)
        is_deep = is_deep && is_wall(cell + (2 * corner_of(i) - 1) * min(cells_per_point, 1));
    colour = vec4(is_deep ? ROCK : FACE, 1);
}
