// The one question that is being asked.
#ifndef PROGRAMS_VIEWER_UI_DIALOG_H
#define PROGRAMS_VIEWER_UI_DIALOG_H

/// Lays out the dialog, if there is one, and passes on its answer.
void show_dialog();

#endif
