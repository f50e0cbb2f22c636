// A question that the user answers by typing a line.
#ifndef PROGRAMS_VIEWER_UI_PROMPT_H
#define PROGRAMS_VIEWER_UI_PROMPT_H

#include <limits.h>
#include <stdbool.h>

/// May ask another question.
typedef void prompt_reply(void *asker, const char *answer);

typedef struct prompt {
    char question[PATH_MAX + 64], answer[PATH_MAX];
    bool is_suggestion;  ///< The answer is not the user's yet, and typing replaces it.
    prompt_reply *reply; ///< NULL while nothing is asked.
    void *asker;
} prompt;

void prompt_ask(prompt *line, const char *question, const char *suggestion, prompt_reply *reply,
                void *asker);

/// Enter replies, and Escape drops the question.
void prompt_type(prompt *line, unsigned key);

bool prompt_is_yes(const char *answer);

#endif
