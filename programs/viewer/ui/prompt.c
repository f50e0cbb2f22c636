#include "viewer/ui/prompt.h"

#include "viewer/ui/event.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

void prompt_ask(prompt *dialog, const char *question, const char *suggestion, prompt_reply *reply,
                void *user)
{
    *dialog = (prompt){.is_suggestion = true, .reply = reply, .user = user};
    snprintf(dialog->question, sizeof dialog->question, "%s", question);
    snprintf(dialog->answer, sizeof dialog->answer, "%s", suggestion);
}

static void append_utf8(char *end, unsigned code)
{
    const int extra = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    *end++ = (char)(extra == 0 ? code : 0xff80u >> extra | code >> 6 * extra);
    for (int i = extra; i-- > 0;) *end++ = (char)(0x80 | (code >> 6 * i & 0x3f));
    *end = '\0';
}

void prompt_type(prompt *dialog, unsigned key)
{
    size_t length = strlen(dialog->answer);
    if (key == KEY_ENTER || key == KEY_ESCAPE) {
        const prompt answered = *dialog;
        dialog->reply = NULL;
        if (key == KEY_ENTER) answered.reply(answered.user, answered.answer);
        return;
    }
    if (key == KEY_BACKSPACE) {
        while (length > 0 && (dialog->answer[--length] & 0xc0) == 0x80) continue;
        dialog->answer[length] = '\0';
    } else if (key >= ' ' && key != KEY_DELETE && length + 4 < sizeof dialog->answer) {
        append_utf8(dialog->answer + (dialog->is_suggestion ? 0 : length), key);
    }
    dialog->is_suggestion = false;
}

bool prompt_is_yes(const char *answer)
{
    return strcasecmp(answer, "yes") == 0 || strcasecmp(answer, "y") == 0;
}
