uniform float size;
flat in vec4 tint;
out vec4 colour;

void main()
{
    float disc_coverage = size * density > 2 ? coverage((length(gl_PointCoord - 0.5) - 0.45) * size) : 1;
    colour = vec4(tint.rgb, tint.a * disc_coverage);
}
