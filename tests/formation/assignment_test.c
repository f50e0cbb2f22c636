#include "formation/troop.h"

static const vf_rect camp = {0, 0, 40, 25};

static double squared_walk(const troop *group, size_t who, size_t whose_goal)
{
    const double length =
        distance_between(group->soldiers[who].position, group->soldiers[whose_goal].goal);
    return length * length;
}

static double sum_of_squares(const troop *group)
{
    double sum = 0;
    for (size_t i = 0; i < group->count; i++) sum += squared_walk(group, i, i);
    return sum;
}

// Tries every way to give the goals that are not `taken` to the soldiers from `next` on.
static double least_sum(const troop *group, size_t next, uint32_t taken)
{
    double least = next < group->count ? INFINITY : 0;
    for (size_t goal = 0; goal < group->count; goal++)
        if (!(taken >> goal & 1))
            least = fmin(least, squared_walk(group, next, goal) +
                                    least_sum(group, next + 1, taken | 1u << goal));
    return least;
}

static void a_few_agents_get_the_best_of_all_assignments(void **state)
{
    (void)state;
    for (uint32_t seed = 0; seed < 48 * ROUNDS; seed++) {
        const troop group = troop_in(camp, 1 + seed % 8, 2, seed);
        form_up(&group, order_to((vf_point){(float)(seed % 50) * 3, 10}, seed % 3));
        assert_true(sum_of_squares(&group) <= least_sum(&group, 0, 0) + 1e-6);
        free(group.soldiers);
    }
}

// An assignment is the best if no ring of agents gains by passing its goals on. Floyd and
// Warshall's algorithm finds such a ring.
static void no_exchange_improves_an_exact_assignment(void **state)
{
    (void)state;
    enum {
        COUNT = VF_EXACT_FORMATION
    };
    static double losses[COUNT][COUNT];
    for (uint32_t shape = 0; shape < 3; shape++) {
        const troop group = troop_in(camp, COUNT, 0.5f, shape);
        form_up(&group, order_to((vf_point){90, -40}, shape));
        for (size_t i = 0; i < COUNT; i++)
            for (size_t j = 0; j < COUNT; j++)
                losses[i][j] = squared_walk(&group, i, j) - squared_walk(&group, i, i) + 1e-7;
        for (size_t k = 0; k < COUNT; k++)
            for (size_t i = 0; i < COUNT; i++)
                for (size_t j = 0; j < COUNT; j++)
                    losses[i][j] = fmin(losses[i][j], losses[i][k] + losses[k][j]);
        for (size_t i = 0; i < COUNT; i++) assert_true(losses[i][i] >= 0);
        free(group.soldiers);
    }
}

// The agents start where a symmetric stretch puts the places. That is the gradient of a convex
// function, so by Brenier's theorem the best assignment undoes it.
static void many_agents_come_close_to_the_best_assignment(void **state)
{
    (void)state;
    for (uint32_t shape = 0; shape < 3; shape++) {
        const troop group = troop_in(camp, 3000, 0.5f, shape);
        vf_formation_options order = order_to((vf_point){0, 0}, shape);
        order.facing = (vf_point){2, 1};
        form_up(&group, order);
        for (soldier *one = group.soldiers; one < group.soldiers + group.count; one++)
            one->position = (vf_point){2 * one->goal.x + 0.4f * one->goal.y,
                                       0.4f * one->goal.x + 1.2f * one->goal.y};
        const double least = sum_of_squares(&group);
        form_up(&group, order);
        assert_true(sum_of_squares(&group) < 1.03 * least);
        free(group.soldiers);
    }
}

static bool is_left(vf_point a, vf_point b, vf_point point)
{
    return ((double)b.x - a.x) * ((double)point.y - a.y) >
           ((double)b.y - a.y) * ((double)point.x - a.x);
}

static bool parts(const soldier *walker, const soldier *other)
{
    return is_left(walker->position, walker->goal, other->position) !=
           is_left(walker->position, walker->goal, other->goal);
}

static bool cross(const soldier *a, const soldier *b)
{
    return parts(a, b) && parts(b, a);
}

// Two agents change sides if the way from one to the other turns by more than a right angle.
static bool change_sides(const soldier *a, const soldier *b)
{
    return ((double)a->position.x - b->position.x) * ((double)a->goal.x - b->goal.x) +
               ((double)a->position.y - b->position.y) * ((double)a->goal.y - b->goal.y) <
           -1e-6;
}

static size_t pairs_that(const troop *group, bool (*holds)(const soldier *, const soldier *))
{
    size_t count = 0;
    for (const soldier *a = group->soldiers; a < group->soldiers + group->count; a++)
        for (const soldier *b = group->soldiers; b < a; b++) count += holds(a, b);
    return count;
}

static void walks_cross_far_less_than_if_places_are_dealt_out(void **state)
{
    (void)state;
    for (uint32_t trial = 0; trial < 6; trial++) {
        const size_t count = trial % 2 ? 1000 : 60;
        const float side = 2 * sqrtf((float)count),
                    way = trial % 3 == VF_FORMATION_LINE ? (float)count : 2 * side;
        const vf_rect area = {0, 0, side, side / 2};
        const troop group = troop_in(area, count, 0.5f, trial),
                    dealt = troop_in(area, count, 0.5f, trial);
        form_up(&group, order_to((vf_point){way, way / 2}, trial % 3));

        // The positions are random, so this is any assignment at all.
        for (size_t i = 0; i < count; i++)
            dealt.soldiers[i].goal = group.soldiers[(i + 1) % count].goal;
        assert_true(4 * pairs_that(&group, cross) < pairs_that(&dealt, cross));
        assert_true(pairs_that(&group, change_sides) <=
                    (count > VF_EXACT_FORMATION ? count / 10 : 0));
        free(dealt.soldiers);
        free(group.soldiers);
    }
}

static void a_long_line_folds_into_a_box_in_order(void **state)
{
    (void)state;
    const troop group = troop_in((vf_rect){0, 0, 1000, 0}, 1000, 0.5f, 1);
    form_up(&group, order_to((vf_point){200, 130}, VF_FORMATION_BOX));
    assert_true(pairs_that(&group, change_sides) < group.count);
    free(group.soldiers);
}

static void agents_in_one_spot_all_get_places(void **state)
{
    (void)state;
    const troop group = troop_in((vf_rect){5, 5, 5, 5}, 500, 1, 0);
    for (uint32_t shape = 0; shape < 3; shape++) form_up(&group, order_to((vf_point){5, 5}, shape));
    free(group.soldiers);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_few_agents_get_the_best_of_all_assignments),
        cmocka_unit_test(no_exchange_improves_an_exact_assignment),
        cmocka_unit_test(many_agents_come_close_to_the_best_assignment),
        cmocka_unit_test(walks_cross_far_less_than_if_places_are_dealt_out),
        cmocka_unit_test(a_long_line_folds_into_a_box_in_order),
        cmocka_unit_test(agents_in_one_spot_all_get_places),
    };
    return cmocka_run_group_tests(tests, open_backends, close_backends);
}
