// A handle owns one of the library's objects, and `with handle as pointer` locks it for a call.
//
// Python cannot do this safely: its collector finalizes a cycle in any order, and KeyboardInterrupt
// can come between any two steps of a lock. A handle is only ever freed by its reference count,
// and its steps are atomic. The GIL guards every variable here.
#include <Python.h>
#include <structmember.h>

#include <stdbool.h>
#include <stddef.h>

enum {
    FORK_RANK = 0,
    RANK_COUNT = 8
};

/// A readers-writer lock of two semaphores. Whoever waits holds the turnstile, so none starves.
typedef struct rw_lock {
    PyThread_type_lock turnstile, room;
    size_t readers;
    int rank; ///< A thread waits only for a higher rank than any it holds, which rules out
              ///< deadlock.
} rw_lock;

typedef struct handle {
    PyObject head;
    PyObject *pointer, *destroy;
    struct handle *parent; ///< Outlives this one.
    rw_lock own_lock, *lock;
    int writes;
    unsigned long generation;
    struct handle *next_unused;
} handle;

static rw_lock fork_lock; ///< Every call reads under it, so that no fork catches one half done.
static unsigned long generation; ///< How many forks led to this process.
static handle *unused;           ///< Those that wait for their locks, to be destroyed.
static _Thread_local unsigned held[RANK_COUNT];

static bool init_lock(rw_lock *lock, int rank)
{
    *lock = (rw_lock){PyThread_allocate_lock(), PyThread_allocate_lock(), .rank = rank};
    return lock->turnstile && lock->room;
}

static bool holds_none_from(int rank)
{
    while (rank < RANK_COUNT && held[rank] == 0) rank++;
    return rank == RANK_COUNT;
}

static bool take(PyThread_type_lock semaphore, bool may_wait)
{
    if (PyThread_acquire_lock(semaphore, NOWAIT_LOCK)) return true;
    // At exit, daemon threads end without letting go of their locks.
    if (!may_wait || !Py_IsInitialized()) return false;
    PyThreadState *thread = PyEval_SaveThread();
    PyThread_acquire_lock(semaphore, WAIT_LOCK);
    PyEval_RestoreThread(thread);
    return true;
}

static bool acquire(rw_lock *lock, bool writes, bool may_wait)
{
    may_wait = may_wait && holds_none_from(lock->rank);
    if (!take(lock->turnstile, may_wait)) return false;
    const bool is_in = (!writes && lock->readers > 0) || take(lock->room, may_wait);
    lock->readers += is_in && !writes;
    PyThread_release_lock(lock->turnstile);
    return is_in;
}

static void release(rw_lock *lock)
{
    if (lock->readers == 0 || --lock->readers == 0) PyThread_release_lock(lock->room);
}

static bool begin_call(bool forks, bool may_wait)
{
    if (held[FORK_RANK] == 0 && !acquire(&fork_lock, forks, may_wait)) return false;
    held[FORK_RANK]++;
    return true;
}

static void end_call(void)
{
    if (--held[FORK_RANK] == 0) release(&fork_lock);
}

static bool enter(rw_lock *lock, bool writes, bool may_wait)
{
    if (!begin_call(false, may_wait)) return false;
    if (!acquire(lock, writes, may_wait)) {
        end_call();
        return false;
    }
    held[lock->rank]++;
    return true;
}

static void leave(rw_lock *lock)
{
    held[lock->rank]--;
    release(lock);
    end_call();
}

// The collector runs this amid any code at all, so it must not wait.
static bool try_to_destroy(handle *self)
{
    // A context's threads are gone after a fork, and at exit the system takes everything back.
    if (!self->destroy || self->generation != generation || !Py_IsInitialized()) return true;
    if (!enter(self->lock, true, false)) return false;
    PyObject *type, *error, *traceback;
    PyErr_Fetch(&type, &error, &traceback);
    Py_XDECREF(PyObject_CallFunctionObjArgs(self->destroy, self->pointer, NULL));
    PyErr_Restore(type, error, traceback);
    leave(self->lock);
    return true;
}

static void free_handle(handle *self)
{
    PyTypeObject *type = Py_TYPE((PyObject *)self);
    if (self->own_lock.turnstile) PyThread_free_lock(self->own_lock.turnstile);
    if (self->own_lock.room) PyThread_free_lock(self->own_lock.room);
    Py_XDECREF(self->pointer);
    Py_XDECREF(self->destroy);
    Py_XDECREF((PyObject *)self->parent);
    PyObject_Free(self);
    Py_DECREF(type);
}

static void free_or_defer(handle *self)
{
    if (try_to_destroy(self)) {
        free_handle(self);
    } else {
        self->next_unused = unused;
        unused = self;
    }
}

static void retry_unused(void)
{
    handle *next = unused;
    unused = NULL;
    for (handle *self; (self = next);) {
        next = self->next_unused;
        free_or_defer(self);
    }
}

static void handle_dealloc(PyObject *self)
{
    free_or_defer((handle *)self);
}

static PyObject *handle_new(PyTypeObject *type, PyObject *arguments, PyObject *keywords)
{
    static char *names[] = {"pointer", "parent", "destroy", "rank", "writes", NULL};
    PyObject *pointer, *destroy = NULL;
    handle *parent = NULL;
    int rank = 0, writes = false;
    if (!PyArg_ParseTupleAndKeywords(arguments, keywords, "O|O!$Oip", names, &pointer, type,
                                     &parent, &destroy, &rank, &writes))
        return NULL;
    if (rank < 0 || rank >= RANK_COUNT || (rank == 0 && !parent))
        return PyErr_Format(PyExc_ValueError, "a handle needs a rank, or a parent's lock");

    handle *self = (handle *)PyType_GenericAlloc(type, 0);
    if (!self) return NULL;
    if (rank > 0 && !init_lock(&self->own_lock, rank)) {
        free_handle(self);
        return PyErr_NoMemory();
    }
    self->pointer = Py_NewRef(pointer);
    self->destroy = Py_XNewRef(destroy);
    self->parent = (handle *)Py_XNewRef((PyObject *)parent);
    self->lock = rank > 0 ? &self->own_lock : parent->lock;
    self->writes = writes;
    self->generation = generation;
    return (PyObject *)self;
}

static PyObject *handle_enter(PyObject *object, PyObject *Py_UNUSED(arguments))
{
    const handle *self = (handle *)object;
    if (enter(self->lock, self->writes, true)) return Py_NewRef(self->pointer);
    return PyErr_Format(PyExc_RuntimeError,
                        "the object is in use, and a finalizer or a signal handler that has "
                        "interrupted a call cannot wait for it");
}

static PyObject *handle_exit(PyObject *self, PyObject *Py_UNUSED(arguments))
{
    leave(((handle *)self)->lock);
    retry_unused();
    Py_RETURN_NONE;
}

static PyObject *before_fork(PyObject *Py_UNUSED(module), PyObject *Py_UNUSED(arguments))
{
    return PyBool_FromLong(begin_call(true, true));
}

static PyObject *after_fork_in_parent(PyObject *Py_UNUSED(module), PyObject *Py_UNUSED(arguments))
{
    if (held[FORK_RANK] > 0) end_call();
    Py_RETURN_NONE;
}

// A thread that was waiting to call may have left the turnstile held.
static PyObject *after_fork_in_child(PyObject *module, PyObject *arguments)
{
    generation++;
    if (!init_lock(&fork_lock, FORK_RANK)) return PyErr_NoMemory();
    if (held[FORK_RANK] > 0) take(fork_lock.room, false);
    return after_fork_in_parent(module, arguments);
}

// Two handles may exchange their objects, by exchanging both of these.
static PyMemberDef members[] = {{"pointer", T_OBJECT_EX, offsetof(handle, pointer), 0, NULL},
                                {"generation", T_ULONG, offsetof(handle, generation), 0, NULL},
                                {0}};

static PyMethodDef methods[] = {{"__enter__", handle_enter, METH_NOARGS, NULL},
                                {"__exit__", handle_exit, METH_VARARGS, NULL},
                                {0}};

static PyMethodDef functions[] = {{"before_fork", before_fork, METH_NOARGS, NULL},
                                  {"after_fork_in_parent", after_fork_in_parent, METH_NOARGS, NULL},
                                  {"after_fork_in_child", after_fork_in_child, METH_NOARGS, NULL},
                                  {0}};

static PyModuleDef definition = {PyModuleDef_HEAD_INIT, "voroflood._handle", .m_size = -1,
                                 .m_methods = functions};

PyMODINIT_FUNC PyInit__handle(void);

PyMODINIT_FUNC PyInit__handle(void)
{
    // Python's slots hold functions as data pointers, which ISO C allows only through an integer.
    // NOLINTBEGIN(performance-no-int-to-ptr)
    PyType_Slot slots[] = {{Py_tp_new, (void *)(uintptr_t)handle_new},
                           {Py_tp_dealloc, (void *)(uintptr_t)handle_dealloc},
                           {Py_tp_members, members},
                           {Py_tp_methods, methods},
                           {0}};
    // NOLINTEND(performance-no-int-to-ptr)
    PyType_Spec spec = {"voroflood._handle.Handle", sizeof(handle), 0, Py_TPFLAGS_DEFAULT, slots};
    if (!init_lock(&fork_lock, FORK_RANK)) return PyErr_NoMemory();

    PyObject *module = PyModule_Create(&definition);
    PyObject *type = module ? PyType_FromSpec(&spec) : NULL;
    if (!type || PyModule_AddObjectRef(module, "Handle", type) < 0) Py_CLEAR(module);
    Py_XDECREF(type);
    return module;
}
