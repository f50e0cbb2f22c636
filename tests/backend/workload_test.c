// How auto chooses, on a made-up machine, so that nothing here depends on a clock.
#include "backend/workload.h"
#include "support/unit.h"

enum {
    THREADS = 4,
    FRAMES = 5000
};

static const vf_workload frame = {1e6, 8e6, 8e6, 12e6};

// Plays frames that take these nanoseconds, and returns how many went to the device.
static int frames_on_device(vf_rates *rates, double cpu_time, double device_time)
{
    int count = 0;
    for (int i = 0; i < FRAMES; i++) {
        const double on_cpu = vf_cpu_time(rates, frame, THREADS),
                     on_device = vf_device_time(rates, frame);
        if (on_device < on_cpu) {
            vf_note_time(rates, true, on_device, device_time);
            count++;
        } else {
            vf_note_time(rates, false, on_cpu, cpu_time);
        }
    }
    return count;
}

// They predict 2 ms for the frame on the CPU, and 0.73 ms on the device.
#define MEASURED_RATES                                                                             \
    {                                                                                              \
        1, 0.01, 0.05, 5e4, 1, 1                                                                   \
    }

static void auto_leaves_a_gpu_that_turns_slow_and_comes_back_to_it(void **state)
{
    (void)state;
    vf_rates rates = MEASURED_RATES;
    assert_int_equal(frames_on_device(&rates, 2e6, 0.8e6), FRAMES);
    assert_in_range(frames_on_device(&rates, 2e6, 20e6), 1, FRAMES / 50);
    assert_in_range(frames_on_device(&rates, 2e6, 0.8e6), FRAMES * 9 / 10, FRAMES);
}

static void one_slow_call_does_not_change_the_choice(void **state)
{
    (void)state;
    vf_rates rates = MEASURED_RATES;
    vf_note_time(&rates, true, vf_device_time(&rates, frame), 1e9);
    assert_int_equal(frames_on_device(&rates, 2e6, 0.8e6), FRAMES);
}

static void a_slow_bus_keeps_light_work_on_the_cpu(void **state)
{
    (void)state;
    vf_rates rates = MEASURED_RATES;
    rates.device_byte = 0.5;
    assert_int_equal(frames_on_device(&rates, 2e6, 6e6), 0);
    const vf_workload heavy = {1e6, 300e6, 300e6, 16e6};
    assert_true(vf_device_time(&rates, heavy) < vf_cpu_time(&rates, heavy, THREADS));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(auto_leaves_a_gpu_that_turns_slow_and_comes_back_to_it),
        cmocka_unit_test(one_slow_call_does_not_change_the_choice),
        cmocka_unit_test(a_slow_bus_keeps_light_work_on_the_cpu),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
