extends "suite.gd"

const WEST := Vector2(5, 8)
const EAST := Vector2(16, 1)
const WALL := Rect2(10, 0, 1, 8)


func _costs(map: VfMap) -> Array:
	return Array(map.rasterize_costs().get_data().to_float32_array())


func test_a_map_has_the_walls_and_costs_that_it_is_given() -> void:
	var map := VfMap.create(Vector2i(3, 2), 2, Vector2(-4, 6), [0, 9, 0, 0, 0, 0], range(1, 7))
	same([map.size, map.cell_size, map.origin], [Vector2i(3, 2), 2.0, Vector2(-4, 6)])
	same(_costs(map), [1.0, INF, 3.0, 4.0, 5.0, 6.0])
	same(map.get_clearance(Vector2(-1, 8.5)), 0.5)
	same(map.fill_ground(Rect2(-2, 6, 2, 2), 8), OK)
	same(map.place_obstacle(3, Rect2(-4, 8, 3, 2)), OK)
	same(_costs(map), [1.0, 8.0, 3.0, INF, INF, 6.0])
	same(map.remove_obstacle(3), OK)
	same(_costs(map), [1.0, 8.0, 3.0, 4.0, 5.0, 6.0])


func test_the_dark_pixels_of_an_image_are_walls_in_any_format() -> void:
	var colors := [
		Color.BLACK, Color.WHITE, Color(0, 0, 0, 0), Color.RED, Color.GREEN, Color.DIM_GRAY
	]
	for format: Image.Format in [Image.FORMAT_RGBA8, Image.FORMAT_RGBAF, Image.FORMAT_RGBA4444]:
		var image := Image.create_empty(3, 2, true, format)
		for i in colors.size():
			image.set_pixel(i % 3, int(i >= 3), colors[i])
		var before := image.get_data()
		same(_costs(VfMap.create_from_image(image)), [INF, 1.0, 1.0, INF, 1.0, INF])
		same(image.get_data(), before)

	var black_block := PackedByteArray([0, 0, 0, 0, 0, 0, 0, 0])
	var compressed := Image.create_from_data(4, 4, false, Image.FORMAT_DXT1, black_block)
	same(_costs(VfMap.create_from_image(compressed)).count(INF), 16)


func test_sight_stops_at_walls() -> void:
	var map := walled_map()
	var starts: PackedVector2Array = [Vector2(5, 4), Vector2(5, 9)]
	var ends: PackedVector2Array = [Vector2(15, 4), Vector2(15, 9)]
	same(map.are_clear(starts, ends), PackedByteArray([0, 1]))
	same(map.are_clear(starts, ends, 1.1), PackedByteArray([0, 0]))
	var stops := map.cast(starts, ends, 0.5)
	check(stops[0].distance_to(Vector2(9.5, 4)) < 0.001, "the disc stops at %s" % stops[0])
	same(stops[1], ends[1])


func test_routes_turn_at_the_corners_and_follow_edits() -> void:
	var map := walled_map()
	var search := map.create_search()
	var route := search.find(Vector2(7, 4), Vector2(14, 4))
	same(Array(route), [Vector2(7, 4), Vector2(10, 8), Vector2(11, 8), Vector2(14, 4)])
	same([search.outcome, search.length], [VfSearch.OUTCOME_FOUND, 11.0])
	check(map.is_route_clear(route) and not map.is_route_clear(route, 0.5), "the wrong clearance")

	search.clearance = 1.1
	same(search.find(WEST, Vector2(15, 5)), PackedVector2Array())
	same(search.outcome, VfSearch.OUTCOME_NO_ROUTE)
	map.remove_obstacle(7)
	same(Array(search.find(WEST, Vector2(15, 5))), [WEST, Vector2(15, 5)])


func test_a_batch_of_routes_equals_single_ones() -> void:
	var search := walled_map().create_search()
	search.clearance = 0.5
	search.snap = true
	search.kind = VfSearch.ROUTE_PATROL
	var starts := lattice_points(30, 20)
	var goals := lattice_points(30, 20)
	var routes := search.find_all(starts, goals)
	for i in starts.size():
		same(routes[i], search.find(starts[i], goals[i]))
		for point: Vector2 in routes[i]:
			check(distance_to_rect(point, WALL) > 0.499, "%s is too near the wall" % point)


func test_a_route_takes_only_the_links_that_are_open_to_it() -> void:
	var map := walled_map()
	var search := map.create_search()
	var ends := [Vector2(7.5, 4.5), Vector2(13.5, 4.5)]
	var links := func(from: int) -> Array:
		search.find(ends[from], ends[1 - from])
		return Array(search.links).filter(func(id: int) -> bool: return id != VfMap.NO_LINK)
	same(map.place_link(7, ends[0], ends[1]), OK)
	same([links.call(0), links.call(1), search.cost], [[7], [7], 6.0])
	same(Array(search.links), [7, VfMap.NO_LINK])

	same(map.place_link(7, ends[0], ends[1], 0, true, 1 << 2, 0.5), OK)
	same(links.call(0), [])
	search.team = 2
	same([links.call(1), links.call(0), search.cost], [[], [7], 0.0])
	search.clearance = 0.75
	same(links.call(0), [])
	search.clearance = 0
	same(map.remove_link(7), OK)
	same([links.call(0), search.links.size()], [[], 4])


func test_a_crowd_is_carried_over_its_teams_link() -> void:
	var map := walled_map()
	var exit := Vector2(13.5, 4.5)
	map.fill_ground(Rect2(10, 8, 1, 2), INF)
	map.place_link(3, Vector2(7.5, 4.5), exit, 0, false, 1 << 2)
	var flood := map.create_flood()
	flood.radius = 0.5
	flood.set_sites([EAST])
	same(flood.get_costs([WEST])[0], INF)
	flood.team = 2
	var crowd := VfCrowd.new()
	crowd.map = map
	crowd.floods = [flood]
	crowd.positions = [WEST]
	for tick in 150:
		crowd.step(0.1)
		if flood.get_links(crowd.positions)[0] == 3:
			crowd.positions = [exit]
	check(crowd.positions[0].distance_to(EAST) < 1, "the walk ends at %s" % crowd.positions)

	crowd.positions = [WEST]
	for team: int in [0, 2]:
		crowd.formation_team = team
		crowd.form_up([0], EAST)
		same(crowd.goals[0].x > WALL.end.x, team == 2)


func test_a_flow_field_leads_round_the_wall() -> void:
	var flood := walled_map().create_flood()
	same(flood.set_sites([EAST]), OK)
	flood.radius = 0.5
	var at := Vector2(9, 1)
	for i in 300:
		at += 0.1 * flood.get_directions([at])[0]
		check(distance_to_rect(at, WALL) > 0.49, "%s is too near the wall" % at)
	check(at.distance_to(EAST) < 1.5, "the walk ends at %s" % at)
	flood.radius = 1.1
	same(flood.locate([WEST]), PackedInt32Array([VfDiagram.NO_REGION]))


func test_a_flood_shares_out_a_corridor_by_cost() -> void:
	var flood := VfMap.create(Vector2i(6, 1)).create_flood()
	flood.set_sites([Vector2(0.5, 0.5), Vector2(5.5, 0.5)], [], [0, 2])
	same(Array(flood.rasterize().get_data().to_int32_array()), [0, 0, 1, 1, 1, 1])
	same(
		flood.rasterize_costs().get_data().to_float32_array(),
		PackedFloat32Array([0, 1, 1, 0, -1, -2])
	)
	flood.set_sites([Vector2.ZERO], [Vector2(3, 1)])
	same(flood.get_costs([Vector2(2.5, 0.5)]), PackedFloat32Array([0]))


func test_a_double_buffered_flood_changes_at_a_swap() -> void:
	var flood := walled_map().create_flood()
	flood.is_double_buffered = true
	flood.set_sites([EAST])
	same(flood.submit(), OK)
	same(flood.locate([WEST])[0], VfDiagram.NO_REGION)
	while not flood.is_ready():
		OS.delay_msec(1)
	same(flood.swap(), OK)
	same(flood.locate([WEST])[0], 0)
	flood.submit()


func test_bad_input_names_its_cause() -> void:
	var map := walled_map()
	var search := map.create_search()
	var size := Vector2i(2, 2)
	refused(VfMap.create(size, 1, Vector2.ZERO, [1]), null, "1 elements, but there are 4 cells")
	refused(VfMap.create(-size), null, "size is negative")
	refused(VfMap.create(size, 0), null, "cell_size is 0")
	refused(VfMap.create_from_image(null), null, "image is null")
	refused(map.remove_obstacle(8), ERR_INVALID_PARAMETER, "obstacle 8")
	refused(map.remove_link(7), ERR_INVALID_PARAMETER, "link 7")
	refused(map.place_link(1, WEST, EAST, -2), ERR_INVALID_PARAMETER, "costs -2")
	refused(map.place_link(1 << 31, WEST, EAST), ERR_INVALID_PARAMETER, "id 2147483648")
	refused(map.cast([WEST], []), PackedVector2Array(), "ends")
	refused(map.create_flood().set_sites([-WEST]), ERR_INVALID_PARAMETER, "site 0")
	refused(search.find_all([WEST], []), [], "1 starts, but 0 goals")
	search.find(WEST, EAST)
	search.clearance = -1
	refused(search.find_all([WEST], [EAST]), [], "clearance")
	refused(search.find(WEST, EAST), PackedVector2Array(), "clearance")
	same([search.outcome, search.links.size()], [VfSearch.OUTCOME_BAD_QUERY, 0])
