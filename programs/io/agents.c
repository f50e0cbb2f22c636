#include "io/agents.h"

#include "io/array.h"
#include "io/npy.h"

#include <voroflood/crowd.h>

#include <inttypes.h>

enum {
    REQUIRED_COUNT = 4,
    COLUMN_COUNT = 6
};

typedef struct column_rule {
    const char *name;
    float min, max;
    const char *range;
} column_rule;

static const column_rule rules[COLUMN_COUNT] = {
    {"x", -VF_MAX_COORDINATE, VF_MAX_COORDINATE, "-2^50 to 2^50"},
    {"y", -VF_MAX_COORDINATE, VF_MAX_COORDINATE, "-2^50 to 2^50"},
    {"goal_x", -VF_MAX_COORDINATE, VF_MAX_COORDINATE, "-2^50 to 2^50"},
    {"goal_y", -VF_MAX_COORDINATE, VF_MAX_COORDINATE, "-2^50 to 2^50"},
    {"radius", VF_MIN_CROWD_SCALE, VF_MAX_CROWD_SCALE, "2^-20 to 2^20"},
    {"speed", 0, VF_MAX_CROWD_SCALE, "0 to 2^20"},
};

static bool check_count(const io_agents *agents, uint64_t count, io_error *error)
{
    return count <= VF_MAX_CROWD ||
           IO_FAIL(error, "%s has more agents than the limit of %u", agents->file, VF_MAX_CROWD);
}

static bool add_agent(io_agents *agents, size_t line, io_error *error)
{
    if (!check_count(agents, agents->count + 1, error)) return false;
    io_agent *const at = io_reserve(agents->at, &agents->capacity, agents->count, sizeof *at);
    if (!at) return IO_FAIL(error, "not enough memory to read %s", agents->file);
    agents->at = at;
    at[agents->count++] = (io_agent){.radius = 0.5, .speed = 1, .line = line};
    return true;
}

static bool set_column(io_agents *agents, size_t id, size_t column, double value, io_error *error)
{
    io_agent *const agent = &agents->at[id];
    double *const members[COLUMN_COUNT] = {&agent->start.x, &agent->start.y, &agent->goal.x,
                                           &agent->goal.y,  &agent->radius,  &agent->speed};
    *members[column] = value;
    const column_rule *const rule = &rules[column];
    return ((float)value >= rule->min && (float)value <= rule->max) ||
           IO_FAIL(error, "%s has %s = %.9g, which is not from %s",
                   io_name_agent(agents, id).message, rule->name, value, rule->range);
}

// An optional cell that is empty keeps its default.
static bool read_row(io_table *table, const size_t *columns, io_agents *agents, io_error *error)
{
    if (!add_agent(agents, table->line, error)) return false;
    for (size_t i = 0; i < COLUMN_COUNT; i++) {
        if (i >= REQUIRED_COUNT && io_table_cell(table, columns[i]).length == 0) continue;
        double value = 0;
        if (!io_table_number_in(table, columns[i], &value, error) ||
            !set_column(agents, agents->count - 1, i, value, error))
            return false;
    }
    return true;
}

static bool read_table(io_input *input, io_dialect dialect, io_agents *agents, io_error *error)
{
    const io_column_names namings[] = {{{"x", "y", "goal_x", "goal_y"}, "z"},
                                       {{"x", "y", "goal x|goalx", "goal y|goaly"}, "z"}};
    const io_column_request wanted = {
        .count = REQUIRED_COUNT, .namings = namings, .naming_count = 2, .dialect = dialect};
    io_table table;
    size_t columns[COLUMN_COUNT];
    bool ok = io_table_open(&table, input, &wanted, error);
    memcpy(columns, table.layout.columns, sizeof table.layout.columns);
    for (size_t i = REQUIRED_COUNT; i < COLUMN_COUNT && ok; i++)
        ok = io_table_find(&table, rules[i].name, &columns[i], error);
    ok = ok && io_table_advance(&table, error);
    while (ok && table.has_row)
        ok = read_row(&table, columns, agents, error) && io_table_advance(&table, error);
    io_table_close(&table);
    return ok;
}

static bool read_array(io_input *input, io_agents *agents, io_error *error)
{
    io_npy array;
    if (!io_npy_open(&array, input, error) || !check_count(agents, array.rows, error)) return false;
    if (array.columns < REQUIRED_COUNT || array.columns > COLUMN_COUNT)
        return IO_FAIL(error,
                       "%s has the shape (%" PRIu64 ", %" PRIu64 "), but needs 4 to 6 columns: "
                       "x, y, goal_x, goal_y, radius and speed",
                       input->name, array.rows, array.columns);
    while (io_npy_has_next(&array)) {
        io_npy_element element;
        if (!io_npy_next(&array, &element, error) ||
            (element.row == agents->count && !add_agent(agents, 0, error)) ||
            !set_column(agents, element.row, element.column, element.value, error))
            return false;
    }
    return true;
}

bool io_read_agents(const char *path, io_dialect dialect, io_agents *agents, io_error *error)
{
    *agents = (io_agents){.file = io_input_name(path)};
    io_input input;
    const bool ok = io_input_open(&input, path, error) &&
                    (io_is_npy(&input) ? read_array(&input, agents, error)
                                       : read_table(&input, dialect, agents, error));
    io_input_close(&input);
    if (!ok) io_free_agents(agents);
    return ok;
}

io_error io_name_agent(const io_agents *agents, size_t id)
{
    char line[32] = "";
    if (agents->at[id].line) snprintf(line, sizeof line, ", line %zu", agents->at[id].line);
    io_error name;
    io_set_error(&name, "%s%s: agent %zu", agents->file, line, id);
    return name;
}

void io_free_agents(io_agents *agents)
{
    free(agents->at);
    *agents = (io_agents){.at = NULL};
}
