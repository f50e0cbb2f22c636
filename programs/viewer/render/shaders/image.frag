uniform sampler2D image;
in vec2 cell;
out vec4 colour;

void main()
{
    colour = vec4(texture(image, cell / textureSize(image, 0)).rgb, 1);
}
