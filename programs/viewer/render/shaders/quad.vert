uniform vec4 corners; // In the window.
uniform vec4 cells;   // The same corners, in texels.
out vec2 cell;

void main()
{
    vec2 corner = corner_of(gl_VertexID);
    cell = mix(cells.xy, cells.zw, corner);
    gl_Position = to_clip_space(mix(corners.xy, corners.zw, corner));
}
