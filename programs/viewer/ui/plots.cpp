// Legends and plots.
#include "viewer/ui/layout.h"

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
