// ImGui's context, and the start and end of each pass.
#include "viewer/ui/dialog.h"
#include "viewer/ui/input.h"
#include "viewer/ui/style.h"

#include <backends/imgui_impl_glfw.h>
#include <backends/imgui_impl_opengl3.h>

#include <algorithm>

bool ui_open(GLFWwindow *window)
{
    ImGui::CreateContext();
    ImGui_ImplGlfw_InitForOpenGL(window, false); // For its keys' codes and its clipboard.
    ImGuiIO &io = ImGui::GetIO();
    io.IniFilename = nullptr;
    io.ConfigInputTextCursorBlink = false; // An idle window draws nothing.
    io.KeyMap[ImGuiKey_Tab] = -1;
    return ImGui_ImplOpenGL3_Init("#version 330 core");
}

void ui_close(void)
{
    ImGui_ImplOpenGL3_Shutdown();
    ImGui_ImplGlfw_Shutdown();
    ImGui::DestroyContext();
}

void ui_begin_pass(screen window)
{
    static double last_time;
    set_density(window.density);
    ImGuiIO &io = ImGui::GetIO();
    io.DisplaySize = {static_cast<float>(window.width), static_cast<float>(window.height)};
    io.DeltaTime = static_cast<float>(std::max(glfwGetTime() - last_time, 1e-6));
    last_time = glfwGetTime();
    read_keys();
    ImGui::NewFrame();
    count_gestures();
}

void ui_end_pass(void)
{
    show_dialog();
    ImGui::Render();
    std::fill_n(ImGui::GetIO().KeysDown, GLFW_KEY_LAST + 1, false);
}

void ui_render(void)
{
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}
