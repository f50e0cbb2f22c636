#include "viewer/ui/dialog.h"

#include "viewer/ui/layout.h"

#include <algorithm>
#include <cctype>
#include <climits>
#include <cstdio>
#include <string>

namespace
{

struct dialog_state {
    std::string question;
    char text[PATH_MAX];
    const char *const *answers; // Null for a line of text.
    ui_reply *reply;            // Null while nothing is asked.
    void *user;
};

dialog_state dialog;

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
    panel.is_bar = true;
    if (!asked.answers && ui_button("OK", 0)) answer = asked.text;
    for (const char *const *word = asked.answers; word && *word; word++)
        if (ui_button(*word, static_cast<unsigned>(std::tolower(**word)))) answer = *word;
    return answer;
}

} // namespace

void show_dialog()
{
    if (!dialog.reply) return;
    const ImVec2 window = ImGui::GetIO().DisplaySize;
    ImGui::OpenPopup("dialog");
    ImGui::SetNextWindowPos({window.x / 2, window.y / 3}, ImGuiCond_Always, {0.5f, 0.5f});
    ImGui::SetNextWindowSize({std::min(pixels(popup_width), window.x), 0});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, pixels(16, 14));
    ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 1);
    if (ImGui::BeginPopupModal("dialog", nullptr, ImGuiWindowFlags_NoDecoration)) {
        panel.is_open = true;
        dialog_state asked = dialog;
        dialog.reply = nullptr; // So that its own keys work.
        const char *const answer = ask(asked);
        if (answer || ui_button("Cancel", 0) || ImGui::IsKeyPressed(GLFW_KEY_ESCAPE))
            ImGui::CloseCurrentPopup();
        else
            dialog = asked;
        ImGui::EndPopup();
        panel = {};
        if (answer) asked.reply(asked.user, answer);
    }
    ImGui::PopStyleVar(2);
}

void ui_ask_text(const char *question, const char *suggestion, ui_reply *reply, void *user)
{
    ui_ask_choice(question, nullptr, reply, user);
    std::snprintf(dialog.text, sizeof dialog.text, "%s", suggestion);
}

void ui_ask_choice(const char *question, const char *const *answers, ui_reply *reply, void *user)
{
    dialog = {question, "", answers, reply, user};
}

bool ui_is_asking(void)
{
    return dialog.reply;
}
