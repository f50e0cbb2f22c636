#include "viewer/scenes/replay.h"

#include <string.h>

enum {
    ANSWER_SIZE = 4 // In every field.
};

static bool differs(const void *given, const void *replayed, size_t agent, size_t each)
{
    const size_t size = each * ANSWER_SIZE, start = agent * size;
    return given && replayed &&
           memcmp((const char *)given + start, (const char *)replayed + start, size) != 0;
}

bool replay_run(replay *again, scene_host *host, vf_diagram *diagram, const vf_exchange *asked)
{
    const vf_fields given = asked->answers;
    const size_t count = asked->query.agents.count, each = answers_each(asked);
    const size_t size = count * each * ANSWER_SIZE;
    const vf_fields out = {list_resize(&again->regions, size),
                           given.distances ? list_resize(&again->distances, size) : NULL,
                           given.borders ? list_resize(&again->borders, size) : NULL};
    again->wrong_agents.size = 0;
    if (!TIMED(host, STAGE_LOOKUP,
               asked->k == 0 ? vf_diagram_locate(diagram, asked->query.agents, &out)
                             : vf_diagram_nearest(diagram, &asked->query, asked->k, out.regions,
                                                  out.distances)))
        return false;

    for (size_t agent = 0; agent < count; agent++)
        if (differs(given.regions, out.regions, agent, each) ||
            differs(given.distances, out.distances, agent, each) ||
            differs(given.borders, out.borders, agent, each))
            LIST_PUSH(again->wrong_agents, uint32_t) = (uint32_t)agent;
    return true;
}

void replay_free(replay *again)
{
    list_free(&again->wrong_agents);
    list_free(&again->borders);
    list_free(&again->distances);
    list_free(&again->regions);
}
