// Comes before the terrain's shaders. Positions are in metres from the eye.

uniform vec3 right, up, forward;
uniform vec3 lens;        // The middle of the view and the focal length, in points.
uniform float flat_depth; // Of everything, if there is no perspective. Otherwise 0.
uniform float visibility; // The distance at which haze hides half of a colour.

const vec3 HAZE = vec3(0.74, 0.81, 0.87), ZENITH = vec3(0.27, 0.47, 0.78);

vec3 sky_colour(float rise)
{
    return mix(HAZE, ZENITH, rise / (rise + 0.25));
}

// Water mirrors more of the sky at a low angle, by Schlick's approximation of Fresnel's term.
vec3 seen_from_afar(vec3 surface, float wetness, vec3 position)
{
    if (flat_depth > 0) return surface;
    float range = length(position), fall = abs(position.z) / range;
    float grazing = (1 - fall) * (1 - fall);
    surface = mix(surface, sky_colour(fall), 0.8 * wetness * grazing * grazing);
    float haze = range * range / (visibility * visibility);
    return mix(surface, HAZE, haze / (haze + 1));
}
