#include "formation/troop.h"

troop troop_in(vf_rect area, size_t count, float radius, uint64_t seed)
{
    rng seeded = {seed};
    soldier *soldiers = new_array(count, sizeof *soldiers);
    for (size_t i = 0; i < count; i++)
        soldiers[i] = (soldier){rng_point(&seeded, area), radius, true, NO_GOAL};
    return (troop){soldiers,
                   count,
                   {.count = count,
                    .positions = VF_FLOAT_COLUMN(soldiers, position.x),
                    .radii = VF_FLOAT_COLUMN(soldiers, radius),
                    .goals = VF_FLOAT_COLUMN(soldiers, goal.x),
                    .active = VF_COLUMN(soldiers, is_alive)}};
}

vf_formation_options order_to(vf_point goal, vf_formation_shape shape)
{
    vf_formation_options order = vf_formation_options_default();
    order.goal = goal;
    order.shape = shape;
    return order;
}

void assert_apart(const troop *group, float gap)
{
    const soldier *end = group->soldiers + group->count;
    for (const soldier *a = group->soldiers; a < end; a++) {
        assert_true(has_goal(a));
        for (const soldier *b = a + 1; b < end; b++) {
            const double wanted = ((double)a->radius + b->radius) * (1 + gap / 2.0);
            if (distance_between(a->goal, b->goal) < wanted * (1 - 1e-12))
                fail_msg("(%.9g, %.9g) is too near (%.9g, %.9g)", a->goal.x, a->goal.y, b->goal.x,
                         b->goal.y);
        }
    }
}

void form_up(const troop *group, vf_formation_options order)
{
    assert_ok(vf_crowd_form_up(backends[0], &group->crowd, NULL, group->crowd.count, &order));
    assert_apart(group, order.gap);
}

bool has_goal(const soldier *one)
{
    return one->goal.x != NO_GOAL.x || one->goal.y != NO_GOAL.y;
}
