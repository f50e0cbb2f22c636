#include "viewer/ui/style.h"

#include "viewer/render/embedded.h"

#include <backends/imgui_impl_opengl3.h>

#include <cmath>
#include <initializer_list>

namespace
{

constexpr float font_points[TEXT_SIZE_COUNT] = {13, 15, 23};
constexpr rgba hover_colour = 0x384056ffu;

// Latin, Greek and Cyrillic with their accents, and punctuation.
constexpr ImWchar letters[] = {0x20, 0x52f, 0x1e00, 0x1fff, 0x2010, 0x2026, 0};

double density;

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
    style.ScaleAllSizes(static_cast<float>(density));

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

} // namespace

void set_density(double pixels_per_point)
{
    if (pixels_per_point == density) return;
    density = pixels_per_point;
    ImGuiIO &io = ImGui::GetIO();
    ImFontConfig config;
    config.FontDataOwnedByAtlas = false;
    config.OversampleH = 2;
    config.RasterizerMultiply = 1.2f;
    io.Fonts->Clear();
    for (const float size : font_points)
        io.Fonts->AddFontFromMemoryTTF(const_cast<unsigned char *>(embedded_font), VIEWER_FONT_SIZE,
                                       pixels(size), &config, letters);
    io.FontDefault = font_of(TEXT_BODY);
    ImGui_ImplOpenGL3_DestroyDeviceObjects();
    ImGui_ImplOpenGL3_CreateDeviceObjects();
    set_style();
}

float pixels(double points)
{
    return static_cast<float>(std::round(points * density));
}

ImVec2 pixels(double x, double y)
{
    return {pixels(x), pixels(y)};
}

double points(double pixels)
{
    return pixels / density;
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

float width_of(text_size size, const char *text)
{
    return font_of(size)->CalcTextSizeA(font_of(size)->FontSize, FLT_MAX, 0, text).x;
}
