// A diagram's life, and its sites.
#include "diagram/diagram.h"

#include "diagram/frames.h"
#include "diagram/input.h"

vf_diagram_options vf_diagram_options_default(void)
{
    return (vf_diagram_options){.bounds = {0, 0, 1024, 1024},
                                .warp = {.wavelength = 64, .octaves = 3}};
}

static vf_rect canonical_rect(vf_rect rect)
{
    return (vf_rect){vf_canonical(rect.min_x), vf_canonical(rect.min_y), vf_canonical(rect.max_x),
                     vf_canonical(rect.max_y)};
}

vf_status vf_diagram_create(vf_context *context, const vf_diagram_options *options,
                            vf_diagram **diagram)
{
    if (diagram) *diagram = NULL;
    if (!context) return VF_ERROR_ARGUMENT;
    const vf_host *host = &context->host;
    if (!diagram) return VF_FAIL(host, VF_ERROR_ARGUMENT, "the place for the diagram is NULL");

    const vf_diagram_options world = options ? *options : vf_diagram_options_default();
    vf_noise noise;
    VF_TRY(vf_check_rect(host, "the bounds", world.bounds));
    VF_TRY(vf_noise_for(host, world.warp, &noise));

    vf_diagram *made = vf_allocate(host, sizeof *made);
    if (!made) return VF_ERROR_MEMORY;
    made->context = context;
    made->bounds = canonical_rect(world.bounds);
    made->noise = noise;
    vf_cpu_index_init(&made->cpu);

    const vf_status status = vf_diagram_set_sites(made, (vf_points){0});
    if (status == VF_OK)
        *diagram = made;
    else
        vf_diagram_destroy(made);
    return status;
}

void vf_diagram_destroy(vf_diagram *diagram)
{
    if (!diagram) return;

    const vf_host *host = &diagram->context->host;
#ifdef VF_HAS_OPENCL
    vf_device_index_release(diagram->context->device, &diagram->device);
#endif
    vf_cpu_index_release(host, &diagram->cpu);
    vf_buffer_release(host, &diagram->sites);
    vf_release(host, diagram, sizeof *diagram);
}

static vf_status check_sites(const vf_host *host, vf_points sites)
{
    VF_TRY(vf_check_points(host, "sites", sites, VF_MAX_SITES));
    for (size_t id = 0; id < sites.count; id++) {
        const vf_point site = vf_point_at(sites, id);
        if (vf_is_in_range(site.x) && vf_is_in_range(site.y)) continue;
        const bool is_finite = isfinite(site.x) && isfinite(site.y);
        return VF_FAIL(host, VF_ERROR_SITE, "site %zu is (%.9g, %.9g), which is %s", id, site.x,
                       site.y, is_finite ? "beyond the limit of 2^50" : "not finite");
    }
    return VF_OK;
}

static void copy_sites(vf_diagram *diagram, vf_points sites)
{
    vf_point *copy = diagram->sites.data;
    vf_rect box = vf_no_box();
    size_t inside = 0, outside = 0;
    for (size_t id = 0; id < sites.count; id++) {
        vf_point site = vf_point_at(sites, id);
        if (!vf_is_blank(site)) {
            site = (vf_point){vf_canonical(site.x), vf_canonical(site.y)};
            box = vf_box_with(box, site);
            const bool is_inside = vf_box_holds(diagram->bounds, site);
            inside += is_inside;
            outside += !is_inside;
        }
        copy[id] = site;
    }
    copy[sites.count] = vf_no_site().point;
    diagram->site_count = (uint32_t)sites.count;

    // A game that only looks agents up may never set the bounds, and should be just as fast.
    const vf_rect world = inside >= outside ? diagram->bounds : box;
    diagram->busy_area = vf_grown_box(world, vf_noise_margin(&diagram->noise));
}

vf_status vf_diagram_adopt_sites(vf_diagram *diagram, vf_points sites)
{
    vf_host *host = &diagram->context->host;
    VF_TRY(vf_buffer_reserve(host, &diagram->sites, sites.count + 1, sizeof(vf_point)));

    // A device indexes the sites itself, in the queue of the first query.
    vf_scratch *scratch = NULL;
    if (!vf_context_uses_device(diagram->context))
        VF_TRY(vf_cpu_index_reserve(diagram, (uint32_t)sites.count, &scratch));

    copy_sites(diagram, sites);
    vf_cpu_index_forget(&diagram->cpu);
#ifdef VF_HAS_OPENCL
    diagram->device.is_built = false;
#endif
    if (scratch) vf_cpu_index_build(diagram, host, scratch);
    return VF_OK;
}

vf_status vf_diagram_set_sites(vf_diagram *diagram, vf_points sites)
{
    if (!diagram) return VF_ERROR_ARGUMENT;
    VF_TRY(check_sites(&diagram->context->host, sites));
    return vf_diagram_adopt_sites(diagram, sites);
}
