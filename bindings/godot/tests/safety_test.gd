extends "suite.gd"
## Programs that could crash a binding.

const GOAL := Vector2(16, 1)
const ROUNDS := 30
const REALS := [0.0, 0.5, 1.0, 3.0, 12.5, -1.0, 1e-30, 1e30, 1e300, INF, -INF, NAN]
const WHOLES := [0, 1, 2, 3, 7, -1, 4097, 1 << 31, (1 << 32) - 1, 1 << 40]


class Spy:
	extends VfDiagram
	var last_words: Callable

	func _notification(what: int) -> void:
		if what == NOTIFICATION_PREDELETE:
			last_words.call()


# One object of each class, all in use.
func _world() -> Array:
	var map := walled_map()
	var flood := map.create_flood()
	flood.set_sites([GOAL])
	var units := VfDiagram.new()
	units.set_sites([Vector2(1, 1), Vector2(5, 5), Vector2(9, 9)], [0, 1, 0])
	var crowd := VfCrowd.new()
	crowd.positions = [Vector2(1, 1), Vector2(5, 5), Vector2(9, 9)]
	crowd.map = map
	crowd.floods = [flood]
	return [map, flood, map.create_search(), units, crowd]


func _any(choices: Array) -> Variant:
	return choices[random.randi() % choices.size()]


func _any_of_type(type: int, world: Array) -> Variant:
	var count: int = _any([0, 0, 1, 3, 3, 3])
	var reals := REALS.slice(0, _any([5, REALS.size()]))
	var vector := func(_i: int) -> Vector2: return Vector2(_any(reals), _any(reals))
	var objects := world + [null, Image.new(), Image.create_empty(3, 1, false, Image.FORMAT_L8)]
	var values := {
		TYPE_BOOL: _any([false, true]),
		TYPE_INT: _any(WHOLES),
		TYPE_FLOAT: _any(reals),
		TYPE_VECTOR2: vector.call(0),
		TYPE_VECTOR2I: Vector2i(_any([0, 1, 3, -1, 1 << 30]), _any([1, 5, 1 << 30])),
		TYPE_RECT2: Rect2(vector.call(0), vector.call(1)),
		TYPE_OBJECT: _any(objects),
		TYPE_ARRAY: [_any([world[1], world[1], world[0], null])],
		TYPE_PACKED_VECTOR2_ARRAY: range(count).map(vector),
		TYPE_PACKED_FLOAT32_ARRAY: range(count).map(func(_i: int) -> float: return _any(reals)),
	}
	return values.get(type, range(count).map(func(_i: int) -> int: return _any(WHOLES)))


func _speaks_gdscript(error: String, method: String) -> bool:
	return error.begins_with(method + ": ") and "vf_" not in error.to_lower()


func test_any_method_survives_any_arguments() -> void:
	var succeeded := {}
	for trial in 60:
		var world := _world()
		world[1].is_double_buffered = trial % 2 == 0
		# The second round meets what the first has set.
		for object: Object in world + world:
			for method in ClassDB.class_get_method_list(object.get_class(), true):
				var arguments: Array = method.args.map(
					func(parameter: Dictionary) -> Variant:
						return _any_of_type(parameter.type, world)
				)
				arguments.resize(
					arguments.size() - random.randi_range(0, method.default_args.size())
				)
				var result: Variant = object.callv(method.name, arguments)
				var pushed := errors.take()
				var name: String = object.get_class() + "." + method.name
				succeeded[name] = succeeded.get(name, false) or pushed.is_empty()
				if pushed and not _speaks_gdscript(pushed[-1], name):
					print(name, " gave ", result, " and ", pushed)
					succeeded[pushed[-1]] = false
	same(succeeded.keys().filter(func(name: String) -> bool: return not succeeded[name]), [])


func test_empty_batches_are_no_error() -> void:
	var world := _world()
	var map: VfMap = world[0]
	var answers := [map.cast([], []), map.are_clear([], []), world[2].find_all([], [])]
	for method: String in ["locate", "get_costs", "get_directions", "get_links"]:
		answers.append(world[1].call(method, []))
	for method: String in ["locate", "get_distances", "get_borders", "find_nearest"]:
		answers.append(world[3].call(method, []))
	answers.append(VfDiagram.new().find_enemies(1, INF, map))
	answers.append(VfDiagram.new().find_within(Vector2.ONE, 1))
	check(answers.all(func(answer: Variant) -> bool: return answer.is_empty()), "%s" % [answers])
	same([VfCrowd.new().step(1), VfCrowd.new().form_up([], GOAL)], [OK, OK])


func test_wrong_types_and_counts_are_refused() -> void:
	var land := VfDiagram.new()
	refused(land.callv("locate", ["text"]), null, "Cannot convert argument 1")
	refused(land.callv("locate", [null]), null, "Cannot convert argument 1")
	refused(land.callv("locate", []), null, "expected 1 argument")
	refused(land.callv("locate", [[], 1]), null, "expected 1 argument")
	refused(ClassDB.instantiate("VfFlood"), null, "VfFlood")


func test_null_and_freed_objects_are_no_objects() -> void:
	var world := _world()
	var units: VfDiagram = world[3]
	var crowd: VfCrowd = world[4]
	var no_map: VfMap = null
	var no_image: Image = null
	var freed: Variant = Node.new()
	freed.free()
	same(units.find_enemies(1, INF, no_map), units.find_enemies())
	refused(VfMap.create_from_image(no_image, 1.0, Vector2.ZERO), null, "image is null")
	crowd.map = no_map
	refused(crowd.step(0.1), ERR_INVALID_PARAMETER, "floods[0]")
	crowd.set("map", freed)
	crowd.floods = [freed]
	refused(crowd.step(0.1), ERR_INVALID_PARAMETER, "floods[0]")
	same(crowd.map, null)


func _use_while_freeing() -> void:
	var world := _world()
	while world:
		world.remove_at(random.randi() % world.size())
		for object: Object in world:
			if object is VfCrowd:
				same(object.step(0.1), OK)
			elif object is VfSearch:
				same(object.find(Vector2.ONE, GOAL).size(), 4)
			elif object is VfFlood:
				same(object.locate([Vector2.ONE])[0], 0)


func test_objects_are_freed_in_any_order() -> void:
	var before := Performance.get_monitor(Performance.OBJECT_COUNT)
	for trial in 40:
		_use_while_freeing()
	same(Performance.get_monitor(Performance.OBJECT_COUNT), before)


func test_calls_leak_no_arrays() -> void:
	var world := _world()
	var units: VfDiagram = world[3]
	var points := lattice_points(1000, 9)
	var before := OS.get_static_memory_usage()
	for i in 100:
		units.set_sites(points)
		units.locate(points)
		units.call("locate", points)
		units.rasterize(Vector2i(32, 32))
		world[1].set_sites(points)
		world[2].find_all(points.slice(0, 20), points.slice(20, 40))
		world[4].goals = points.duplicate()
		VfMap.create_from_image(units.rasterize(Vector2i(32, 32)))
	var growth := OS.get_static_memory_usage() - before
	check(growth < 60_000, "%d bytes were lost" % growth)


func test_a_script_may_call_back_while_it_is_freed() -> void:
	var crowd: VfCrowd = _world()[4]
	var spy := Spy.new()
	spy.last_words = func() -> void: crowd.positions = []
	crowd.floods = [spy]
	spy = null
	crowd.floods = []
	same(crowd.positions.size(), 0)


func test_an_object_may_outlive_the_scene() -> void:
	Engine.set_meta("world", _world())
	same(Engine.get_meta("world")[4].step(0.1), OK)


# Runs each reader a number of times, and each writer until all the readers are done.
func _race(readers: Array[Callable], writers: Array[Callable]) -> void:
	var threads: Array[Thread] = []
	for reader in readers:
		threads.append(Thread.new())
		threads[-1].start(func() -> void: range(ROUNDS).map(reader.unbind(1)))
	var reading := threads.duplicate()
	for writer in writers:
		threads.append(Thread.new())
		threads[-1].start(_write_while.bind(writer, reading))
	for thread in threads.slice(readers.size()) + reading:
		thread.wait_to_finish()


func _write_while(writer: Callable, reading: Array[Thread]) -> void:
	var turn := 0
	while reading.any(func(thread: Thread) -> bool: return thread.is_alive()):
		writer.call(turn)
		turn += 1
		OS.delay_usec(200)


func test_threads_may_share_every_object() -> void:
	var world := _world()
	var map: VfMap = world[0]
	var flood: VfFlood = world[1]
	var units: VfDiagram = world[3]
	var crowd: VfCrowd = world[4]
	# Batches this large take long enough for a writer to meet them.
	var points := lattice_points(100_000, 7)
	for i in points.size():
		points[i] += Vector2.ONE
	var readers: Array[Callable] = [
		func() -> void: same(flood.locate(points).count(0), points.size()),
		func() -> void: same(units.locate(points).count(VfDiagram.NO_REGION), 0),
		func() -> void: same(units.find_nearest(points.slice(0, 5000), 1, INF, map).count(-1), 0),
		func() -> void: same(world[2].find(Vector2.ONE, GOAL)[-1], GOAL),
		func() -> void: same(crowd.step(0.125), OK),
		func() -> void: same(crowd.step(0.125), OK),
	]
	var writers: Array[Callable] = [
		func(turn: int) -> void: map.place_obstacle(1, Rect2(12 + turn % 3, 3, 1, 1)),
		func(turn: int) -> void: flood.radius = turn % 2 * 0.5,
		func(turn: int) -> void: units.set_sites(points.slice(0, 1 + turn % 200)),
		func(turn: int) -> void: units.warp_amplitude = turn % 2,
		func(_turn: int) -> void: crowd.floods = [map.create_flood()],
	]
	_race(readers, writers)
	same(crowd.time, 2 * ROUNDS * 0.125)
