flat in vec4 tint;
flat in vec4 shape;
in vec2 local;
out vec4 colour;

void main()
{
    vec2 beyond = abs(local) - shape.xy;
    float outside = length(max(beyond, 0)) + min(max(beyond.x, beyond.y), 0) - shape.z;
    float fraction = coverage(shape.w > 0 ? abs(outside) - shape.w / 2 : outside);
    colour = vec4(tint.rgb, tint.a * fraction);
}
