uniform vec4 corners; // In the window.
uniform vec4 cells;   // The same corners in the sheet's grid.
out vec2 cell;

void main()
{
    vec2 corner = corner_of(gl_VertexID);
    cell = mix(cells.xy, cells.zw, corner);
    gl_Position = place(mix(corners.xy, corners.zw, corner));
}
