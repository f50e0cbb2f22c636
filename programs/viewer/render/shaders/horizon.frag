uniform vec3 eye, sea;
uniform float sea_level;
in vec3 direction;
out vec4 colour;

// The open sea round the world, and the sky.
void main()
{
    vec3 water = direction * (sea_level - eye.z) / min(direction.z, -1e-5);
    colour = vec4(direction.z < 0 ? seen_from_afar(sea, 1, water)
                                  : sky_colour(normalize(direction).z), 1);
}
