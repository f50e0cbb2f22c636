#include "support/answers.h"

#include "support/oracle.h"

#include <math.h>

answers answers_new(size_t count)
{
    return (answers){{new_array(count, sizeof(uint32_t)), new_array(count, sizeof(float)),
                      new_array(count, sizeof(float))},
                     count};
}

void answers_free(answers *given)
{
    free(given->fields.regions);
    free(given->fields.distances);
    free(given->fields.borders);
}

answers answers_of_lookup(vf_diagram *diagram, const vf_point *agents, size_t count)
{
    const answers given = answers_new(count);
    assert_ok(vf_diagram_locate(diagram, packed(agents, count), &given.fields));

    // Without borders, a lookup may take another way.
    answers plain = answers_new(count);
    const vf_fields some = {.regions = plain.fields.regions, .distances = plain.fields.distances};
    assert_ok(vf_diagram_locate(diagram, packed(agents, count), &some));
    assert_memory_equal(some.regions, given.fields.regions, count * sizeof(uint32_t));
    assert_memory_equal(some.distances, given.fields.distances, count * sizeof(float));
    answers_free(&plain);
    return given;
}

answers answers_of_raster(vf_diagram *diagram, const vf_raster_options *raster)
{
    const answers given = answers_new((size_t)raster->width * raster->height);
    assert_ok(vf_diagram_rasterize(diagram, raster, &given.fields));
    return given;
}

vf_raster_options raster_of(uint32_t width, uint32_t height)
{
    vf_raster_options raster = vf_raster_options_default();
    raster.width = width;
    raster.height = height;
    return raster;
}

void assert_same_bytes(const answers *a, const answers *b)
{
    assert_int_equal(a->count, b->count);
    assert_memory_equal(a->fields.regions, b->fields.regions, a->count * sizeof(uint32_t));
    assert_memory_equal(a->fields.distances, b->fields.distances, a->count * sizeof(float));
    assert_memory_equal(a->fields.borders, b->fields.borders, a->count * sizeof(float));
}

static oracle_range true_border(const scene *world, uint32_t region, vf_point point)
{
    if (region == VF_NO_REGION) return (oracle_range){INFINITY, INFINITY};
    if (world->radii)
        return oracle_weighted_border(world->sites, world->radii, world->count, region, point);
    const double border = oracle_border(world->sites, world->count, region, point);
    const double error =
        isinf(border) ? 0
                      : 0x1p-20 * (border + oracle_distance(point, world->sites[region])) + 0x1p-62;
    return (oracle_range){border - error, border + error};
}

void assert_true_answers(const scene *world, const vf_point *points, const answers *given)
{
    const vf_fields *fields = &given->fields;
    for (size_t i = 0; i < given->count; i++) {
        const vf_point point = points[i];
        const uint32_t region = oracle_owner(world->sites, world->radii, world->count, point);
        const float distance =
            region == VF_NO_REGION ? INFINITY : oracle_distance(point, world->sites[region]);
        const oracle_range border = true_border(world, region, point);
        const bool has_border =
            fields->borders[i] >= border.low && fields->borders[i] <= border.high;
        if (fields->regions[i] != region || fields->distances[i] != distance || !has_border)
            fail_msg("%s: (%a, %a) got region %u, distance %a, border %g, and not %u, %a, %g",
                     world->name, point.x, point.y, fields->regions[i], fields->distances[i],
                     fields->borders[i], region, distance, border.high);
    }
}

// That of the largest site there.
static double weight_at(const scene *world, vf_point place)
{
    double radius = 0;
    for (size_t id = 0; world->radii && id < world->count; id++)
        if (world->sites[id].x == place.x && world->sites[id].y == place.y)
            radius = fmax(radius, world->radii[id]);
    return radius * radius;
}

// Where three sites have equal powers. It is not finite for three points in a line, which makes a
// bad agent to test with.
static vf_point circumcentre(const scene *world, vf_point a, vf_point b, vf_point c)
{
    const double bx = (double)b.x - a.x, by = (double)b.y - a.y;
    const double cx = (double)c.x - a.x, cy = (double)c.y - a.y;
    const double twice_area = bx * cy - by * cx;
    if (twice_area == 0) return (vf_point){NAN, INFINITY};
    const double b2 = bx * bx + by * by + (weight_at(world, a) - weight_at(world, b));
    const double c2 = cx * cx + cy * cy + (weight_at(world, a) - weight_at(world, c));
    return (vf_point){(float)(a.x + (cy * b2 - by * c2) / (2 * twice_area)),
                      (float)(a.y + (bx * c2 - cx * b2) / (2 * twice_area))};
}

static vf_point awkward_agent(const scene *world, rng *seeded)
{
    const uint32_t kind = rng_below(seeded, 8);
    if (kind <= 1 || world->count == 0) return rng_point(seeded, world->bounds);
    if (kind == 2) {
        const float reach = ldexpf(1, (int)rng_below(seeded, 96) - 45);
        return rng_point(seeded, (vf_rect){-reach, -reach, reach, reach});
    }

    const vf_point a = world->sites[rng_below(seeded, world->count)];
    if (kind == 3) return a;
    const vf_point b = oracle_neighbour(world->sites, world->count, a, a);
    if (kind == 4)
        return circumcentre(world, a, b, oracle_neighbour(world->sites, world->count, a, b));

    const double out = kind == 5 ? 0 : ldexp(rng_between(seeded, -1, 1), kind == 6 ? 1 : 12);
    const double dx = (double)b.x - a.x, dy = (double)b.y - a.y;
    const double lead = weight_at(world, a) - weight_at(world, b),
                 along = lead != 0 ? lead / (2 * (dx * dx + dy * dy)) : 0;
    return (vf_point){(float)(((double)a.x + b.x) / 2 + along * dx - out * dy),
                      (float)(((double)a.y + b.y) / 2 + along * dy + out * dx)};
}

vf_point *awkward_agents(const scene *world, size_t count)
{
    rng seeded = {count + world->count};
    vf_point *agents = new_array(count, sizeof *agents);
    for (size_t i = 0; i < count; i++) {
        agents[i] = awkward_agent(world, &seeded);
        if (i % 3 == 1) agents[i].x = nextafterf(agents[i].x, i % 2 ? INFINITY : -INFINITY);
    }
    return agents;
}

// Asks for `raster` if there is one, and otherwise looks the points up.
static void assert_exact(const scene *world, vf_warp warp, const vf_raster_options *raster,
                         const vf_point *points, size_t count)
{
    answers given[BACKEND_COUNT];
    vf_point *moved = new_array(count, sizeof *moved);
    for (size_t i = 0; i < BACKEND_COUNT; i++) {
        vf_diagram *diagram = diagram_of(backends[i], world, warp);
        given[i] =
            raster ? answers_of_raster(diagram, raster) : answers_of_lookup(diagram, points, count);
        if (i == 0) assert_ok(vf_diagram_warp(diagram, packed(points, count), moved));
        vf_diagram_destroy(diagram);
    }

    assert_true_answers(world, warp.amplitude > 0 ? moved : points, &given[0]);
    for (size_t i = 1; i < BACKEND_COUNT; i++) assert_same_bytes(&given[0], &given[i]);
    for (size_t i = 0; i < BACKEND_COUNT; i++) answers_free(&given[i]);
    free(moved);
}

void assert_exact_lookups(const scene *world, vf_warp warp, size_t agent_count)
{
    vf_point *agents = awkward_agents(world, agent_count);
    assert_exact(world, warp, NULL, agents, agent_count);
    free(agents);
}

void assert_exact_raster(const scene *world, vf_warp warp, uint32_t width, uint32_t height)
{
    const size_t count = (size_t)width * height;
    vf_point *pixels = new_array(count, sizeof *pixels);
    for (size_t i = 0; i < count; i++)
        pixels[i] = oracle_pixel(world->bounds, width, height, i % width, i / width);
    const vf_raster_options raster = raster_of(width, height);
    assert_exact(world, warp, &raster, pixels, count);
    free(pixels);
}

void assert_exact_in_bulk(const scene *world)
{
    const size_t count = 3 * world->count, sample_size = 500;
    rng seeded = {count};
    vf_point *agents = new_array(count, sizeof *agents);
    for (size_t i = 0; i < world->count; i++) {
        const vf_point a = world->sites[i], b = world->sites[rng_below(&seeded, world->count)];
        agents[3 * i] = a;
        agents[3 * i + 1] = (vf_point){a.x + (b.x - a.x) / 64, a.y + (b.y - a.y) / 64};
        agents[3 * i + 2] = rng_point(&seeded, world->bounds);
    }

    uint32_t *regions[BACKEND_COUNT];
    for (size_t b = 0; b < BACKEND_COUNT; b++) {
        vf_diagram *diagram = diagram_of(backends[b], world, NO_WARP);
        regions[b] = new_array(count, sizeof(uint32_t));
        assert_ok(
            vf_diagram_locate(diagram, packed(agents, count), &(vf_fields){.regions = regions[b]}));
        assert_memory_equal(regions[0], regions[b], count * sizeof(uint32_t));
        vf_diagram_destroy(diagram);
    }
    for (size_t drawn = 0; drawn < sample_size; drawn++) {
        const size_t i = rng_below(&seeded, count);
        assert_int_equal(regions[0][i],
                         oracle_owner(world->sites, world->radii, world->count, agents[i]));
    }
    for (size_t b = 0; b < BACKEND_COUNT; b++) free(regions[b]);
    free(agents);
}

uint64_t hash_bytes(uint64_t hash, const void *bytes, size_t size)
{
    for (size_t i = 0; i < size; i++) hash = (hash ^ ((const uint8_t *)bytes)[i]) * 0x100000001b3u;
    return hash;
}
