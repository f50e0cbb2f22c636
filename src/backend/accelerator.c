#include "backend/accelerator.h"

#include "backend/self_test.h"

enum {
    STAGING_SIZE = 1 << 25
};

static void leave_warning(vf_accelerator *self, const char *what, const char *why)
{
    vf_mutex_lock(&self->lock);
    snprintf(self->warning, sizeof self->warning, "%.200s%.300s", what, why);
    atomic_store(&self->has_warning, true);
    vf_mutex_unlock(&self->lock);
}

void vf_accelerator_report(vf_accelerator *accelerator)
{
    if (!atomic_load(&accelerator->has_warning) ||
        !atomic_exchange(&accelerator->has_warning, false))
        return;
    char warning[VF_MESSAGE_SIZE];
    vf_mutex_lock(&accelerator->lock);
    memcpy(warning, accelerator->warning, sizeof warning);
    vf_mutex_unlock(&accelerator->lock);
    vf_report(&accelerator->host->log, VF_LOG_WARNING, "%s", warning);
}

bool vf_accelerator_lose(vf_accelerator *accelerator, const char *cause)
{
    vf_mutex_lock(&accelerator->lock);
    const bool is_first_loss = !atomic_load(&accelerator->is_lost);
    if (is_first_loss)
        snprintf(accelerator->loss, sizeof accelerator->loss, "%.200s failed: %.300s",
                 accelerator->device.found->name, cause);
    atomic_store(&accelerator->is_lost, true);
    vf_mutex_unlock(&accelerator->lock);
    return is_first_loss;
}

// Tries a family once it is built, and releases it if either step fails.
static bool passes_self_test(vf_accelerator *self, vf_family family, vf_device_status *outcome)
{
    if (outcome->status == VF_OK) {
        vf_device_status self_test = {0};
        vf_run_self_test(&self->device, family, self->simd,
                         self->is_auto ? &self->rates[family] : NULL, &self_test);
        if (self_test.status == VF_OK) return true;
        VF_NOTE_FAILURE(outcome, VF_ERROR_DEVICE, "the known-answer test failed: %.400s",
                        self_test.cause);
    }
    vf_release_family(&self->device, family);
    return false;
}

static void prepare_family(vf_accelerator *self, vf_family family, vf_device_status *outcome)
{
    const char *folder = self->cache_folder;
    if (*folder) {
        vf_device_status cached = {0};
        vf_build_from_cache(&self->device, family, folder, &cached);
        if (passes_self_test(self, family, &cached)) return;
    }
    vf_build_from_source(&self->device, family, outcome);
    self->is_unsaved = passes_self_test(self, family, outcome) && *folder;
}

static void close_device(vf_accelerator *self)
{
    if (!self->device.api) return;
    vf_stream_close(&self->stream);
    for (vf_family family = 0; family < VF_FAMILY_COUNT; family++)
        vf_release_family(&self->device, family);
    vf_device_close(&self->device);
}

static bool try_device(vf_accelerator *self, vf_found_device *found)
{
    vf_device_status outcome = {0};
    vf_device_open(&self->device, &self->list.api, found, &outcome);
    vf_stream_open(&self->stream, &self->device, self->host_queue, STAGING_SIZE, &outcome);
    if (outcome.status == VF_OK) prepare_family(self, VF_LOOKUP_FAMILY, &outcome);

    const bool is_chosen = outcome.status == VF_OK;
    if (!is_chosen) close_device(self);
    snprintf(found->verdict, sizeof found->verdict, "%s",
             is_chosen ? "it passed the known-answer test" : outcome.cause);
    snprintf(self->reason, sizeof self->reason, "%.200s was %s: %.290s", found->name,
             is_chosen ? "chosen" : "passed over", found->verdict);
    return is_chosen;
}

// Returns NULL for a device that may be tried.
static const char *rejection_reason(const vf_accelerator *self, size_t number)
{
    if (*self->device_name)
        return vf_device_matches(&self->list, number, self->device_name)
                   ? NULL
                   : "another device was asked for";
    return self->is_auto && !self->list.infos[number].is_gpu
               ? "it is not a GPU, and the CPU back end is faster"
               : NULL;
}

static void list_devices(void *data)
{
    vf_accelerator *self = data;
    snprintf(self->reason, sizeof self->reason, "no GPU was found");
    vf_list_devices(*self->loader ? self->loader : NULL, self->host_queue, &self->list,
                    self->reason);
}

static void load_drivers(vf_accelerator *self)
{
    if (self->drivers.are_loaded) return;
    vf_guard_signal_handlers(&self->drivers, list_devices, self);
    vf_exit_hook_add(&self->at_exit);
}

// GPUs come first in the list, and the offset turns those of them that may be tried round.
static bool choose_device(vf_accelerator *self)
{
    vf_device_list *list = &self->list;
    size_t numbers[VF_MAX_DEVICES], count = 0, gpus = 0;
    for (size_t number = 0; number < list->count; number++) {
        const char *rejection = rejection_reason(self, number);
        snprintf(list->found[number].verdict, VF_MESSAGE_SIZE, "%s",
                 rejection ? rejection : "another device was chosen first");
        if (rejection) continue;
        numbers[count++] = number;
        gpus += list->infos[number].is_gpu;
    }
    for (size_t i = 0; i < count; i++) {
        const size_t number = numbers[i < gpus ? (i + self->device_offset) % gpus : i];
        list->infos[number].is_chosen = try_device(self, &list->found[number]);
        if (list->infos[number].is_chosen) return true;
    }
    return false;
}

static vf_family next_family(const vf_accelerator *self)
{
    return (vf_family)vf_first_member(atomic_load(&self->wanted) & ~atomic_load(&self->finished));
}

typedef struct build {
    vf_accelerator *self;
    vf_family family;
    bool works;
} build;

static void build_family(void *data)
{
    build *job = data;
    vf_accelerator *self = job->self;
    if (job->family == VF_LOOKUP_FAMILY) {
        job->works = choose_device(self);
    } else if (job->family == VF_WEIGHTED_BORDER_FAMILY &&
               !vf_accelerator_has(self, VF_WEIGHTED_LOOKUP_KERNELS)) {
        memcpy(self->failures[job->family], self->failures[VF_WEIGHTED_LOOKUP_FAMILY],
               VF_MESSAGE_SIZE);
    } else if (vf_accelerator_has(self, VF_LOOKUP_KERNELS)) {
        vf_device_status outcome = {0};
        prepare_family(self, job->family, &outcome);
        job->works = outcome.status == VF_OK;
        memcpy(self->failures[job->family], outcome.cause, VF_MESSAGE_SIZE);
        if (!job->works && self->is_auto && vf_accelerator_lose(self, outcome.cause))
            leave_warning(self, "the CPU takes over, since ", self->loss);
    }
}

// A driver may take as long to give a binary as it took to build it, so calls do not wait for this.
static void save_family(void *data)
{
    const build *job = data;
    vf_accelerator *self = job->self;
    if (!vf_save_to_cache(&self->device, job->family, self->cache_folder))
        leave_warning(self, "the kernels will be built again, as they could not be saved in ",
                      self->cache_folder);
    self->is_unsaved = false;
}

static void work_unlocked(void (*work)(void *data), build *job)
{
    vf_mutex_unlock(&job->self->lock);
    vf_guard_signal_handlers(&job->self->drivers, work, job);
    vf_mutex_lock(&job->self->lock);
}

static void build_what_is_wanted(void *data)
{
    vf_accelerator *self = data;
    load_drivers(self);
    vf_mutex_lock(&self->lock);
    while (!self->is_stopping) {
        if (atomic_load(&self->wanted) == atomic_load(&self->finished)) {
            vf_condition_wait(&self->changed, &self->lock);
            continue;
        }
        build job = {self, next_family(self), false};
        work_unlocked(build_family, &job);
        atomic_fetch_or(&self->ready, (unsigned)job.works << job.family);
        atomic_fetch_or(&self->tried, 1u << job.family);
        vf_condition_wake_all(&self->changed);
        if (self->is_unsaved) work_unlocked(save_family, &job);
        atomic_fetch_or(&self->finished, 1u << job.family);
        vf_condition_wake_all(&self->changed);
    }
    vf_mutex_unlock(&self->lock);
}

static void stop_building(void *data)
{
    vf_accelerator *self = data;
    vf_mutex_lock(&self->lock);
    const bool has_thread = self->has_thread;
    self->has_thread = false;
    self->is_stopping = true;
    vf_condition_wake_all(&self->changed);
    vf_mutex_unlock(&self->lock);
    if (has_thread) vf_thread_join(&self->thread);
}

// Returns false if there is no thread to build them.
static bool want_under_lock(vf_accelerator *self, unsigned families)
{
    if (self->is_stopping) return false;
    if (!self->has_thread) vf_exit_hook_add(&self->at_exit);
    self->has_thread = self->has_thread || vf_thread_start(&self->thread);
    families |= VF_LOOKUP_KERNELS;
    if (families & VF_WEIGHTED_BORDER_KERNELS) families |= VF_WEIGHTED_LOOKUP_KERNELS;
    if (self->has_thread && (atomic_fetch_or(&self->wanted, families) & families) != families)
        vf_condition_wake_all(&self->changed);
    return self->has_thread;
}

static bool is_inherited(const vf_accelerator *accelerator)
{
    return accelerator->process != vf_process_id();
}

void vf_accelerator_want(vf_accelerator *accelerator, unsigned families)
{
    if ((atomic_load(&accelerator->wanted) & families) == families || is_inherited(accelerator))
        return;
    vf_mutex_lock(&accelerator->lock);
    want_under_lock(accelerator, families);
    vf_mutex_unlock(&accelerator->lock);
}

// Forgets a family that does not work, so that the next call tries it again.
static void note_failed_family(vf_accelerator *self, unsigned families, vf_device_status *outcome)
{
    const unsigned failed = families & ~atomic_load(&self->ready);
    if (failed & VF_LOOKUP_KERNELS) {
        VF_NOTE_FAILURE(outcome, VF_ERROR_NO_DEVICE, "OpenCL was asked for, but %.480s",
                        self->reason);
    } else if (failed) {
        VF_NOTE_FAILURE(outcome, VF_ERROR_DEVICE, "%.200s: %.300s", self->device.found->name,
                        self->failures[vf_first_member(failed)]);
        atomic_fetch_and(&self->wanted, ~failed);
        atomic_fetch_and(&self->tried, ~failed);
        atomic_fetch_and(&self->finished, ~failed);
    }
}

// Waits until the families are in one of the accelerator's sets.
static vf_status await(vf_accelerator *accelerator, unsigned families, const atomic_uint *set)
{
    if (is_inherited(accelerator))
        return VF_FAIL(accelerator->host, VF_ERROR_DEVICE,
                       "the context's OpenCL device cannot be used after a fork");
    vf_device_status outcome = {0};
    vf_mutex_lock(&accelerator->lock);
    while ((atomic_load(set) & families) != families && outcome.status == VF_OK) {
        if (want_under_lock(accelerator, families))
            vf_condition_wait(&accelerator->changed, &accelerator->lock);
        else
            VF_NOTE_FAILURE(&outcome, VF_ERROR_MEMORY, "the system would not start a thread");
    }
    if (!accelerator->is_auto && outcome.status == VF_OK)
        note_failed_family(accelerator, families, &outcome);
    vf_mutex_unlock(&accelerator->lock);

    vf_accelerator_report(accelerator);
    if (outcome.status == VF_OK) return VF_OK;
    return VF_FAIL(accelerator->host, outcome.status, "%s", outcome.cause);
}

vf_status vf_accelerator_await(vf_accelerator *accelerator, unsigned families)
{
    return await(accelerator, families, &accelerator->tried);
}

vf_status vf_accelerator_finish(vf_accelerator *accelerator, unsigned families)
{
    return await(accelerator, families, &accelerator->finished);
}

bool vf_accelerator_has_finished(const vf_accelerator *accelerator, unsigned families)
{
    return !(families & atomic_load(&accelerator->wanted) & ~atomic_load(&accelerator->finished));
}

bool vf_accelerator_take(vf_accelerator *accelerator, bool waits)
{
    if (is_inherited(accelerator)) return false;
    vf_mutex_lock(&accelerator->lock);
    while (accelerator->is_taken && waits)
        vf_condition_wait(&accelerator->changed, &accelerator->lock);
    const bool is_free = !accelerator->is_taken;
    accelerator->is_taken = true;
    vf_mutex_unlock(&accelerator->lock);
    return is_free;
}

void vf_accelerator_give_back(vf_accelerator *accelerator)
{
    vf_mutex_lock(&accelerator->lock);
    accelerator->is_taken = false;
    vf_condition_wake_all(&accelerator->changed);
    vf_mutex_unlock(&accelerator->lock);
}

static vf_status copy_option(const vf_host *host, const char *name, const char *text, char *copy)
{
    if (!text || snprintf(copy, VF_PATH_SIZE, "%s", text) < VF_PATH_SIZE) return VF_OK;
    return VF_FAIL(host, VF_ERROR_LIMIT, "the option %s is longer than %d bytes", name,
                   VF_PATH_SIZE - 1);
}

static vf_status check_device_name(vf_accelerator *self)
{
    load_drivers(self);
    char names[VF_MESSAGE_SIZE] = "";
    for (size_t number = 0; number < self->list.count; number++) {
        if (vf_device_matches(&self->list, number, self->device_name)) return VF_OK;
        const size_t used = strlen(names);
        snprintf(names + used, sizeof names - used, "%s %zu is %s", number ? "," : "", number,
                 self->list.found[number].name);
    }
    return VF_FAIL(self->host, VF_ERROR_NO_DEVICE, "no OpenCL device matches \"%s\":%s%s",
                   self->device_name, *names ? "" : " ", *names ? names : self->reason);
}

static vf_status start(vf_accelerator *self, const vf_context_options *options)
{
    VF_TRY(copy_option(self->host, "opencl_loader", options->opencl_loader, self->loader));
    VF_TRY(copy_option(self->host, "cache_folder", options->cache_folder, self->cache_folder));
    VF_TRY(copy_option(self->host, "device", self->host_queue ? NULL : options->device,
                       self->device_name));
    if (*self->device_name) VF_TRY(check_device_name(self));
    return self->is_auto ? VF_OK : vf_accelerator_await(self, VF_LOOKUP_KERNELS);
}

vf_status vf_accelerator_create(const vf_host *host, const vf_context_options *options,
                                vf_simd simd, cl_command_queue queue, vf_accelerator **accelerator)
{
    vf_accelerator *made = vf_allocate(host, sizeof *made);
    if (!made) return VF_ERROR_MEMORY;
    made->host = host;
    made->process = vf_process_id();
    made->simd = simd;
    made->is_auto = options->backend == VF_BACKEND_AUTO;
    made->device_offset = options->device_offset;
    made->host_queue = queue;
    made->thread = (vf_thread){.main = build_what_is_wanted, .data = made};
    made->at_exit = (vf_exit_hook){.run = stop_building, .data = made};
    vf_mutex_init(&made->lock);
    vf_condition_init(&made->changed);

    const vf_status status = start(made, options);
    if (status == VF_OK)
        *accelerator = made;
    else
        vf_accelerator_destroy(made);
    return status;
}

void vf_accelerator_destroy(vf_accelerator *accelerator)
{
    if (!accelerator) return;
    stop_building(accelerator);
    vf_exit_hook_remove(&accelerator->at_exit);
    vf_accelerator_report(accelerator);
    close_device(accelerator);
    vf_condition_destroy(&accelerator->changed);
    vf_mutex_destroy(&accelerator->lock);
    vf_release(accelerator->host, accelerator, sizeof *accelerator);
}
