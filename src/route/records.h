// What a recorder keeps of routes.
#ifndef VF_ROUTE_RECORDS_H
#define VF_ROUTE_RECORDS_H

#include "record/draft.h"

void vf_add_routes(vf_draft *draft, const vf_route_query *queries, const vf_route *routes,
                   size_t count);

#endif
