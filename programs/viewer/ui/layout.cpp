#include "viewer/ui/layout.h"

#include <algorithm>
#include <cmath>

panel_state panel;

void ui_begin_panel(const char *name, box area, ui_layout layout)
{
    const ImVec2 first = pixels(area.left, area.top), last = pixels(area.right, area.bottom);
    panel.is_open = true;
    panel.is_bar = layout == UI_BAR;
    panel.is_row_half_full = false;
    ImGui::SetNextWindowPos(first);
    ImGui::SetNextWindowSize({std::max(last.x - first.x, 1.0f), std::max(last.y - first.y, 1.0f)});
    ImGui::PushStyleVar(ImGuiStyleVar_Alpha, last.x > first.x && last.y > first.y ? 1.0f : 0.0f);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding,
                        layout == UI_CANVAS ? pixels(0, 0) : pixels(10, 6));
    ImGui::Begin(
        name, nullptr,
        ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove |
            ImGuiWindowFlags_NoFocusOnAppearing |
            (panel.is_bar ? ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse : 0));
    ImGui::PopStyleVar();
    if (panel.is_bar) ImGui::Dummy({0, 0}); // For the first widget to be beside.
}

void ui_end_panel(void)
{
    ImGui::End();
    ImGui::PopStyleVar();
    panel = {};
}

float start_row()
{
    panel.is_row_half_full = false;
    if (panel.is_bar) ImGui::SameLine();
    return ImGui::GetContentRegionAvail().x;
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
    return {points(at.x), points(at.y), points(at.x + width), points(at.y) + height};
}

ImDrawList *canvas()
{
    return panel.is_open ? ImGui::GetWindowDrawList() : ImGui::GetBackgroundDrawList();
}

void put_text(ImVec2 middle, text_size size, rgba colour, const char *text)
{
    const float height = font_of(size)->FontSize;
    canvas()->AddText(font_of(size), height, {middle.x, std::round(middle.y - height / 2)},
                      tint(colour), text);
}

double ui_text_width(text_size size, const char *text)
{
    return points(width_of(size, text));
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
