#include "io/feature_file.h"

#include "io/csv_writer.h"
#include "io/geojson.h"
#include "io/svg.h"

#include <math.h>

static bool write_csv(io_output *output, const io_features *features, const io_frame *frame,
                      io_error *error)
{
    const io_schema *const schema = features->schema;
    size_t column_count = 0;
    for (io_text names = io_text_of(schema->header); names.length > 0; column_count++)
        io_take_item(&names, ',');

    io_csv_writer table;
    bool ok = io_csv_start(&table, output, schema->header, error);
    for (size_t row = 0; row < features->count && ok; row++) {
        const io_feature feature = features->feature_at(features->source, row);
        char room[IO_NUMBER_SIZE];
        for (size_t i = 0; i < column_count; i++)
            io_csv_digits(
                &table, io_format_property(room, schema->properties[i], feature.values[i], frame));
        ok = io_csv_end_row(&table, error);
        io_progress_count(&output->progress, row, features->count);
    }
    return ok && io_csv_flush(&table, error);
}

static bool write_geojson(io_output *output, const io_features *features, const io_frame *frame,
                          io_error *error)
{
    io_geojson json;
    io_geojson_start(&json, output, frame, error);
    for (size_t i = 0; i < features->count && json.ok; i++) {
        const io_feature feature = features->feature_at(features->source, i);
        io_geojson_add(&json, features->schema, &feature);
        io_progress_count(&output->progress, i, features->count);
    }
    return io_geojson_finish(&json);
}

static void draw(io_svg *svg, io_shape shape, const io_feature *feature, uint32_t index)
{
    const vf_point *const points = feature->points;
    const size_t count = feature->point_count;
    switch (shape) {
    case IO_DISC: io_svg_disc(svg, points[0], feature->radius); break;
    case IO_LINE: io_svg_line(svg, points, count); break;
    case IO_POLYGON: io_svg_polygon(svg, points, count, io_distinct_colour(index)); break;
    case IO_POINT: break; // Points are the sites, which every picture has.
    }
}

static bool write_svg(io_output *output, const io_features *features, const io_setting *setting,
                      io_error *error)
{
    static const io_rgb ink = {38, 42, 60}, red = {214, 58, 74};

    // Ink thins as the sites crowd.
    const double spacing = IO_SVG_SIDE / sqrt((double)setting->site_count + 1);
    const io_pen line_pen = {ink, fmin(spacing / 40, 1.5)};
    const io_pen dot_pen = {ink, fmin(1 + spacing / 10, 8)};
    const io_pen disc_pen = {red, 2.5};

    io_svg svg;
    io_svg_start(&svg, output, setting->frame.bounds, error);
    io_svg_take_pen(&svg, features->schema->shape == IO_DISC ? disc_pen : line_pen);
    for (size_t i = 0; i < features->count && svg.ok; i++) {
        const io_feature feature = features->feature_at(features->source, i);
        if (io_has_shape(features->schema, &feature))
            draw(&svg, features->schema->shape, &feature, (uint32_t)i);
        io_progress_count(&output->progress, i, features->count);
    }
    io_svg_take_pen(&svg, dot_pen);
    io_svg_dots(&svg, setting->sites, setting->site_count);
    return io_svg_finish(&svg);
}

bool io_write_features(const char *path, const io_features *features, const io_setting *setting,
                       io_error *error)
{
    io_output output;
    if (!io_output_open(&output, path, error)) return false;

    bool ok;
    if (io_has_extension(path, ".svg"))
        ok = write_svg(&output, features, setting, error);
    else if (io_has_extension(path, ".geojson"))
        ok = write_geojson(&output, features, &setting->frame, error);
    else
        ok = write_csv(&output, features, &setting->frame, error);
    return io_output_close(&output, ok, error);
}
