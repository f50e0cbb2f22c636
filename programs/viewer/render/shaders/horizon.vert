out vec3 direction;

// Covers the window, behind everything else.
void main()
{
    vec2 point = corner_of(gl_VertexID) * window;
    direction = mat3(right, up, forward) * vec3(vec2(1, -1) * (point - lens.xy) / lens.z, 1);
    gl_Position = vec4(to_clip_space(point).xy, 1, 1);
}
