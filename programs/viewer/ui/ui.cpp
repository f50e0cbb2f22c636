#include "viewer/ui/ui.h"

#include "viewer/render/embedded.h"

#include <backends/imgui_impl_glfw.h>
#include <backends/imgui_impl_opengl3.h>
#include <imgui.h>

#include <algorithm>
#include <climits>
#include <cmath>
#include <cstdio>
#include <map>
#include <string>

namespace
{

constexpr float font_points[TEXT_SIZE_COUNT] = {13, 15, 23};
constexpr double label_width = 82, value_left = 98, key_width = 14, dialog_width = 440;
constexpr double drag_distance = 3; // A press that moves less is a click.
constexpr rgba hover_colour = 0x384056ffu;

// Latin, Greek and Cyrillic with their accents, and punctuation.
constexpr ImWchar letters[] = {0x20, 0x52f, 0x1e00, 0x1fff, 0x2010, 0x2026, 0};

struct dialog_state {
    std::string question;
    char text[PATH_MAX];
    const char *const *answers; // Null for a line of text.
    ui_reply *reply;            // Null while nothing is asked.
    void *user;
};

struct {
    double density, time;
    unsigned key; // This pass's shortcut.
    unsigned gesture;
    bool is_key_used; // If so, the letter that it types is dropped.
    bool is_in_panel, is_in_bar, is_row_half_full;
    dialog_state dialog;
} ui;

// ImGui is given pixels, since it rounds text to its whole units.
float pixels(double points)
{
    return static_cast<float>(std::round(points * ui.density));
}

ImVec2 pixels(double x, double y)
{
    return {pixels(x), pixels(y)};
}

ImColor tint(rgba colour)
{
    return {static_cast<int>(colour >> 24), static_cast<int>(colour >> 16 & 0xff),
            static_cast<int>(colour >> 8 & 0xff), static_cast<int>(colour & 0xff)};
}

ImFont *font_of(text_size size)
{
    return ImGui::GetIO().Fonts->Fonts[size];
}

void set_style()
{
    ImGuiStyle &style = ImGui::GetStyle() = ImGuiStyle();
    style.FramePadding = {7, 4};
    style.ItemSpacing = {4, 4};
    style.WindowMinSize = {1, 1};
    style.WindowBorderSize = 0;
    style.FrameRounding = style.GrabRounding = style.PopupRounding = 4;
    style.ScrollbarSize = 9;
    style.ButtonTextAlign = {0, 0.5f};
    style.ScaleAllSizes(static_cast<float>(ui.density));

    const auto paint = [&](rgba colour, std::initializer_list<ImGuiCol> parts) {
        for (const ImGuiCol part : parts) style.Colors[part] = tint(colour);
    };
    paint(COLOUR_TEXT, {ImGuiCol_Text});
    paint(COLOUR_FAINT, {ImGuiCol_TextDisabled, ImGuiCol_Border});
    paint(COLOUR_PANEL, {ImGuiCol_WindowBg, ImGuiCol_PopupBg, ImGuiCol_ScrollbarBg});
    paint(COLOUR_BUTTON, {ImGuiCol_FrameBg, ImGuiCol_Button});
    paint(hover_colour, {ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive, ImGuiCol_ButtonHovered,
                         ImGuiCol_ButtonActive, ImGuiCol_HeaderHovered, ImGuiCol_HeaderActive});
    paint(COLOUR_GOLD, {ImGuiCol_CheckMark});
    paint(faded(COLOUR_GOLD, 0.4),
          {ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive, ImGuiCol_PlotHistogram});
    paint(0, {ImGuiCol_ModalWindowDimBg, ImGuiCol_NavHighlight}); // Fading in would need frames.
}

void set_density(double density)
{
    ui.density = density;
    ImGuiIO &io = ImGui::GetIO();
    ImFontConfig config;
    config.FontDataOwnedByAtlas = false;
    config.OversampleH = 2;
    config.RasterizerMultiply = 1.2f;
    io.Fonts->Clear();
    for (const float points : font_points)
        io.Fonts->AddFontFromMemoryTTF(const_cast<unsigned char *>(embedded_font), VIEWER_FONT_SIZE,
                                       pixels(points), &config, letters);
    io.FontDefault = font_of(TEXT_BODY);
    ImGui_ImplOpenGL3_DestroyDeviceObjects();
    ImGui_ImplOpenGL3_CreateDeviceObjects();
    set_style();
}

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
    return {(at.x + 0.5) / ui.density, (at.y + 0.5) / ui.density};
}

// 1 for the key, -1 for it with Shift, and otherwise 0.
int steps_typed(unsigned key)
{
    return ui_shortcut(key) ? 1 : ui_shortcut(key - 'a' + 'A') ? -1 : 0;
}

std::string name_of(unsigned key)
{
    if (key == ' ') return "Space";
    if (key == GLFW_KEY_HOME) return "Home";
    if (key == GLFW_KEY_END) return "End";
    if (key == 0) return "";
    const char letter = static_cast<char>(std::toupper(static_cast<int>(key & 127)));
    return (key > 255 ? "Ctrl+" : "") + std::string(1, letter);
}

float width_of(text_size size, const char *text)
{
    return font_of(size)->CalcTextSizeA(font_of(size)->FontSize, FLT_MAX, 0, text).x;
}

ImDrawList *canvas()
{
    return ui.is_in_panel ? ImGui::GetWindowDrawList() : ImGui::GetBackgroundDrawList();
}

// `middle` is that of the text's left side.
void put_text(ImVec2 middle, text_size size, rgba colour, const char *text)
{
    const float height = font_of(size)->FontSize;
    canvas()->AddText(font_of(size), height, {middle.x, std::round(middle.y - height / 2)},
                      tint(colour), text);
}

// Beside the last widget, ending at `right`.
void put_key(unsigned key, float right, rgba colour = COLOUR_FAINT)
{
    const std::string name = name_of(key);
    put_text({right - width_of(TEXT_SMALL, name.c_str()),
              (ImGui::GetItemRectMin().y + ImGui::GetItemRectMax().y) / 2},
             TEXT_SMALL, colour, name.c_str());
}

// Places a widget that takes a column's whole row, and returns the width that is left.
float start_row()
{
    ui.is_row_half_full = false;
    if (ui.is_in_bar) ImGui::SameLine();
    return ImGui::GetContentRegionAvail().x;
}

// Starts a row with a label, which in a column the next widget fills but for its key.
void put_label(const char *label, double width)
{
    start_row();
    ImGui::AlignTextToFramePadding();
    ImGui::TextUnformatted(label);
    ImGui::SameLine(0, std::max(pixels(width) - width_of(TEXT_BODY, label), pixels(6)));
    ImGui::SetNextItemWidth(ui.is_in_bar ? pixels(110) : -pixels(key_width + 4));
}

// Places a button or a switch, and returns its width.
float start_cell(const char *label, unsigned key, double margins)
{
    const bool is_second = ui.is_row_half_full;
    if (is_second) ImGui::SameLine();
    const float left = start_row();
    if (ui.is_in_bar)
        return width_of(TEXT_BODY, label) + width_of(TEXT_SMALL, name_of(key).c_str()) +
               pixels(margins + (key ? 8 : 0));
    ui.is_row_half_full = !is_second;
    return is_second ? left : std::floor((left - ImGui::GetStyle().ItemSpacing.x) / 2);
}

bool lit_button(const char *label, float width, bool is_lit)
{
    for (const ImGuiCol part : {ImGuiCol_Button, ImGuiCol_ButtonHovered, ImGuiCol_ButtonActive})
        ImGui::PushStyleColor(part,
                              is_lit ? tint(COLOUR_GOLD).Value : ImGui::GetStyleColorVec4(part));
    ImGui::PushStyleColor(ImGuiCol_Text, tint(is_lit ? COLOUR_BACKGROUND : COLOUR_TEXT).Value);
    const bool is_pressed = ImGui::Button(label, {width, 0});
    ImGui::PopStyleColor(4);
    return is_pressed;
}

// Returns the answer, or null if there is none yet.
const char *ask(dialog_state &asked)
{
    ui_text(COLOUR_TEXT, asked.question.c_str());
    ImGui::Spacing();
    const char *answer = nullptr;
    if (!asked.answers) {
        if (!ImGui::IsAnyItemActive() && !ImGui::IsAnyMouseDown()) ImGui::SetKeyboardFocusHere();
        if (ui_field("", 0, asked.text, sizeof asked.text)) answer = asked.text;
    }
    ImGui::Dummy({0, 0});
    ui.is_in_bar = true;
    if (!asked.answers && ui_button("OK", 0)) answer = asked.text;
    for (const char *const *word = asked.answers; word && *word; word++)
        if (ui_button(*word, static_cast<unsigned>(std::tolower(**word)))) answer = *word;
    return answer;
}

void show_dialog()
{
    if (!ui.dialog.reply) return;
    const ImVec2 window = ImGui::GetIO().DisplaySize;
    ImGui::OpenPopup("dialog");
    ImGui::SetNextWindowPos({window.x / 2, window.y / 3}, ImGuiCond_Always, {0.5f, 0.5f});
    ImGui::SetNextWindowSize({std::min(pixels(dialog_width), window.x), 0});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, pixels(16, 14));
    ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 1);
    if (ImGui::BeginPopupModal("dialog", nullptr, ImGuiWindowFlags_NoDecoration)) {
        ui.is_in_panel = true;
        dialog_state asked = ui.dialog;
        ui.dialog.reply = nullptr; // So that its own keys work.
        const char *const answer = ask(asked);
        if (answer || ui_button("Cancel", 0) || ImGui::IsKeyPressed(GLFW_KEY_ESCAPE))
            ImGui::CloseCurrentPopup();
        else
            ui.dialog = asked;
        ImGui::EndPopup();
        ui.is_in_panel = ui.is_in_bar = false;
        if (answer) asked.reply(asked.user, answer);
    }
    ImGui::PopStyleVar(2);
}

} // namespace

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
    if (window.density != ui.density) set_density(window.density);
    ImGuiIO &io = ImGui::GetIO();
    io.DisplaySize = {static_cast<float>(window.width), static_cast<float>(window.height)};
    io.DeltaTime = static_cast<float>(std::max(glfwGetTime() - ui.time, 1e-6));
    ui.time = glfwGetTime();
    if (ui.is_key_used && !io.InputQueueCharacters.empty()) {
        io.InputQueueCharacters.clear();
        ui.is_key_used = false;
    }
    ui.key = io.WantTextInput ? 0 : read_shortcut(io);
    ImGui::NewFrame();
    ui.gesture += ui.key != 0 || ImGui::IsMouseClicked(0) || ImGui::IsMouseClicked(1);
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

void ui_begin_panel(const char *name, box area, ui_layout layout)
{
    const ImVec2 first = pixels(area.left, area.top), last = pixels(area.right, area.bottom);
    ui.is_in_panel = true;
    ui.is_in_bar = layout == UI_BAR;
    ui.is_row_half_full = false;
    ImGui::SetNextWindowPos(first);
    ImGui::SetNextWindowSize({std::max(last.x - first.x, 1.0f), std::max(last.y - first.y, 1.0f)});
    ImGui::PushStyleVar(ImGuiStyleVar_Alpha, last.x > first.x && last.y > first.y ? 1.0f : 0.0f);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding,
                        layout == UI_CANVAS ? pixels(0, 0) : pixels(10, 6));
    ImGui::Begin(
        name, nullptr,
        ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove |
            ImGuiWindowFlags_NoFocusOnAppearing |
            (ui.is_in_bar ? ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse : 0));
    ImGui::PopStyleVar();
    if (ui.is_in_bar) ImGui::Dummy({0, 0}); // For the first widget to be beside.
}

void ui_end_panel(void)
{
    ImGui::End();
    ImGui::PopStyleVar();
    ui.is_in_panel = ui.is_in_bar = ui.is_row_half_full = false;
}

void ui_break(void)
{
    start_row();
    ImGui::Dummy(pixels(14, 3));
}

box ui_reserve(double height)
{
    const float width = start_row();
    const ImVec2 at = ImGui::GetCursorScreenPos();
    ImGui::Dummy({width, pixels(height)});
    return {at.x / ui.density, at.y / ui.density, (at.x + width) / ui.density,
            at.y / ui.density + height};
}

void ui_heading(const char *text)
{
    ui_break();
    ImGui::PushFont(font_of(TEXT_SMALL));
    ui_text(COLOUR_GOLD, text);
    ImGui::PopFont();
}

void ui_text(rgba colour, const char *text)
{
    start_row();
    if (ui.is_in_bar) ImGui::AlignTextToFramePadding();
    ImGui::PushTextWrapPos(ui.is_in_bar ? -1 : 0);
    ImGui::TextColored(tint(colour), "%s", text);
    ImGui::PopTextWrapPos();
}

void ui_row(const char *label, rgba colour, const char *text)
{
    const float indent = std::max(pixels(label_width), width_of(TEXT_BODY, label) + pixels(6));
    const bool fits = indent + width_of(TEXT_BODY, text) <= start_row();
    ui_text(COLOUR_FAINT, label);
    // Wrapping would break a number at its point, so a long text gets the whole width.
    if (fits) ImGui::SameLine(0, indent - width_of(TEXT_BODY, label));
    ui_text(colour, text);
}

void ui_tooltip(const char *text)
{
    if (!ImGui::IsItemHovered()) return;
    ImGui::BeginTooltip();
    ImGui::PushTextWrapPos(pixels(dialog_width));
    ImGui::TextUnformatted(text);
    ImGui::PopTextWrapPos();
    ImGui::EndTooltip();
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

bool ui_shortcut(unsigned key)
{
    if (key == 0 || key != ui.key || ui.dialog.reply) return false;
    ui.key = 0;
    ui.is_key_used = key < 128 && std::isalnum(static_cast<int>(key));
    return true;
}

bool ui_tab(const char *label, unsigned key, bool is_chosen)
{
    const bool is_pressed = lit_button(label, start_cell(label, key, 14), is_chosen);
    put_key(key, ImGui::GetItemRectMax().x - pixels(7), is_chosen ? COLOUR_BUTTON : COLOUR_FAINT);
    return is_pressed || ui_shortcut(key);
}

bool ui_button(const char *label, unsigned key)
{
    return ui_tab(label, key, false);
}

bool ui_switch(const char *label, unsigned key, bool *is_on)
{
    const float width = start_cell(label, key, 30);
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    ImGui::BeginGroup();
    ImGui::Dummy({width, 0});
    ImGui::SetCursorScreenPos(corner);
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, pixels(2, 2));
    const bool is_clicked = ImGui::Checkbox(label, is_on), is_typed = ui_shortcut(key);
    ImGui::PopStyleVar();
    put_key(key, corner.x + width - pixels(4));
    ImGui::EndGroup();
    *is_on ^= is_typed;
    return is_clicked || is_typed;
}

bool ui_choice(unsigned key, const char *const *words, int count, int *chosen)
{
    const int before = *chosen, columns = ui.is_in_bar ? count : std::min(count, 3);
    const float row = start_row() - pixels(key_width), right = ImGui::GetCursorScreenPos().x + row;
    // The words of a single row keep their own widths, and share out the rest.
    const auto own_width = [&](int i) {
        return count > columns ? 0 : width_of(TEXT_BODY, words[i]);
    };
    float spare = row;
    for (int i = 0; i < columns; i++) spare -= own_width(i) + pixels(4);
    *chosen = (before + count + steps_typed(key)) % count;
    ImGui::PushID(words);
    ImGui::PushStyleVar(ImGuiStyleVar_ButtonTextAlign, {0.5f, 0.5f});
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, pixels(ui.is_in_bar ? 7 : 0, 4));
    for (int i = 0; i < count; i++) {
        if (i % columns > 0) ImGui::SameLine();
        const float width = std::floor(own_width(i) + spare / static_cast<float>(columns));
        if (lit_button(words[i], ui.is_in_bar ? 0 : width, i == before)) *chosen = i;
        if (i == 0 && !ui.is_in_bar) put_key(key, right + pixels(key_width - 4));
    }
    ImGui::PopStyleVar(2);
    ImGui::PopID();
    return *chosen != before;
}

bool ui_slider(const char *label, unsigned key, range limits, float *value)
{
    const float before = *value;
    put_label(label, label_width);
    ImGui::PushID(label);
    const bool has_moved =
        ImGui::SliderFloat("##slider", value, limits.min, limits.max, "%.6g",
                           ImGuiSliderFlags_AlwaysClamp | ImGuiSliderFlags_NoRoundToFormat);
    ImGui::PopID();
    if (!ui.is_in_bar) put_key(key, ImGui::GetItemRectMax().x + pixels(key_width));

    const int typed = steps_typed(key);
    if (typed != 0 || (has_moved && ImGui::IsMouseDown(ImGuiMouseButton_Left))) {
        const float steps =
            std::round((*value - limits.min) / limits.step) + static_cast<float>(typed);
        *value = std::min(limits.min + std::max(steps, 0.0f) * limits.step, limits.max);
    }
    return *value != before;
}

unsigned ui_gesture(void)
{
    return ui.gesture;
}

bool ui_field(const char *hint, unsigned key, char *text, size_t size)
{
    const float width = start_row();
    if (ui_shortcut(key)) ImGui::SetKeyboardFocusHere();
    ImGui::SetNextItemWidth(ui.is_in_bar ? pixels(160) : width);
    ImGui::PushID(hint);
    const bool is_entered = ImGui::InputTextWithHint("##field", hint, text, size,
                                                     ImGuiInputTextFlags_EnterReturnsTrue |
                                                         ImGuiInputTextFlags_AutoSelectAll);
    ImGui::PopID();
    if (!*text) put_key(key, ImGui::GetItemRectMax().x - pixels(7));
    return is_entered;
}

bool ui_value(const char *label, unsigned key, const char *hint, char *text, size_t size)
{
    static std::map<std::string, std::string> typed; // ImGui forgets it on leaving the field.
    const std::string before = text;
    put_label(label, value_left);
    if (ui_shortcut(key)) ImGui::SetKeyboardFocusHere();
    ImGui::PushID(label);
    ImGui::InputTextWithHint("##value", hint, text, size, ImGuiInputTextFlags_AutoSelectAll);
    ImGui::PopID();
    put_key(key, ImGui::GetItemRectMax().x + pixels(key_width));
    if (ImGui::IsItemActive()) typed[label] = text;
    if (!ImGui::IsItemDeactivated() || ImGui::IsKeyPressed(GLFW_KEY_ESCAPE)) return false;
    std::snprintf(text, size, "%s", typed[label].c_str());
    return text != before;
}

void ui_progress(double fraction)
{
    ImGui::ProgressBar(static_cast<float>(fraction), {start_row(), 0});
}

bool ui_list_item(int index, const char *text)
{
    start_row();
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    ImGui::PushID(index);
    const bool is_clicked = ImGui::Selectable("##item"); // A label would end at any ## in the text.
    ImGui::PopID();
    canvas()->AddText(corner, tint(COLOUR_TEXT), text);
    return is_clicked;
}

bool ui_timeline(int64_t first, int64_t last, int64_t *at, const ui_mark *marks, size_t count)
{
    const int64_t before = *at;
    ImGui::SetNextItemWidth(start_row());
    ImGui::SliderScalar("##timeline", ImGuiDataType_S64, at, &first, &last);
    const ImVec2 low = ImGui::GetItemRectMin(), high = ImGui::GetItemRectMax();
    for (size_t i = 0; i < count; i++) {
        const float share =
            (static_cast<float>(marks[i].at - first) + 0.5f) / static_cast<float>(last - first + 1);
        const float x = low.x + pixels(6) + share * (high.x - low.x - pixels(12));
        canvas()->AddRectFilled({x - pixels(1), low.y}, {x + pixels(1), high.y},
                                tint(marks[i].colour));
    }
    const int64_t stride = ImGui::GetIO().KeyShift ? 10 : 1;
    *at += stride * (ui_shortcut(GLFW_KEY_RIGHT) - ui_shortcut(GLFW_KEY_LEFT));
    *at = std::max(std::min(*at, last), first);
    return *at != before;
}

void ui_swatch(rgba colour, const char *text)
{
    start_row();
    const ImVec2 at = ImGui::GetCursorScreenPos();
    canvas()->AddRectFilled({at.x, at.y + pixels(3)}, {at.x + pixels(10), at.y + pixels(13)},
                            tint(colour), pixels(3));
    ImGui::Dummy(pixels(13, 0));
    ImGui::SameLine();
    ui_text(COLOUR_TEXT, text);
}

void ui_ramp(const rgba *colours, int count, const char *low, const char *high)
{
    const float width = start_row(), pitch = width / static_cast<float>(count - 1);
    const ImVec2 at = ImGui::GetCursorScreenPos();
    for (int i = 0; i + 1 < count; i++) {
        const float left = at.x + pitch * static_cast<float>(i);
        canvas()->AddRectFilledMultiColor({left, at.y}, {left + pitch, at.y + pixels(8)},
                                          tint(colours[i]), tint(colours[i + 1]),
                                          tint(colours[i + 1]), tint(colours[i]));
    }
    put_text({at.x, at.y + pixels(17)}, TEXT_SMALL, COLOUR_TEXT, low);
    put_text({at.x + width - width_of(TEXT_SMALL, high), at.y + pixels(17)}, TEXT_SMALL,
             COLOUR_TEXT, high);
    ImGui::Dummy({width, pixels(25)});
}

void ui_plot(const char *label, const char *note, rgba colour, const float *values, int count)
{
    const float width = start_row();
    const ImVec2 at = ImGui::GetCursorScreenPos();
    put_text({at.x, at.y + pixels(6)}, TEXT_SMALL, COLOUR_TEXT, label);
    put_text({at.x + width - width_of(TEXT_SMALL, note), at.y + pixels(6)}, TEXT_SMALL,
             COLOUR_FAINT, note);
    ImGui::Dummy({width, pixels(10)});
    ImGui::PushStyleColor(ImGuiCol_PlotHistogram, tint(colour).Value);
    ImGui::PushStyleColor(ImGuiCol_FrameBg, tint(COLOUR_BACKGROUND).Value);
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, pixels(2, 1));
    ImGui::PlotHistogram("##plot", values, count, 0, nullptr, 0, FLT_MAX, {width, pixels(12)});
    ImGui::PopStyleVar();
    ImGui::PopStyleColor(2);
}

void ui_ask_text(const char *question, const char *suggestion, ui_reply *reply, void *user)
{
    ui_ask_choice(question, nullptr, reply, user);
    std::snprintf(ui.dialog.text, sizeof ui.dialog.text, "%s", suggestion);
}

void ui_ask_choice(const char *question, const char *const *answers, ui_reply *reply, void *user)
{
    ui.dialog = {question, "", answers, reply, user};
}

bool ui_is_asking(void)
{
    return ui.dialog.reply;
}

double ui_text_width(text_size size, const char *text)
{
    return width_of(size, text) / ui.density;
}

void ui_draw_text(screen_point at, text_size size, rgba colour, const char *text)
{
    put_text(pixels(at.x, at.y), size, colour, text);
}

void ui_draw_box(box area, double rounding, rgba colour)
{
    canvas()->AddRectFilled(pixels(area.left, area.top), pixels(area.right, area.bottom),
                            tint(colour), pixels(rounding));
}
