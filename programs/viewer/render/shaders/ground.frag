uniform sampler2D colours;
in vec3 position;
in vec2 texel;
in float is_cut;
out vec4 colour;

const vec3 SOIL = vec3(0.33, 0.27, 0.22);

void main()
{
    vec4 surface = texture(colours, texel, -0.6); // Ground at a slant would otherwise blur.
    if (is_cut > 0) surface = vec4(SOIL * (1 - 0.4 * is_cut), 0);
    colour = vec4(seen_from_afar(surface.rgb, surface.a, position), 1);
}
