// The names of agents, sites and teams, as an array of vf_stored_names in order of kind and id.
#ifndef VF_RECORD_NAMES_H
#define VF_RECORD_NAMES_H

#include "base/array.h"
#include "record/format.h"

/// Adds or replaces a name, or removes it if its text is empty, and says whether that is a change.
vf_status vf_put_name(const vf_host *host, vf_array *names, const vf_stored_name *name,
                      bool *has_changed);

#endif
