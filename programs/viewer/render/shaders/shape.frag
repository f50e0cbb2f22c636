uniform sampler2D atlas;
flat in vec4 tint;
flat in vec4 shape;
flat in int is_glyph;
in vec2 local;
out vec4 colour;

void main()
{
    vec2 past = abs(local) - shape.xy;
    float outside = length(max(past, 0)) + min(max(past.x, past.y), 0) - shape.z;
    float share = coverage(shape.w > 0 ? abs(outside) - shape.w / 2 : outside);
    if (is_glyph != 0) share = pow(textureLod(atlas, local, 0).r, 0.8);
    colour = vec4(tint.rgb, tint.a * share);
}
