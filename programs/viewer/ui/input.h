// Keys and the pointer.
#ifndef PROGRAMS_VIEWER_UI_INPUT_H
#define PROGRAMS_VIEWER_UI_INPUT_H

/// Finds this pass's shortcut. It comes before ImGui's frame, which takes the typed letters.
void read_keys();

/// Counts a press or a shortcut as a new gesture, once ImGui's frame has found the clicks.
void count_gestures();

#endif
