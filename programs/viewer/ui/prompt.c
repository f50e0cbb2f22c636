#include "viewer/ui/prompt.h"

#include "viewer/ui/event.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

void prompt_ask(prompt *line, const char *question, const char *suggestion, prompt_reply *reply,
                void *asker)
{
    *line = (prompt){.is_suggestion = true, .reply = reply, .asker = asker};
    snprintf(line->question, sizeof line->question, "%s", question);
    snprintf(line->answer, sizeof line->answer, "%s", suggestion);
}

static void append_utf8(char *end, unsigned code)
{
    const int extra = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    *end++ = (char)(extra == 0 ? code : 0xff80u >> extra | code >> 6 * extra);
    for (int i = extra; i-- > 0;) *end++ = (char)(0x80 | (code >> 6 * i & 0x3f));
    *end = '\0';
}

void prompt_type(prompt *line, unsigned key)
{
    size_t length = strlen(line->answer);
    if (key == KEY_ENTER || key == KEY_ESCAPE) {
        const prompt answered = *line;
        line->reply = NULL;
        if (key == KEY_ENTER) answered.reply(answered.asker, answered.answer);
        return;
    }
    if (key == KEY_BACKSPACE) {
        while (length > 0 && (line->answer[--length] & 0xc0) == 0x80) continue;
        line->answer[length] = '\0';
    } else if (key >= ' ' && key != KEY_DELETE && length + 4 < sizeof line->answer) {
        append_utf8(line->answer + (line->is_suggestion ? 0 : length), key);
    }
    line->is_suggestion = false;
}

bool prompt_is_yes(const char *answer)
{
    return strcasecmp(answer, "yes") == 0 || strcasecmp(answer, "y") == 0;
}
