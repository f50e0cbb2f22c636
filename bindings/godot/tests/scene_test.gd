extends "suite.gd"
## Plays the demo by mouse, and checks it against brute force and against C.

const Main := preload("../main.gd")
const Battle := preload("../battle.gd")
const TICK := 1.0 / 60
const TOLERANCE := 0.999


func _click(scene: Main, button: MouseButton, from: Vector2, to: Vector2) -> void:
	var press := InputEventMouseButton.new()
	press.button_index = button
	press.position = from
	press.pressed = true
	var drag := InputEventMouseMotion.new()
	drag.button_mask = 1 << (button - 1)
	drag.position = to
	var release := InputEventMouseButton.new()
	release.button_index = button
	release.position = to
	for event: InputEvent in [press, drag, release]:
		scene.get_viewport().push_input(event, true)


# Clips the segment to each wall, axis by axis.
func _crosses_a_wall(from: Vector2, to: Vector2) -> bool:
	for wall in Battle.WALLS:
		var entry := 0.0
		var exit := 1.0
		for axis in 2:
			var a := (wall.position[axis] - from[axis]) / (to[axis] - from[axis])
			var b := (wall.end[axis] - from[axis]) / (to[axis] - from[axis])
			entry = maxf(entry, minf(a, b))
			exit = minf(exit, maxf(a, b))
		if entry < exit:
			return true
	return false


func _check_rules(battle: Battle) -> void:
	var at := battle.crowd.positions
	var alive := battle.living(Battle.Team.BLUE) + battle.living(Battle.Team.RED)
	var room := Battle.RADIUS * TOLERANCE
	for unit in alive:
		check(Battle.FIELD.grow(-room).has_point(at[unit]), "%d left the field" % unit)
		for wall in Battle.WALLS:
			check(distance_to_rect(at[unit], wall) >= room, "%d is in a wall" % unit)
		var target := VfDiagram.NO_REGION
		var least := INF
		for other in alive:
			var distance := at[unit].distance_to(at[other])
			if distance < 2 * room and other != unit:
				push_error("%d overlaps %d" % [unit, other])
			if distance <= Battle.SIGHT and battle.teams[other] != battle.teams[unit]:
				var exact := squared_distance(at[unit], at[other])
				if exact < least and not _crosses_a_wall(at[unit], at[other]):
					target = other
					least = exact
		same(battle.targets[unit], target)


func _bytes(array: Variant) -> PackedByteArray:
	if array is Image:
		return array.get_data()
	return array if array is PackedByteArray else array.to_byte_array()


func test_a_battle_keeps_the_rules() -> void:
	var scene: Main = load("res://main.tscn").instantiate()
	Engine.get_main_loop().root.add_child(scene)
	var battle := scene.battle
	_click(scene, MOUSE_BUTTON_LEFT, Vector2(320, 550), Vector2(100, 270))
	same(scene.selection, PackedInt32Array(range(50, Battle.ARMY)))
	_click(scene, MOUSE_BUTTON_RIGHT, Vector2(700, 360), Vector2(700, 360))
	same(scene.route[-1], Vector2(700, 360))

	var reserve := battle.crowd.positions.slice(0, 20)
	var shots := 0
	for tick in 1200:
		battle.tick(TICK)
		shots += battle.crowd.holding.count(1)
		if tick % 20 == 0:
			_check_rules(battle)
	var survivors := battle.crowd.active.count(1)
	check(shots > 10_000 and survivors < 400, "%d shots left %d units" % [shots, survivors])
	same([battle.owners[12], battle.owners[9]], [Battle.Team.BLUE, Battle.Team.RED])
	same(battle.crowd.positions.slice(0, 20), reserve)
	scene.free()


func test_a_battle_goes_on_with_the_same_bytes_in_c() -> void:
	var battle := Battle.new()
	battle.order(battle.living(Battle.Team.BLUE), Vector2(800, 360))
	for tick in 720:
		battle.tick(TICK)
	var crowd := battle.crowd
	check(crowd.active.has(0) and crowd.holding.has(1), "the armies have not met")
	var inputs := {
		towers = Battle.TOWERS, teams = battle.teams, costs = battle.map.rasterize_costs()
	}
	for column: String in ["positions", "velocities", "goals", "flood_ids", "active", "holding"]:
		inputs[column] = crowd.get(column)
	for name: String in inputs:
		FileAccess.open(name + ".in", FileAccess.WRITE).store_buffer(_bytes(inputs[name]))
	same(OS.execute(OS.get_cmdline_user_args()[0], []), 0)

	var answers := {
		regions = battle.land.rasterize(battle.map.size),
		borders = battle.land.rasterize_borders(battle.map.size),
		route = battle.order(range(Battle.ARMY), Vector2(1000, 620)),
	}
	crowd.floods = [crowd.floods[battle.orders[0]]]
	crowd.wanted = []
	crowd.time = 0
	for tick in 30:
		crowd.step(TICK)
	battle.units.set_sites(crowd.positions, battle.teams, crowd.active)
	answers.enemies = battle.units.find_enemies(3, INF, battle.map)
	for column: String in ["goals", "positions", "velocities"]:
		answers[column] = crowd.get(column)
	for name: String in answers:
		check(
			_bytes(answers[name]) == FileAccess.get_file_as_bytes(name + ".out"), name + " differ"
		)
