// Tints each region by its tower's team, and lights up its border.
shader_type canvas_item;

uniform sampler2D regions : filter_nearest;
uniform sampler2D borders : filter_linear;
uniform vec4 colors[32];

void fragment() {
	int region = int(round(texture(regions, UV).r * 255.0));
	float border = texture(borders, UV).r;
	float glow = 0.13 + 0.13 * exp(-border / 16.0) + 0.35 * (1.0 - smoothstep(0.3, 1.8, border));
	COLOR = vec4(mix(vec3(0.06, 0.075, 0.09), colors[region].rgb, glow), 1.0);
}
