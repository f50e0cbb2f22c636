#include "viewer/window.h"

#include "viewer/render/embedded.h"

#include <glad/gl.h>

#include <GLFW/glfw3.h>

#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

// A press that moves less than this many points is a click.
static const double drag_distance = 3;

static const screen_point nowhere = {-1e9, -1e9};

static window *window_of(GLFWwindow *handle)
{
    return glfwGetWindowUserPointer(handle);
}

static void send(window *frame, event_kind kind)
{
    frame->gesture.kind = kind;
    frame->needs_frame = true;
    frame->handle_event(frame->user, &frame->gesture);
}

static void on_character(GLFWwindow *handle, unsigned code)
{
    window *const frame = window_of(handle);
    frame->gesture.key = code;
    send(frame, EVENT_TEXT);
}

// Closing may ask about unsaved edits, so the window must be visible.
static void on_close(GLFWwindow *handle)
{
    if (glfwGetWindowAttrib(handle, GLFW_ICONIFIED)) glfwRestoreWindow(handle);
    send(window_of(handle), EVENT_QUIT);
}

// GLFW's key is its place on a QWERTY keyboard, and its name follows the layout.
static int letter_of(int key, int scancode)
{
    const char *const home = glfwGetKeyName(GLFW_KEY_A, 0);
    const bool is_latin = home && home[1] == '\0';
    if (!is_latin) return key >= GLFW_KEY_A && key <= GLFW_KEY_Z ? key - GLFW_KEY_A + 'a' : 0;
    const char *const name = glfwGetKeyName(key, scancode);
    return name && name[0] >= 'a' && name[0] <= 'z' ? name[0] : 0;
}

static int code_of(int key, int scancode, int modifiers)
{
    static const int others[][2] = {{GLFW_KEY_TAB, KEY_TAB},
                                    {GLFW_KEY_LEFT, KEY_LEFT},
                                    {GLFW_KEY_RIGHT, KEY_RIGHT},
                                    {GLFW_KEY_UP, KEY_UP},
                                    {GLFW_KEY_DOWN, KEY_DOWN},
                                    {GLFW_KEY_PAGE_UP, KEY_PAGE_UP},
                                    {GLFW_KEY_PAGE_DOWN, KEY_PAGE_DOWN},
                                    {GLFW_KEY_HOME, KEY_HOME},
                                    {GLFW_KEY_END, KEY_END},
                                    {GLFW_KEY_DELETE, KEY_DELETE},
                                    {GLFW_KEY_BACKSPACE, KEY_BACKSPACE},
                                    {GLFW_KEY_ENTER, KEY_ENTER},
                                    {GLFW_KEY_KP_ENTER, KEY_ENTER},
                                    {GLFW_KEY_ESCAPE, KEY_ESCAPE}};
    if (modifiers & (GLFW_MOD_ALT | GLFW_MOD_SUPER)) return 0;
    for (size_t i = 0; i < COUNT_OF(others); i++)
        if (key == others[i][0]) return others[i][1];
    if (key >= GLFW_KEY_0 && key <= GLFW_KEY_9) return key; // AZERTY needs no Shift for these.
    const int letter = letter_of(key, scancode);
    if (letter && modifiers & GLFW_MOD_CONTROL) return KEY_CONTROL(letter);
    return modifiers & GLFW_MOD_SHIFT ? toupper(letter) : letter;
}

static void on_key(GLFWwindow *handle, int key, int scancode, int action, int modifiers)
{
    event *const gesture = &window_of(handle)->gesture;
    if (action == GLFW_RELEASE) return;
    gesture->key = (unsigned)code_of(key, scancode, modifiers);
    gesture->has_shift = modifiers & GLFW_MOD_SHIFT;
    gesture->has_control = modifiers & GLFW_MOD_CONTROL;
    if (gesture->key == KEY_CONTROL('q'))
        on_close(handle);
    else
        send(window_of(handle), EVENT_KEY);
}

static void on_move(GLFWwindow *handle, double x, double y)
{
    window *const frame = window_of(handle);
    event *const gesture = &frame->gesture;
    const double points = frame->points_per_unit;
    gesture->at =
        (screen_point){(x + 0.5) * points, (y + 0.5) * points}; // The middle of its pixel.
    if (!gesture->is_down) {
        send(frame, EVENT_MOVE);
    } else if (frame->is_dragging ||
               screen_distance(gesture->start, gesture->at) >= drag_distance) {
        gesture->is_first = !frame->is_dragging;
        frame->is_dragging = true;
        send(frame, EVENT_DRAG);
        gesture->before = gesture->at;
    }
}

// GLFW reports no move if the pointer comes back just where it left.
static void on_enter(GLFWwindow *handle, int has_entered)
{
    if (window_of(handle)->gesture.is_down) return;
    screen_point at = nowhere;
    if (has_entered) glfwGetCursorPos(handle, &at.x, &at.y);
    on_move(handle, at.x, at.y);
}

static void on_button(GLFWwindow *handle, int which, int action, int modifiers)
{
    window *const frame = window_of(handle);
    event *const gesture = &frame->gesture;
    const bool is_click = gesture->is_down && !frame->is_dragging;
    gesture->is_down = action == GLFW_PRESS;
    if (gesture->is_down) {
        gesture->has_shift = modifiers & GLFW_MOD_SHIFT;
        gesture->has_control = modifiers & GLFW_MOD_CONTROL;
        const bool pans = gesture->has_control || which >= GLFW_MOUSE_BUTTON_MIDDLE;
        gesture->held = pans ? BUTTON_MIDDLE : (button)which;
        gesture->start = gesture->before = gesture->at;
    }
    send(frame, gesture->is_down ? EVENT_PRESS : is_click ? EVENT_CLICK : EVENT_MOVE);
    frame->is_dragging = false;
}

static void on_scroll(GLFWwindow *handle, double sideways, double notches)
{
    (void)sideways;
    window_of(handle)->gesture.scroll = notches;
    window_of(handle)->gesture.has_control = window_of(handle)->gesture.has_shift = false;
    send(window_of(handle), EVENT_SCROLL);
}

static void on_drop(GLFWwindow *handle, int count, const char **paths)
{
    for (int i = 0; i < count; i++) {
        window_of(handle)->gesture.path = paths[i];
        send(window_of(handle), EVENT_DROP);
    }
}

static void on_damage(GLFWwindow *handle)
{
    window_of(handle)->needs_frame = true;
}

static void on_resize(GLFWwindow *handle, int width, int height)
{
    (void)width, (void)height;
    on_damage(handle);
}

static void on_rescale(GLFWwindow *handle, float x, float y)
{
    (void)x, (void)y;
    on_damage(handle);
}

static void listen_to(window *frame)
{
    GLFWwindow *const handle = frame->handle;
    glfwSetWindowUserPointer(handle, frame);
    glfwSetCharCallback(handle, on_character);
    glfwSetKeyCallback(handle, on_key);
    glfwSetCursorPosCallback(handle, on_move);
    glfwSetCursorEnterCallback(handle, on_enter);
    glfwSetMouseButtonCallback(handle, on_button);
    glfwSetScrollCallback(handle, on_scroll);
    glfwSetDropCallback(handle, on_drop);
    glfwSetWindowCloseCallback(handle, on_close);
    glfwSetWindowRefreshCallback(handle, on_damage);
    glfwSetFramebufferSizeCallback(handle, on_resize);
    glfwSetWindowContentScaleCallback(handle, on_rescale);
}

static bool fail(io_error *error, const char *need)
{
    const char *cause = NULL;
    glfwGetError(&cause);
    return IO_FAIL(error, "the viewer needs %s (%s); the voroflood command works without", need,
                   cause ? cause : "no cause was given");
}

bool window_open(window *frame, int width, int height, io_error *error)
{
    if (!glfwInit()) return fail(error, "a display");
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
    glfwWindowHint(GLFW_SCALE_TO_MONITOR, GLFW_TRUE);
    glfwWindowHint(GLFW_DEPTH_BITS, 24);
    glfwWindowHint(GLFW_STENCIL_BITS, 0);
    frame->handle = glfwCreateWindow(width, height, "voroflood", NULL, NULL);
    if (!frame->handle) return fail(error, "OpenGL 3.3");

    glfwMakeContextCurrent(frame->handle);
    if (!gladLoadGL(glfwGetProcAddress) || !GLAD_GL_VERSION_3_3) return fail(error, "OpenGL 3.3");
    if (!ui_open(embedded_font, VIEWER_FONT_SIZE)) return fail(error, "the library libGL");
    glfwSwapInterval(1);
    listen_to(frame);
    frame->gesture.at = nowhere;
    frame->needs_frame = true;
    return true;
}

void window_close(window *frame)
{
    ui_close();
    glfwDestroyWindow(frame->handle);
    glfwTerminate();
}

void window_hide(window *frame)
{
    if (frame->handle) glfwHideWindow(frame->handle);
}

void window_wake(void)
{
    glfwPostEmptyEvent();
}

void window_wait(double seconds)
{
    if (seconds == 0)
        glfwPollEvents();
    else if (isinf(seconds))
        glfwWaitEvents();
    else
        glfwWaitEventsTimeout(seconds);
}

screen window_screen(window *frame)
{
    screen pixels = {0};
    float density = 1;
    glfwGetFramebufferSize(frame->handle, &pixels.width, &pixels.height);
    glfwGetWindowContentScale(frame->handle, &density, NULL);
    pixels.density = fmin(fmax(density, 1), 4);

    int width = 0;
    glfwGetWindowSize(frame->handle, &width, NULL);
    if (width > 0) frame->points_per_unit = pixels.width / pixels.density / width;
    if (pixels.height == 0 || glfwGetWindowAttrib(frame->handle, GLFW_ICONIFIED) ||
        !glfwGetWindowAttrib(frame->handle, GLFW_VISIBLE))
        pixels.width = 0;
    return pixels;
}

void window_rest(const window *frame, double seconds)
{
    if (glfwGetWindowAttrib(frame->handle, GLFW_FOCUSED) || frame->gesture.at.x >= 0) return;
    const double end = glfwGetTime() + seconds;
    while (seconds > 0 && !frame->needs_frame) {
        glfwWaitEventsTimeout(seconds);
        seconds = end - glfwGetTime();
    }
}

void window_set_title(window *frame, const char *title)
{
    if (strcmp(title, frame->title) == 0) return;
    snprintf(frame->title, sizeof frame->title, "%s", title);
    glfwSetWindowTitle(frame->handle, title);
}

void window_present(window *frame)
{
    glfwSwapBuffers(frame->handle);
}
