uniform float diameter;
flat in vec4 tint;
out vec4 colour;

void main()
{
    float from_centre = length(gl_PointCoord - 0.5) * (diameter + 1 / density);
    colour = vec4(tint.rgb, tint.a * coverage(from_centre - diameter / 2));
}
