extends "suite.gd"

const PAIR: PackedVector2Array = [Vector2(2, 2), Vector2(2, 6)]


func _pair() -> VfCrowd:
	var crowd := VfCrowd.new()
	crowd.positions = PAIR
	return crowd


func test_each_array_steers_its_own_agent() -> void:
	var crowd := VfCrowd.new()
	crowd.positions = [Vector2(0, 0), Vector2(0, 10), Vector2(0, 20), Vector2(0, 30)]
	crowd.goals = [Vector2(9, 0), Vector2(9, 10), Vector2(9, 20), Vector2(9, 30)]
	crowd.wanted = [Vector2.ZERO, Vector2(-9, 0), Vector2.ZERO, Vector2.ZERO]
	crowd.speeds = [1, 2, 1, 1]
	crowd.holding = [0, 0, 1, 0]
	crowd.active = [1, 1, 1, 0]
	same(crowd.step(0.125), OK)
	for i in 4:
		var velocity := Vector2([1, -2, 0, 0][i], 0)
		check(crowd.velocities[i].distance_to(velocity) < 0.01, "%s" % crowd.velocities)
		check(crowd.positions[i].distance_to(Vector2(0, 10 * i) + velocity / 8) < 0.01, "%d" % i)
	same(crowd.time, 0.125)


func test_an_order_moves_only_its_selection() -> void:
	var crowd := VfCrowd.new()
	crowd.positions = [Vector2(0, 0), Vector2(0, 5), Vector2(0, -5)]
	crowd.radius = 9
	crowd.radii = [2, 2, 2]
	same(crowd.form_up([], Vector2(50, 0)), OK)
	same(crowd.goals, crowd.positions)
	crowd.formation_shape = VfCrowd.FORMATION_LINE
	crowd.formation_gap = 1
	same(crowd.form_up([1, 2], Vector2(50, 0)), OK)
	for i in 3:
		var place: Vector2 = [Vector2(0, 0), Vector2(50, 3), Vector2(50, -3)][i]
		check(crowd.goals[i].distance_to(place) < 0.05, "the places are %s" % crowd.goals)


func test_no_array_of_a_script_is_shared_with_the_crowd() -> void:
	var crowd := VfCrowd.new()
	var given := PAIR.duplicate()
	crowd.positions = given
	crowd.goals = given
	crowd.wanted = [Vector2.RIGHT, Vector2.RIGHT]
	var taken := crowd.positions
	var untyped: Variant = crowd.get("positions")
	crowd.step(0.1)
	same([given, taken, untyped, crowd.goals], [PAIR, PAIR, PAIR, PAIR])

	var moved := crowd.positions.duplicate()
	check(moved != PAIR, "nobody moved")
	given.clear()
	crowd.get("positions").clear()
	same([crowd.positions, crowd.goals], [moved, PAIR])
	crowd.positions[1] = Vector2.ONE
	same(crowd.positions[1], Vector2.ONE)


func test_a_saved_crowd_goes_on_as_it_would_have() -> void:
	var crowd := VfCrowd.new()
	crowd.positions = lattice_points(50, 20)
	crowd.form_up(range(50), Vector2(30, 5))
	crowd.step(0.1)
	var loaded: VfCrowd = bytes_to_var_with_objects(var_to_bytes_with_objects(crowd))
	for i in 20:
		crowd.step(0.1)
		loaded.step(0.1)
	same(loaded.positions, crowd.positions)


func test_every_array_must_fit_the_positions() -> void:
	for column: String in "velocities radii speeds wanted goals active holding flood_ids".split(
		" "
	):
		var crowd := _pair()
		crowd.set(column, [Vector2.ONE if crowd.get(column) is PackedVector2Array else 1])
		var cause := column + " has 1 elements, but there are 2 positions"
		refused(crowd.step(0.1), ERR_INVALID_PARAMETER, cause)
		refused(crowd.form_up([0], Vector2.ONE), ERR_INVALID_PARAMETER, cause)


func test_bad_input_names_its_cause_and_changes_nothing() -> void:
	var crowd := _pair()
	var invalid := ERR_INVALID_PARAMETER
	refused(crowd.form_up([-1], Vector2.ONE), invalid, "VfCrowd.form_up")
	refused(crowd.step(NAN), invalid, "VfCrowd.step")
	crowd.map = walled_map()
	for stranger: Variant in [null, 3, crowd.map, walled_map().create_flood()]:
		crowd.floods = [crowd.map.create_flood(), stranger]
		refused(crowd.step(0.1), invalid, "floods[1] is not a VfFlood of the crowd's map")
	crowd.floods.resize(257)
	refused(crowd.step(0.1), invalid, "257 floods")
	crowd.set("map", VfDiagram.new())
	refused(crowd.map.size, Vector2i(20, 10), "map is not a VfMap")
	same(
		[crowd.positions, crowd.goals.size(), crowd.velocities.size(), crowd.time],
		[PAIR, 0, 0, 0.0]
	)
