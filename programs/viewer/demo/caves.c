#include "viewer/demo/demo.h"

#include <math.h>
#include <string.h>

enum {
    HALL_COLUMNS = 6,
    HALL_ROWS = 5,
    LOBE_COUNT = 9,
    PILLAR_COUNT = 4, // In each hall.
};

typedef struct cave_builder {
    uint8_t *cells;
    uint32_t width, height;
    rng generator;
} cave_builder;

// The outermost cells stay walls.
static void fill_disc(cave_builder *builder, vf_point centre, float radius, uint8_t value)
{
    const int left = (int)fmaxf(centre.x - radius, 1), top = (int)fmaxf(centre.y - radius, 1);
    const int right = (int)fminf(centre.x + radius, (float)builder->width - 2);
    const int bottom = (int)fminf(centre.y + radius, (float)builder->height - 2);
    for (int y = top; y <= bottom; y++)
        for (int x = left; x <= right; x++)
            if (hypotf((float)x + 0.5f - centre.x, (float)y + 0.5f - centre.y) < radius)
                builder->cells[(size_t)y * builder->width + (size_t)x] = value;
}

static vf_point near_to(cave_builder *builder, vf_point centre, float reach)
{
    return rng_point(&builder->generator, (vf_rect){centre.x - reach, centre.y - reach,
                                                    centre.x + reach, centre.y + reach});
}

static void dig_tunnel(cave_builder *builder, vf_point from, vf_point to, float pitch)
{
    const float bend = 0.2f * rng_normal(&builder->generator);
    const float radius = pitch * (0.05f + 0.07f * rng_uniform(&builder->generator));
    const vf_point direction = {to.x - from.x, to.y - from.y};
    const int steps = (int)pitch;
    for (int step = 0; step <= steps; step++) {
        const float fraction = (float)step / (float)steps,
                    swerve = bend * sinf((float)M_PI * fraction);
        const vf_point at = {from.x + fraction * direction.x - swerve * direction.y,
                             from.y + fraction * direction.y + swerve * direction.x};
        fill_disc(builder, near_to(builder, at, radius / 4), radius, 0);
    }
}

static vf_point dig_hall(cave_builder *builder, vf_point middle, float pitch)
{
    const vf_point hall = near_to(builder, middle, pitch / 7);
    const float size = pitch * (0.17f + 0.1f * rng_uniform(&builder->generator));
    for (int lobe = 0; lobe < LOBE_COUNT; lobe++)
        fill_disc(builder, near_to(builder, hall, size), size, 0);
    for (int pillar = 0; pillar < PILLAR_COUNT; pillar++) {
        const vf_point at = near_to(builder, hall, 1.2f * size);
        fill_disc(builder, at, pitch * (0.04f + 0.04f * rng_uniform(&builder->generator)), 1);
    }
    return hall;
}

void demo_caves(uint8_t *cells, uint32_t width, uint32_t height)
{
    memset(cells, 1, (size_t)width * height);
    cave_builder builder = {cells, width, height, {7}};
    const vf_point pitch = {(float)width / HALL_COLUMNS, (float)height / HALL_ROWS};
    vf_point halls[HALL_ROWS][HALL_COLUMNS];
    for (int row = 0; row < HALL_ROWS; row++)
        for (int column = 0; column < HALL_COLUMNS; column++)
            halls[row][column] = dig_hall(
                &builder,
                (vf_point){((float)column + 0.5f) * pitch.x, ((float)row + 0.5f) * pitch.y},
                pitch.x);

    // Every hall joins one before it, so all are joined, and some join two.
    for (int row = 0; row < HALL_ROWS; row++) {
        for (int column = 0; column < HALL_COLUMNS; column++) {
            const float choice = rng_uniform(&builder.generator);
            if (column > 0 && (row == 0 || choice < 0.7f))
                dig_tunnel(&builder, halls[row][column - 1], halls[row][column], pitch.x);
            if (row > 0 && (column == 0 || choice > 0.3f))
                dig_tunnel(&builder, halls[row - 1][column], halls[row][column], pitch.x);
        }
    }
}
