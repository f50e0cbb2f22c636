#include "viewer/desktop.h"

#include <X11/Xatom.h>
#include <X11/Xlib.h>
#include <X11/Xutil.h>

#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum {
    MAX_TRIES = 2000,
    PAUSE_MICROSECONDS = 30000
};

static pid_t server, viewer;
static Display *display;
static Window window;

// The child ends with this program, however that ends.
static pid_t start_process(const char *command)
{
    const pid_t child = fork();
    if (child != 0) return child;
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    execl("/bin/sh", "sh", "-c", command, (char *)NULL);
    _exit(127);
}

void wait_or_fail(int *tries, const char *what)
{
    if (++*tries == MAX_TRIES) fail_msg("waited in vain for %s", what);
    usleep(PAUSE_MICROSECONDS);
}

bool file_says(const char *path, const char *words)
{
    char *const text = scratch_read(path, NULL);
    const bool says = strstr(text, words);
    free(text);
    return says;
}

int desktop_open(void **state)
{
    if (scratch_enter(state) != 0) return -1;
    scratch_write_text("display", ":");
    char command[128];
    snprintf(command, sizeof command,
             "exec Xvfb -displayfd 3 -nolisten tcp -noreset -screen 0 %dx%dx24 3>>display",
             DESKTOP_WIDTH, DESKTOP_HEIGHT);
    server = start_process(command);
    assert_soon(file_says("display", "\n"));

    char *const name = scratch_read("display", NULL);
    name[strcspn(name, "\n")] = '\0';
    setenv("DISPLAY", name, 1);
    free(name);
    unsetenv("WAYLAND_DISPLAY");
    setenv("LIBGL_ALWAYS_SOFTWARE", "1", 1);
    setenv("ASAN_OPTIONS", "detect_leaks=0", 1); // Mesa is unloaded with memory still held.
    display = XOpenDisplay(NULL);
    return display ? 0 : -1;
}

int desktop_close(void **state)
{
    if (display) XCloseDisplay(display);
    if (server > 0 && kill(server, SIGTERM) == 0) waitpid(server, NULL, 0);
    return scratch_leave(state);
}

const uint32_t *screenshot(void)
{
    static uint32_t pixels[DESKTOP_WIDTH * DESKTOP_HEIGHT];
    XImage *const image = XGetImage(display, DefaultRootWindow(display), 0, 0, DESKTOP_WIDTH,
                                    DESKTOP_HEIGHT, AllPlanes, ZPixmap);
    for (int y = 0; y < DESKTOP_HEIGHT; y++)
        for (int x = 0; x < DESKTOP_WIDTH; x++)
            pixels[y * DESKTOP_WIDTH + x] = XGetPixel(image, x, y) & 0xffffff;
    XDestroyImage(image);
    return pixels;
}

void user_points_at(int x, int y)
{
    assert_done(run("xdotool mousemove %d %d", x, y));
}

void user_does(const char *format, ...)
{
    char commands[512];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(commands, sizeof commands, format, arguments);
    va_end(arguments);
    assert_done(run("xdotool %s", commands));
    user_points_at(DESKTOP_WIDTH - 1, DESKTOP_HEIGHT - 1);
}

void user_does_to_window(const char *format)
{
    user_does(format, window);
}

void viewer_start(int width, int height, const char *arguments)
{
    assert_soon(screenshot()[0] == 0);
    user_points_at(DESKTOP_WIDTH - 1, DESKTOP_HEIGHT - 1);
    scratch_write_text("facts", "");
    scratch_write_text("complaints", "");
    char command[PATH_MAX + 256];
    snprintf(command, sizeof command,
             "exec '%s' --backend cpu --size %dx%d %s >>facts 2>>complaints", VIEWER, width, height,
             arguments);
    viewer = start_process(command);
    assert_soon(screenshot()[0] != 0);
    XGetInputFocus(display, &window, &(int){0});
}

int viewer_wait(void)
{
    int status = 0;
    assert_soon(waitpid(viewer, &status, WNOHANG) == viewer);
    viewer = 0;
    desktop_set_dpi(96);
    return status;
}

int viewer_stop(void **state)
{
    (void)state;
    if (viewer <= 0) return 0;
    user_does("key ctrl+q d"); // It asks if there are unsaved edits.
    return viewer_wait();
}

bool viewer_is_asking(void)
{
    const uint32_t panel_colour = 0x141821;
    return screenshot()[100 * DESKTOP_WIDTH + 5] == panel_colour;
}

bool facts_say(const char *format, ...)
{
    char words[512];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(words, sizeof words, format, arguments);
    va_end(arguments);

    scratch_write_text("facts", "");
    assert_done(
        run("xdotool key 31")); // The key I, by its place, for layouts that lack the letter.
    assert_soon(file_says("facts", "\n"));
    return file_says("facts", words);
}

double viewer_seconds(void)
{
    clockid_t clock;
    struct timespec used = {0};
    assert_true(clock_getcpuclockid(viewer, &clock) == 0 && clock_gettime(clock, &used) == 0);
    return (double)used.tv_sec + 1e-9 * (double)used.tv_nsec;
}

static void set_text(Window owner, Atom property, Atom type, const char *text)
{
    XChangeProperty(display, owner, property, type, 8, PropModeReplace, (const unsigned char *)text,
                    (int)strlen(text));
    XSync(display, False);
}

void desktop_set_dpi(int dpi)
{
    char resources[32];
    snprintf(resources, sizeof resources, "Xft.dpi: %d\n", dpi);
    set_text(DefaultRootWindow(display), XA_RESOURCE_MANAGER, XA_STRING, resources);
}

void desktop_take_focus(void)
{
    XSetInputFocus(display, None, RevertToNone, CurrentTime);
    XSync(display, False);
}

static Atom atom(const char *name)
{
    return XInternAtom(display, name, False);
}

static void tell_viewer(const char *message, Window source, long flags, Atom detail)
{
    XEvent event = {.xclient = {.type = ClientMessage,
                                .window = window,
                                .message_type = atom(message),
                                .format = 32,
                                .data.l = {(long)source, flags, (long)detail}}};
    XSendEvent(display, window, False, NoEventMask, &event);
}

void user_closes_window(void)
{
    tell_viewer("WM_PROTOCOLS", atom("WM_DELETE_WINDOW"), CurrentTime, None);
    XSync(display, False);
}

void user_interrupts(void)
{
    assert_int_equal(kill(viewer, SIGINT), 0);
}

// Plays a file manager's part in version 5 of the XDND protocol.
void user_drops(const char *file)
{
    char folder[PATH_MAX], address[2 * PATH_MAX];
    assert_non_null(getcwd(folder, sizeof folder));
    snprintf(address, sizeof address, "file://%s/%s\r\n", folder, file);

    const Window source =
        XCreateSimpleWindow(display, DefaultRootWindow(display), 0, 0, 1, 1, 0, 0, 0);
    XSetSelectionOwner(display, atom("XdndSelection"), source, CurrentTime);
    tell_viewer("XdndEnter", source, 5L << 24, atom("text/uri-list"));
    tell_viewer("XdndDrop", source, 0, CurrentTime);

    XEvent event;
    assert_soon(XCheckTypedEvent(display, SelectionRequest, &event));
    const XSelectionRequestEvent asked = event.xselectionrequest;
    set_text(asked.requestor, asked.property, asked.target, address);
    event.xselection = (XSelectionEvent){.type = SelectionNotify,
                                         .requestor = asked.requestor,
                                         .selection = asked.selection,
                                         .target = asked.target,
                                         .property = asked.property};
    XSendEvent(display, asked.requestor, False, NoEventMask, &event);
    XSync(display, False);
}
