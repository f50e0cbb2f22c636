#include "viewer/ui/input.h"

#include "viewer/ui/style.h"

#include <cctype>
#include <initializer_list>

namespace
{

constexpr double drag_distance = 3; // A press that moves less is a click.

unsigned shortcut; // That of this pass.
bool is_key_used;  // If so, the letter that it types is dropped.
unsigned gesture;

// A sign is taken from the text that it types, since layouts have signs in different places.
unsigned read_shortcut(const ImGuiIO &io)
{
    for (const ImWchar typed : io.InputQueueCharacters)
        if (typed < 128 && !std::isalnum(typed)) return typed;
    for (int key = 0; key <= GLFW_KEY_LAST; key++) {
        if (!io.KeysDown[key]) continue;
        if (key > 127 || std::isdigit(key)) return static_cast<unsigned>(key);
        if (!std::isalpha(key)) continue;
        const int letter = std::tolower(key);
        return static_cast<unsigned>(io.KeyCtrl ? KEY_CONTROL(letter) : io.KeyShift ? key : letter);
    }
    return 0;
}

// The middle of the pixel.
screen_point in_points(ImVec2 at)
{
    return {points(at.x + 0.5), points(at.y + 0.5)};
}

} // namespace

void read_keys()
{
    ImGuiIO &io = ImGui::GetIO();
    if (is_key_used && !io.InputQueueCharacters.empty()) {
        io.InputQueueCharacters.clear();
        is_key_used = false;
    }
    shortcut = io.WantTextInput ? 0 : read_shortcut(io);
}

void count_gestures()
{
    gesture += shortcut != 0 || ImGui::IsMouseClicked(0) || ImGui::IsMouseClicked(1);
}

unsigned ui_gesture(void)
{
    return gesture;
}

bool ui_shortcut(unsigned key)
{
    if (key == 0 || key != shortcut || ui_is_asking()) return false;
    shortcut = 0;
    is_key_used = key < 128 && std::isalnum(static_cast<int>(key));
    return true;
}

event ui_pointer(void)
{
    const ImGuiIO &io = ImGui::GetIO();
    event input = {};
    input.at = input.before = in_points(io.MousePos);
    input.has_shift = io.KeyShift;
    input.has_moved = io.MouseDelta.x != 0 || io.MouseDelta.y != 0;
    input.is_hovering = ImGui::IsMousePosValid() && !io.WantCaptureMouse;
    input.scroll = io.MouseWheel;
    if (input.is_hovering && input.scroll != 0) input.kind = EVENT_SCROLL;

    const float least = pixels(drag_distance);
    for (const button held : {BUTTON_LEFT, BUTTON_RIGHT, BUTTON_MIDDLE}) {
        if (io.MouseDownOwned[held] || ui_is_asking()) continue;
        const ImVec2 moved = ImGui::GetMouseDragDelta(held, least);
        if (ImGui::IsMouseDragging(held, least)) input.is_hovering = false;
        if (ImGui::IsMouseClicked(held)) {
            input.kind = EVENT_PRESS;
        } else if (moved.x != 0 || moved.y != 0) {
            input.kind = EVENT_DRAG;
            input.before = in_points(io.MouseClickedPos[held]);
            ImGui::ResetMouseDragDelta(held);
        } else if (ImGui::IsMouseReleased(held) &&
                   io.MouseDragMaxDistanceSqr[held] < least * least) {
            input.kind = EVENT_CLICK;
        } else {
            continue;
        }
        input.held = io.KeyCtrl ? BUTTON_MIDDLE : held;
    }
    return input;
}
