extends RefCounted
## What the tests share.


class ErrorLog:
	extends Logger
	var _messages := PackedStringArray()
	var _mutex := Mutex.new()

	func _log_error(
		_function: String,
		_file: String,
		_line: int,
		code: String,
		rationale: String,
		_notifies: bool,
		_type: int,
		_backtraces: Array[ScriptBacktrace]
	) -> void:
		_mutex.lock()
		_messages.append(code + rationale)
		_mutex.unlock()

	func take() -> PackedStringArray:
		_mutex.lock()
		var taken := _messages
		_messages = []
		_mutex.unlock()
		return taken


var errors: ErrorLog
var random := RandomNumberGenerator.new()


func _init() -> void:
	random.seed = 1


func check(holds: bool, what: String) -> void:
	if not holds:
		push_error(what)


func same(actual: Variant, expected: Variant) -> void:
	check(actual == expected, "%.200s is not %.200s" % [actual, expected])


## Checks a call's result, and that its error is the only one in the log.
func refused(result: Variant, expected: Variant, cause: String) -> void:
	var pushed := errors.take()
	check(pushed.size() == 1 and cause in pushed[0], "%s is not only '%s'" % [pushed, cause])
	same(result, expected)


## Whole numbers, so that floats square their distances exactly, and ties are common.
func lattice_points(count: int, side: int) -> PackedVector2Array:
	var points := PackedVector2Array()
	for i in count:
		points.append(Vector2(random.randi_range(0, side), random.randi_range(0, side)))
	return points


## In doubles, which Vector2's own methods are not.
func squared_distance(a: Vector2, b: Vector2) -> float:
	return (a.x - b.x) ** 2 + (a.y - b.y) ** 2


func distance_to_rect(point: Vector2, rect: Rect2) -> float:
	return point.distance_to(point.clamp(rect.position, rect.end))


## 20 by 10 cells, and a wall from the top whose end leaves a door of 2.
func walled_map() -> VfMap:
	var map := VfMap.create(Vector2i(20, 10))
	map.place_obstacle(7, Rect2(10, 0, 1, 8))
	return map
