uniform sampler2D atlas;
flat in vec4 tint;
flat in vec4 shape;
flat in int is_glyph;
in vec2 local;
out vec4 colour;

void main()
{
    vec2 edits = abs(local) - shape.xy;
    float outside = length(max(edits, 0)) + min(max(edits.x, edits.y), 0) - shape.z;
    float fraction = coverage(shape.w > 0 ? abs(outside) - shape.w / 2 : outside);
    if (is_glyph != 0) fraction = pow(textureLod(atlas, local, 0).r, 0.8);
    colour = vec4(tint.rgb, tint.a * fraction);
}
