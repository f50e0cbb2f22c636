// A question that the user answers by typing a line.
#ifndef PROGRAMS_VIEWER_UI_PROMPT_H
#define PROGRAMS_VIEWER_UI_PROMPT_H

#include <limits.h>
#include <stdbool.h>

/// May ask another question.
typedef void prompt_reply(void *user, const char *answer);

typedef struct prompt {
    char question[PATH_MAX + 64], answer[PATH_MAX];
    bool is_suggestion;  ///< The answer is not the user's yet, and typing replaces it.
    prompt_reply *reply; ///< NULL while nothing is asked.
    void *user;
} prompt;

void prompt_ask(prompt *dialog, const char *question, const char *suggestion, prompt_reply *reply,
                void *user);

/// Enter replies, and Escape drops the question.
void prompt_type(prompt *dialog, unsigned key);

bool prompt_is_yes(const char *answer);

#endif
