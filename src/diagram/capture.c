// A capture is a signature and then little-endian words of 32 bits: the header below, each of the
// parts in turn, and a checksum of those words, which tells a file that was read half rewritten.
#include "diagram/diagram.h"

#include "base/input.h"

#include <voroflood/capture.h>

enum {
    SIGNATURE_SIZE = sizeof VF_CAPTURE_SIGNATURE - 1,
    WORD_SIZE = 4,
    NAME_SIZE = 64,
};

typedef enum part {
    SITES,
    TEAMS,
    ACTIVE,
    AGENTS,
    AGENT_TEAMS,
    SKIPS,
    REGIONS,
    DISTANCES,
    BORDERS,
    RADII, // Format 1 has none from here on.
    SIZES,
    REACHES,
    PART_COUNT
} part;

static const uint32_t required_parts = 1u << SITES | 1u << TEAMS | 1u << ACTIVE;

typedef struct header {
    uint32_t format;
    uint32_t parts; // A bit for each that follows.
    uint32_t site_count, agent_count;
    vf_rect bounds;
    vf_warp warp;
    uint32_t k, relation, teams;
    float reach;
    uint32_t backend, simd, threads;
    uint32_t name[NAME_SIZE / WORD_SIZE]; // The back end's, padded with NULs.
} header;

enum {
    HEADER_WORDS = 35
};
_Static_assert(sizeof(header) == HEADER_WORDS * WORD_SIZE, "a header is all words");

struct vf_capture {
    vf_context *context;
    header head;
    char name[NAME_SIZE];
    vf_buffer parts[PART_COUNT];
};

static uint64_t words_in(const header *head, part which)
{
    if (!(head->parts >> which & 1)) return 0;
    const uint64_t sites = head->site_count, agents = head->agent_count;
    switch (which) {
    case SITES: return 2 * sites;
    case TEAMS:
    case ACTIVE:
    case RADII:
    case SIZES: return sites;
    case AGENTS: return 2 * agents;
    case REGIONS:
    case DISTANCES: return agents * (head->k ? head->k : 1);
    default: return agents;
    }
}

static uint64_t size_of(const header *head)
{
    uint64_t words = HEADER_WORDS + 1;
    for (part which = 0; which < PART_COUNT; which++) words += words_in(head, which);
    return SIGNATURE_SIZE + WORD_SIZE * words;
}

static uint32_t word_at(const uint8_t *at)
{
    return at[0] | (uint32_t)at[1] << 8 | (uint32_t)at[2] << 16 | (uint32_t)at[3] << 24;
}

// FNV-1a, a word at a time.
static uint32_t checksum(const uint8_t *start, const uint8_t *end)
{
    uint32_t sum = 0x811c9dc5u;
    for (; start < end; start += WORD_SIZE) sum = (sum ^ word_at(start)) * 0x01000193u;
    return sum;
}

static uint8_t *put_word(uint8_t *at, uint32_t word)
{
    for (int i = 0; i < WORD_SIZE; i++) at[i] = (uint8_t)(word >> 8 * i);
    return at + WORD_SIZE;
}

static uint8_t *put_column(uint8_t *at, vf_column column, uint64_t count)
{
    for (size_t i = 0; i < count; i++) at = put_word(at, (uint32_t)vf_value_at(column, i));
    return at;
}

static uint8_t *put_words(uint8_t *at, const void *words, uint64_t count)
{
    return put_column(at, (vf_column){words, WORD_SIZE, 0}, count);
}

static uint8_t *put_points(uint8_t *at, vf_points points)
{
    for (size_t i = 0; i < points.count; i++)
        at = put_words(at, vf_points_from(points, i, 1).xy, 2);
    return at;
}

static uint8_t *put_sites(uint8_t *at, const vf_snapshot *snapshot)
{
    const vf_points sites = vf_snapshot_points(snapshot);
    const vf_roster roster = vf_snapshot_roster(snapshot);
    at = put_column(put_points(at, sites), roster.teams, sites.count);
    for (size_t id = 0; id < sites.count; id++) at = put_word(at, vf_is_active(roster, id));
    return at;
}

static uint8_t *put_exchange(uint8_t *at, const header *head, const vf_exchange *exchange)
{
    at = put_points(at, exchange->query.agents);
    at = put_column(at, exchange->query.agent_teams, words_in(head, AGENT_TEAMS));
    at = put_column(at, exchange->query.skips, words_in(head, SKIPS));
    at = put_words(at, exchange->answers.regions, words_in(head, REGIONS));
    at = put_words(at, exchange->answers.distances, words_in(head, DISTANCES));
    return put_words(at, exchange->answers.borders, words_in(head, BORDERS));
}

static uint8_t *put_lengths(uint8_t *at, const header *head, vf_roster roster,
                            const vf_query *query)
{
    at = put_column(at, vf_column_of_floats(roster.radii), words_in(head, RADII));
    at = put_column(at, vf_column_of_floats(roster.sizes), words_in(head, SIZES));
    return put_column(at, vf_column_of_floats(query->reaches), words_in(head, REACHES));
}

// Leaves out whatever the game's call did not read or write.
static vf_exchange what_counts(vf_exchange exchange)
{
    if (exchange.k == 0) exchange.query = vf_query_from(exchange.query.agents);
    if (exchange.k > 0) exchange.answers.borders = NULL;
    if (exchange.query.relation != VF_UNRELATED) exchange.query.agents = (vf_points){0};
    return exchange;
}

static vf_status check_exchange(const vf_host *host, const vf_exchange *exchange)
{
    const vf_query *query = &exchange->query;
    if (exchange->k > VF_MAX_NEAREST)
        return VF_FAIL(host, VF_ERROR_LIMIT, "k is %u, past the limit of %u", exchange->k,
                       VF_MAX_NEAREST);
    if ((uint32_t)query->relation > VF_ENEMIES)
        return VF_FAIL(host, VF_ERROR_ARGUMENT, "%d is not a relation", (int)query->relation);
    VF_TRY(vf_check_query_zeros(host, query));
    VF_TRY(vf_check_points(host, "agents", query->agents, VF_MAX_AGENTS));
    VF_TRY(vf_check_column(host, "agents' teams", query->agent_teams));
    VF_TRY(vf_check_column(host, "reaches", vf_column_of_floats(query->reaches)));
    return vf_check_column(host, "skips", query->skips);
}

static uint32_t bit_if(bool is_there, part which)
{
    return (uint32_t)is_there << which;
}

static header describe(const vf_diagram *diagram, const vf_exchange *exchange)
{
    const vf_query *query = &exchange->query;
    const vf_fields *answers = &exchange->answers;
    const vf_backend_info backend = vf_context_backend(diagram->context);
    const bool has_agents = query->relation == VF_UNRELATED;
    header head = {
        .format = VF_CAPTURE_FORMAT,
        .parts = required_parts | bit_if(has_agents, AGENTS) |
                 bit_if(query->agent_teams.first, AGENT_TEAMS) | bit_if(query->skips.first, SKIPS) |
                 bit_if(answers->regions, REGIONS) | bit_if(answers->distances, DISTANCES) |
                 bit_if(answers->borders, BORDERS) | bit_if(diagram->snapshot->has_radii, RADII) |
                 bit_if(diagram->snapshot->has_sizes, SIZES) |
                 bit_if(query->reaches.first, REACHES),
        .site_count = vf_site_count_of(diagram),
        .agent_count = has_agents ? (uint32_t)query->agents.count : vf_site_count_of(diagram),
        .bounds = diagram->bounds,
        .warp = diagram->warp,
        .k = exchange->k,
        .relation = (uint32_t)query->relation,
        .teams = query->teams,
        .reach = query->reach,
        .backend = (uint32_t)backend.backend,
        .simd = (uint32_t)backend.simd,
        .threads = backend.threads,
    };
    for (size_t i = 0; i + 1 < NAME_SIZE && backend.name[i]; i++)
        head.name[i / WORD_SIZE] |= (uint32_t)(uint8_t)backend.name[i] << 8 * (i % WORD_SIZE);
    return head;
}

vf_status vf_diagram_capture(const vf_diagram *diagram, const vf_exchange *exchange, void *bytes,
                             size_t capacity, size_t *size)
{
    if (!diagram) return VF_FAIL_NULL("diagram");
    const vf_host *host = &diagram->context->host;
    if (!size) return VF_FAIL(host, VF_ERROR_ARGUMENT, "the place for the size is NULL");
    VF_TRY(vf_check_host_sites(diagram));
    const vf_exchange kept = what_counts(exchange ? *exchange : (vf_exchange){0});
    VF_TRY(check_exchange(host, &kept));

    const header head = describe(diagram, &kept);
    const uint64_t needed = size_of(&head);
    *size = needed < SIZE_MAX ? (size_t)needed : SIZE_MAX;
    if (!bytes) return VF_OK;
    if (needed > capacity)
        return VF_FAIL(host, VF_ERROR_LIMIT, "the capture takes %zu bytes, but the capacity is %zu",
                       *size, capacity);

    memcpy(bytes, VF_CAPTURE_SIGNATURE, SIGNATURE_SIZE);
    uint8_t *const start = (uint8_t *)bytes + SIGNATURE_SIZE;
    uint8_t *at = put_words(start, &head, HEADER_WORDS);
    at = put_exchange(put_sites(at, diagram->snapshot), &head, &kept);
    at = put_lengths(at, &head, vf_snapshot_roster(diagram->snapshot), &kept.query);
    put_word(at, checksum(start, at));
    return VF_OK;
}

static const uint8_t *take_words(const uint8_t *at, void *words, size_t count)
{
    for (size_t i = 0; i < count; i++, at += WORD_SIZE) {
        const uint32_t word = word_at(at);
        memcpy((char *)words + i * WORD_SIZE, &word, WORD_SIZE);
    }
    return at;
}

static bool makes_sense(const header *head)
{
    const bool has_agents = head->parts >> AGENTS & 1;
    return head->format > 0 && head->parts < 1u << (head->format == 1 ? RADII : PART_COUNT) &&
           (head->parts & required_parts) == required_parts && head->site_count <= VF_MAX_SITES &&
           head->agent_count <= VF_MAX_AGENTS && head->k <= VF_MAX_NEAREST &&
           head->relation <= VF_ENEMIES && has_agents == (head->relation == VF_UNRELATED) &&
           (has_agents || (head->k > 0 && head->agent_count == head->site_count)) &&
           (head->k == 0 || words_in(head, BORDERS) == 0) && head->backend <= VF_BACKEND_OPENCL &&
           head->simd <= VF_SIMD_AVX512;
}

uint64_t vf_capture_size(const void *bytes, size_t size)
{
    header head;
    if (size < SIGNATURE_SIZE + sizeof head) return SIGNATURE_SIZE + sizeof head;
    take_words((const uint8_t *)bytes + SIGNATURE_SIZE, &head, HEADER_WORDS);
    return head.format <= VF_CAPTURE_FORMAT && makes_sense(&head) ? size_of(&head) : size;
}

static vf_status check_bytes(const vf_host *host, const uint8_t *bytes, size_t size, header *head)
{
    if (!bytes || size < SIGNATURE_SIZE || memcmp(bytes, VF_CAPTURE_SIGNATURE, SIGNATURE_SIZE) != 0)
        return VF_FAIL(host, VF_ERROR_ARGUMENT, "this is not a capture, which starts with \"%s\"",
                       VF_CAPTURE_SIGNATURE);
    if (size < SIGNATURE_SIZE + sizeof *head)
        return VF_FAIL(host, VF_ERROR_ARGUMENT, "the capture is cut short, at %zu bytes", size);

    take_words(bytes + SIGNATURE_SIZE, head, HEADER_WORDS);
    if (head->format > VF_CAPTURE_FORMAT)
        return VF_FAIL(host, VF_ERROR_ARGUMENT,
                       "the capture is of format %u, and this version reads up to %u", head->format,
                       VF_CAPTURE_FORMAT);
    if (!makes_sense(head))
        return VF_FAIL(host, VF_ERROR_ARGUMENT, "the capture's header is damaged");
    if (size != size_of(head))
        return VF_FAIL(host, VF_ERROR_ARGUMENT, "the capture is %s: it has %zu bytes of %.0f",
                       size < size_of(head) ? "cut short" : "too long", size,
                       (double)size_of(head));

    const uint8_t *const last = bytes + size - WORD_SIZE;
    if (checksum(bytes + SIGNATURE_SIZE, last) != word_at(last))
        return VF_FAIL(host, VF_ERROR_ARGUMENT,
                       "the capture is damaged, or was read while it was being written");
    return VF_OK;
}

static vf_status take_parts(vf_capture *capture, const uint8_t *at)
{
    for (part which = 0; which < PART_COUNT; which++) {
        const size_t count = (size_t)words_in(&capture->head, which);
        if (count == 0) continue;
        VF_TRY(
            vf_buffer_reserve(&capture->context->host, &capture->parts[which], count, WORD_SIZE));
        at = take_words(at, capture->parts[which].data, count);
    }
    return VF_OK;
}

vf_status vf_capture_open(vf_context *context, const void *bytes, size_t size, vf_capture **capture)
{
    if (capture) *capture = NULL;
    if (!context) return VF_FAIL_NULL("context");
    const vf_host *host = &context->host;
    if (!capture) return VF_FAIL(host, VF_ERROR_ARGUMENT, "the place for the capture is NULL");
    header head;
    VF_TRY(check_bytes(host, bytes, size, &head));

    vf_capture *made = vf_allocate(host, sizeof *made);
    if (!made) return VF_ERROR_MEMORY;
    made->context = context;
    made->head = head;
    const uint8_t *const start = (const uint8_t *)bytes + SIGNATURE_SIZE;
    memcpy(made->name, start + offsetof(header, name), NAME_SIZE - 1);

    const vf_status status = take_parts(made, start + sizeof head);
    if (status == VF_OK)
        *capture = made;
    else
        vf_capture_destroy(made);
    return status;
}

void vf_capture_destroy(vf_capture *capture)
{
    if (!capture) return;

    const vf_host *host = &capture->context->host;
    for (part which = 0; which < PART_COUNT; which++)
        vf_buffer_release(host, &capture->parts[which]);
    vf_release(host, capture, sizeof *capture);
}

static vf_column column_of(const vf_capture *capture, part which)
{
    return (vf_column){capture->parts[which].data, WORD_SIZE, 0};
}

vf_captured_frame vf_capture_frame(const vf_capture *capture)
{
    if (!capture) return (vf_captured_frame){0};

    const header *head = &capture->head;
    const vf_buffer *parts = capture->parts;
    const part agents = head->relation == VF_UNRELATED ? AGENTS : SITES;
    const vf_query query = {.agents = {parts[agents].data, head->agent_count, 0},
                            .relation = (vf_relation)head->relation,
                            .reach = head->reach,
                            .teams = head->teams,
                            .agent_teams = column_of(capture, AGENT_TEAMS),
                            .skips = column_of(capture, SKIPS),
                            .reaches = {parts[REACHES].data, 0},
                            .allows_zeros = true};
    const vf_fields answers = {parts[REGIONS].data, parts[DISTANCES].data, parts[BORDERS].data};
    return (vf_captured_frame){
        .format = head->format,
        .backend = {(vf_backend)head->backend, (vf_simd)head->simd, head->threads, capture->name,
                    ""},
        .options = {head->bounds, head->warp},
        .sites = {parts[SITES].data, head->site_count, 0},
        .roster = {.teams = column_of(capture, TEAMS),
                   .active = column_of(capture, ACTIVE),
                   .radii = {parts[RADII].data, 0},
                   .sizes = {parts[SIZES].data, 0}},
        .exchange = {query, head->k, answers},
    };
}
