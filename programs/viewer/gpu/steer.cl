// Follows demo/orbiter.h.
kernel void steer(global orbiter *orbiters, global const vf_point *agents, uint count, float speed)
{
    const size_t i = get_global_id(0);
    if (i < count) orbiters[i].wanted = orbiter_steer(orbiters[i], agents[i], speed);
}
