extends SceneTree
## With --editor, opens each class's help, and checks that all of it is described.

const CLASSES := ["VfDiagram", "VfMap", "VfSearch", "VfFlood", "VfCrowd"]


func _initialize() -> void:
	await process_frame
	while EditorInterface.get_resource_filesystem().is_scanning():
		await process_frame
	# Any page waits for the help to load, and the editor adds the extension's a frame later.
	await _read_help("RefCounted")
	await process_frame
	var failures := 0
	for name: String in CLASSES:
		var page := await _read_help(name)
		var is_complete := "getter" in page and "currently no description" not in page
		# The editor shows markup that it does not understand as it is.
		if not is_complete or "[method" in page or "[code" in page or "vf_" in page.to_lower():
			printerr("FAILED the help of ", name, ":\n", page)
			failures += 1
	quit(failures)


func _read_help(name: String) -> String:
	var editor := EditorInterface.get_script_editor()
	editor.goto_help("class_name:" + name)
	var help := editor.find_child(name, true, false)
	var label: RichTextLabel = help.find_children("", "RichTextLabel", false, false)[0]
	while not label.is_finished():
		await process_frame
	return label.get_parsed_text()
