// Text, and the controls that have keys.
#include "viewer/ui/layout.h"

#include <algorithm>
#include <cctype>
#include <cmath>
#include <cstdio>
#include <initializer_list>
#include <map>
#include <string>

namespace
{

constexpr double label_width = 82, value_left = 98, key_width = 14;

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

// Beside the last widget, ending at `right`.
void put_key(unsigned key, float right, rgba colour = COLOUR_FAINT)
{
    const std::string name = name_of(key);
    put_text({right - width_of(TEXT_SMALL, name.c_str()),
              (ImGui::GetItemRectMin().y + ImGui::GetItemRectMax().y) / 2},
             TEXT_SMALL, colour, name.c_str());
}

// Starts a row with a label, which in a column the next widget fills but for its key.
void put_label(const char *label, double width)
{
    start_row();
    ImGui::AlignTextToFramePadding();
    ImGui::TextUnformatted(label);
    ImGui::SameLine(0, std::max(pixels(width) - width_of(TEXT_BODY, label), pixels(6)));
    ImGui::SetNextItemWidth(panel.is_bar ? pixels(110) : -pixels(key_width + 4));
}

// Places a button or a switch, and returns its width.
float start_cell(const char *label, unsigned key, double margins)
{
    const bool is_second = panel.is_row_half_full;
    if (is_second) ImGui::SameLine();
    const float left = start_row();
    if (panel.is_bar)
        return width_of(TEXT_BODY, label) + width_of(TEXT_SMALL, name_of(key).c_str()) +
               pixels(margins + (key ? 8 : 0));
    panel.is_row_half_full = !is_second;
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

} // namespace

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
    if (panel.is_bar) ImGui::AlignTextToFramePadding();
    ImGui::PushTextWrapPos(panel.is_bar ? -1 : 0);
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
    ImGui::PushTextWrapPos(pixels(popup_width));
    ImGui::TextUnformatted(text);
    ImGui::PopTextWrapPos();
    ImGui::EndTooltip();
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
    const int before = *chosen, columns = panel.is_bar ? count : std::min(count, 3);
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
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, pixels(panel.is_bar ? 7 : 0, 4));
    for (int i = 0; i < count; i++) {
        if (i % columns > 0) ImGui::SameLine();
        const float width = std::floor(own_width(i) + spare / static_cast<float>(columns));
        if (lit_button(words[i], panel.is_bar ? 0 : width, i == before)) *chosen = i;
        if (i == 0 && !panel.is_bar) put_key(key, right + pixels(key_width - 4));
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
    if (!panel.is_bar) put_key(key, ImGui::GetItemRectMax().x + pixels(key_width));

    const int typed = steps_typed(key);
    if (typed != 0 || (has_moved && ImGui::IsMouseDown(ImGuiMouseButton_Left))) {
        const float steps =
            std::round((*value - limits.min) / limits.step) + static_cast<float>(typed);
        *value = std::min(limits.min + std::max(steps, 0.0f) * limits.step, limits.max);
    }
    return *value != before;
}

bool ui_field(const char *hint, unsigned key, char *text, size_t size)
{
    const float width = start_row();
    if (ui_shortcut(key)) ImGui::SetKeyboardFocusHere();
    ImGui::SetNextItemWidth(panel.is_bar ? pixels(160) : width);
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
