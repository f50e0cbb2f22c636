extends SceneTree
## Prints whether a large call loads OpenCL, which another thread does. On Linux only.

const PATIENCE_MSEC := 5000


func _initialize() -> void:
	var land := VfDiagram.new()
	land.set_sites([Vector2.ZERO, Vector2.ONE])
	land.rasterize_borders(Vector2i(2048, 2048))
	var deadline := Time.get_ticks_msec() + PATIENCE_MSEC
	while not _is_loaded() and Time.get_ticks_msec() < deadline:
		OS.delay_msec(100)
	print(_is_loaded())
	quit()


func _is_loaded() -> bool:
	return OS.execute("grep", ["-q", "libOpenCL", "/proc/%d/maps" % OS.get_process_id()]) == 0
