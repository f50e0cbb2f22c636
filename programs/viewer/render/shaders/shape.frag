flat in vec4 tint;
flat in vec3 shape;
in vec2 local;
out vec4 colour;

void main()
{
    float outside = length(vec2(max(abs(local.x) - shape.x, 0), local.y)) - shape.y;
    colour = vec4(tint.rgb, tint.a * coverage(shape.z > 0 ? abs(outside) - shape.z / 2 : outside));
}
