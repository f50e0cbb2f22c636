// ImGui's own GLFW back end samples its input once a frame, and so loses fast keys and clicks. Here
// each event has a pass of its own.
#include "viewer/ui/window.h"

#include <glad/gl.h>
#include <imgui.h>

#include <algorithm>
#include <cctype>

namespace
{

input_handler *handler;
double pixels_per_unit = 1; // Of the system's window coordinates.

void send(const char *dropped = nullptr)
{
    handler(dropped);
}

void note_modifiers(int modifiers)
{
    ImGui::GetIO().KeyShift = modifiers & GLFW_MOD_SHIFT;
    ImGui::GetIO().KeyCtrl = modifiers & GLFW_MOD_CONTROL;
}

// GLFW's key is its place on a QWERTY keyboard, and its name follows the layout.
int key_in_layout(int key, int scancode)
{
    const char *const home = glfwGetKeyName(GLFW_KEY_A, 0);
    const bool is_latin = home && home[1] == '\0';
    const bool is_digit =
        key >= GLFW_KEY_0 && key <= GLFW_KEY_9; // AZERTY needs no Shift for these.
    const char *const name = is_latin && !is_digit ? glfwGetKeyName(key, scancode) : nullptr;
    if (!name) return key;
    return name[0] >= 'a' && name[0] <= 'z' ? std::toupper(name[0]) : GLFW_KEY_UNKNOWN;
}

void on_key(GLFWwindow *window, int place, int scancode, int action, int modifiers)
{
    if (action == GLFW_RELEASE) return;
    note_modifiers(modifiers);
    const int key = key_in_layout(place, scancode);
    if (key == GLFW_KEY_UNKNOWN || modifiers & (GLFW_MOD_ALT | GLFW_MOD_SUPER)) return;
    if (key == GLFW_KEY_Q && modifiers & GLFW_MOD_CONTROL) glfwSetWindowShouldClose(window, true);
    ImGui::GetIO().KeysDown[key] = true;
    send();
}

void on_character(GLFWwindow *, unsigned code)
{
    ImGui::GetIO().AddInputCharacter(code);
    send();
}

void on_move(GLFWwindow *, double x, double y)
{
    ImGui::GetIO().MousePos = {static_cast<float>(x * pixels_per_unit),
                               static_cast<float>(y * pixels_per_unit)};
    send();
}

// GLFW reports no move if the pointer comes back just where it left.
void on_enter(GLFWwindow *window, int has_entered)
{
    if (ImGui::IsAnyMouseDown()) return;
    double x = -1e9, y = -1e9;
    if (has_entered) glfwGetCursorPos(window, &x, &y);
    on_move(window, x, y);
}

void on_button(GLFWwindow *, int which, int action, int modifiers)
{
    if (action == GLFW_PRESS) note_modifiers(modifiers);
    ImGui::GetIO().MouseDown[std::min<int>(which, BUTTON_MIDDLE)] = action == GLFW_PRESS;
    send();
}

void on_scroll(GLFWwindow *, double, double notches)
{
    note_modifiers(0);
    ImGui::GetIO().MouseWheel = static_cast<float>(notches);
    send();
}

void on_drop(GLFWwindow *, int count, const char **paths)
{
    std::for_each(paths, paths + count, send);
}

void listen_to(GLFWwindow *window)
{
    glfwSetKeyCallback(window, on_key);
    glfwSetCharCallback(window, on_character);
    glfwSetCursorPosCallback(window, on_move);
    glfwSetCursorEnterCallback(window, on_enter);
    glfwSetMouseButtonCallback(window, on_button);
    glfwSetScrollCallback(window, on_scroll);
    glfwSetDropCallback(window, on_drop);
    glfwSetWindowCloseCallback(window, [](GLFWwindow *) { send(); });
    glfwSetWindowRefreshCallback(window, [](GLFWwindow *) { send(); });
    glfwSetFramebufferSizeCallback(window, [](GLFWwindow *, int, int) { send(); });
    glfwSetWindowContentScaleCallback(window, [](GLFWwindow *, float, float) { send(); });
}

} // namespace

GLFWwindow *window_open(int width, int height, input_handler *handle_input, const char **lack)
{
    *lack = "a display";
    if (!glfwInit()) return nullptr;
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
    glfwWindowHint(GLFW_SCALE_TO_MONITOR, GLFW_TRUE);
    glfwWindowHint(GLFW_STENCIL_BITS, 0);
    *lack = "OpenGL 3.3";
    GLFWwindow *const window = glfwCreateWindow(width, height, "voroflood", nullptr, nullptr);
    if (!window) return nullptr;

    glfwMakeContextCurrent(window);
    if (!gladLoadGL(glfwGetProcAddress) || !GLAD_GL_VERSION_3_3) return nullptr;
    *lack = "the library libGL";
    if (!ui_open(window)) return nullptr;
    glfwSwapInterval(1);
    handler = handle_input;
    listen_to(window);
    return window;
}

screen window_screen(GLFWwindow *window)
{
    screen pixels = {};
    float density = 1;
    glfwGetFramebufferSize(window, &pixels.width, &pixels.height);
    glfwGetWindowContentScale(window, &density, nullptr);
    pixels.density = std::clamp(density, 1.0f, 4.0f);

    int width = 0;
    glfwGetWindowSize(window, &width, nullptr);
    if (width > 0) pixels_per_unit = static_cast<double>(pixels.width) / width;
    if (pixels.height == 0 || glfwGetWindowAttrib(window, GLFW_ICONIFIED) ||
        !glfwGetWindowAttrib(window, GLFW_VISIBLE))
        pixels.width = 0;
    return pixels;
}
