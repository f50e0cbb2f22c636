extends SceneTree
## Runs each method that starts with test_ in each *_test.gd beside this script. A test fails if it
## leaves an error in the log, whoever pushed it.

const Suite := preload("suite.gd")


func _initialize() -> void:
	await process_frame
	var errors := Suite.ErrorLog.new()
	OS.add_logger(errors)
	var count := 0
	var failures := 0
	for file in DirAccess.get_files_at("res://tests"):
		if not file.ends_with("_test.gd"):
			continue
		var script: GDScript = load("res://tests/" + file)
		failures += int(not script.can_instantiate())
		for method in script.get_script_method_list():
			if method.name.begins_with("test_"):
				var suite: Suite = script.new()
				suite.errors = errors
				suite.call(method.name)
				var left := errors.take()
				print("FAILED " if left else "ok ", method.name, " ", " / ".join(left.slice(0, 5)))
				count += 1
				failures += int(not left.is_empty())
	print("%d of %d tests failed" % [failures, count])
	quit(int(failures > 0 or count == 0))
