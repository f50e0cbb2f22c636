// Follows demo/orbiter.h.
kernel void steer(uint count, global orbiter *orbiters, global const vf_point *agents, float speed)
{
    const size_t i = get_global_id(0);
    if (i < count) orbiters[i].wanted = orbiter_steer(orbiters[i], agents[i], speed);
}

kernel void recolour(uint count, global uint *regions, global const uint *colours, uint site_count)
{
    const size_t i = get_global_id(0);
    if (i < count && regions[i] < site_count) regions[i] = colours[regions[i]];
}
