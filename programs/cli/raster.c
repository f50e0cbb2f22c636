#include "cli/raster_file.h"

#include "cli/clipping.h"
#include "cli/commands.h"
#include "cli/output.h"
#include "io/text.h"

static const app_option size_option = {
    .name = "size",
    .placeholder = "WxH",
    .help = "the width and height in pixels",
    .parse = app_parse_size,
};

// Choices are in the order of draw_field and of vf_raster_method, which organic growth follows.
enum {
    METHOD_ORGANIC = VF_METHOD_JUMP_FLOOD + 1
};

static const app_option field_option = {
    .name = "field",
    .placeholder = "regions|distance|border|teams",
    .help = "a pixel's region (the default), its distance to the site or the border, or its team",
    .parse = app_parse_choice,
};

static const app_option method_option = {
    .name = "method",
    .placeholder = "exact|jump-flood|organic",
    .help = "exact (the default), the classic approximation, or regions that grow at random",
    .parse = app_parse_choice,
};

static const app_option passes_option = {
    .name = "passes",
    .placeholder = "N",
    .help = "stop the jump flood after N passes",
    .parse = app_parse_whole,
    .max = VF_ALL_PASSES,
};

static const app_option roughness_option = {
    .name = "roughness",
    .placeholder = "R",
    .help = "how ragged organic regions are, from 0 to 1 (default: 0.5)",
    .parse = app_parse_numbers,
    .max = 1,
};

static bool describe_growth(app_call *call, cli_raster_file *file)
{
    if (file->field == DRAW_FIELD_BORDER || file->field == DRAW_FIELD_TEAMS)
        return APP_USAGE_ERROR(call, "--method organic has no --field %s",
                               app_text_or(call, &field_option, ""));
    if (app_number_or(call, &app_warp_option, 0) > 0)
        return APP_USAGE_ERROR(call, "--method organic takes --roughness in place of --warp");

    vf_growth_options *const growth = &file->growth;
    *growth = vf_growth_options_default();
    growth->grid.width = file->options.width;
    growth->grid.height = file->options.height;
    growth->roughness = (float)app_number_or(call, &roughness_option, growth->roughness);
    growth->seed = (uint32_t)app_number_or(call, &app_seed_option, growth->seed);
    return (uint64_t)growth->grid.width * growth->grid.height <= VF_MAX_REGION_PIXELS ||
           APP_USAGE_ERROR(call, "--size is past the limit of %u pixels for --method organic",
                           VF_MAX_REGION_PIXELS);
}

static bool describe_file(app_call *call, cli_raster_file *file)
{
    const app_value *const size = app_given(call, &size_option);
    if (!size) return APP_USAGE_ERROR(call, "raster needs --size WxH, such as --size 1024x768");

    if (!cli_check_raster_path(call)) return false;
    file->path = app_given(call, &cli_output_option)->text;
    file->field = (draw_field)app_number_or(call, &field_option, DRAW_FIELD_REGIONS);
    vf_raster_options *const options = &file->options;
    *options = vf_raster_options_default();
    options->width = (uint32_t)size->numbers[0];
    options->height = (uint32_t)size->numbers[1];
    const double method = app_number_or(call, &method_option, options->method);
    file->is_organic = method == METHOD_ORGANIC;
    if (!file->is_organic) options->method = (vf_raster_method)method;
    options->flood_passes = (uint32_t)app_number_or(call, &passes_option, options->flood_passes);
    if (app_given(call, &passes_option) && options->method != VF_METHOD_JUMP_FLOOD)
        return APP_USAGE_ERROR(call, "--passes needs --method jump-flood");
    if (app_given(call, &app_reach_option) && file->field != DRAW_FIELD_TEAMS)
        return APP_USAGE_ERROR(call, "--reach needs --field teams");
    if (app_given(call, &roughness_option) && !file->is_organic)
        return APP_USAGE_ERROR(call, "--roughness needs --method organic");
    return !file->is_organic || describe_growth(call, file);
}

static bool run(app_call *call)
{
    cli_raster_file file = {.shape = NULL};
    if (!describe_file(call, &file)) return false;

    app_world world = {.has_teams = file.field == DRAW_FIELD_TEAMS};
    if (!file.is_organic) {
        const bool is_exact = file.options.method == VF_METHOD_EXACT;
        world.kernels = is_exact ? VF_LOOKUP_KERNELS : VF_JUMP_FLOOD_KERNELS;
        if (file.field == DRAW_FIELD_BORDER) world.kernels |= VF_BORDER_KERNELS;
        world.point_count = (double)file.options.width * file.options.height;
    }
    const bool ok =
        cli_read_clipped_world(call, &world, &file.shape) &&
        (!file.shape || clip_place_shape(file.shape, &world.frame, true, &call->error)) &&
        app_build_diagram(call, &world, vf_diagram_options_default().warp) &&
        cli_render(call, &world, &file);
    clip_free_shape(file.shape);
    app_destroy_world(&world);
    return ok;
}

const app_command cli_raster = {
    .name = "raster",
    .synopsis = "SITES --size WxH -o FILE [OPTION...]",
    .summary = "Samples the diagram in pixels, as a .png picture or a .npy array",
    .example = "voroflood raster towers.csv --size 1024x1024 --warp 12 -o territory.png",
    .min_operands = 1,
    .max_operands = 1,
    .options = {&size_option, &field_option, &app_reach_option, &method_option, &passes_option,
                &roughness_option, &app_radii_option, &cli_clip_option, APP_SITES_OPTIONS,
                APP_WARP_OPTIONS, CLI_COMMON_OPTIONS},
    .run = run,
};
