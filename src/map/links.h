// The links that one kind of unit may take, found by the cells of their ends.
#ifndef VF_MAP_LINKS_H
#define VF_MAP_LINKS_H

#include "map/map.h"
#include "map/moves.h"

typedef struct vf_link_end {
    vf_point point;
    uint32_t cell; ///< Its node, or VF_NO_CELL if the unit does not fit there.
    uint32_t id;
    double cost;   ///< In cells.
    bool is_entry; ///< A unit can get from here to the other end.
} vf_link_end;

typedef struct vf_link_table {
    vf_buffer ends; ///< Two for each link, in order of id.
    vf_buffer
        by_cell;    ///< The ends that have a cell, as heap items of that and their index, sorted.
    uint32_t count; ///< Of the latter.
    bool has_entries;
} vf_link_table;

vf_status vf_link_table_reserve(const vf_host *host, vf_link_table *table, size_t link_count);
void vf_link_table_release(const vf_host *host, vf_link_table *table);

/// Lists the map's links as they are now.
void vf_link_table_fill(vf_link_table *table, const vf_map *map, float clearance, uint32_t team);

/// The end that comes `rank` in the order of cells.
const vf_link_end *vf_link_end_at(const vf_link_table *table, uint32_t rank);

const vf_link_end *vf_other_end(const vf_link_table *table, const vf_link_end *end);

/// The rank of the first end in this cell or a later one.
uint32_t vf_first_link_end(const vf_link_table *table, uint32_t cell);

/// The end at `*rank`, which then goes on to the next; or NULL if that end is not in this cell.
const vf_link_end *vf_next_link_end(const vf_link_table *table, uint32_t cell, uint32_t *rank);

#endif
