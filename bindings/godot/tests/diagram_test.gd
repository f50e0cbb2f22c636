extends "suite.gd"

const NONE := VfDiagram.NO_REGION


func _rank(sites: PackedVector2Array, ids: Array, point: Vector2, k: int, reach: float) -> Array:
	var keys := ids.map(func(id: int) -> Array: return [point.distance_squared_to(sites[id]), id])
	keys = keys.filter(func(key: Array) -> bool: return key[0] <= reach * reach)
	keys.sort()
	return range(k).map(func(i: int) -> int: return keys[i][1] if i < keys.size() else NONE)


func test_lookups_find_the_site_of_least_power() -> void:
	var sites := lattice_points(40, 60)
	var agents := lattice_points(300, 60)
	var radii := range(40).map(func(i: int) -> int: return i % 9)
	var land := VfDiagram.new()
	same(land.set_sites(sites, [], [], radii), OK)
	var regions := land.locate(agents)
	var distances := land.get_distances(agents)
	for i in agents.size():
		var powers := range(40).map(
			func(id: int) -> float: return agents[i].distance_squared_to(sites[id]) - radii[id] ** 2
		)
		same(regions[i], powers.find(powers.min()))
		same(distances[i], agents[i].distance_to(sites[regions[i]]))


func test_borders_are_bisectors() -> void:
	var land := VfDiagram.new()
	same(land.locate([Vector2.ONE]), PackedInt32Array([NONE]))
	land.set_sites([Vector2(0, 0), Vector2(10, 0)])
	same(land.get_borders([Vector2(2, 7), Vector2(6, 0)]), PackedFloat32Array([3, 1]))
	same(land.locate([Vector2(5, 0), Vector2(NAN, 0)]), PackedInt32Array([0, NONE]))


func test_rasters_equal_lookups_under_a_warp_that_comes_after_the_sites() -> void:
	var land := VfDiagram.new()
	var teams := range(300).map(func(i: int) -> int: return i % 3)
	land.set_sites(lattice_points(300, 64), teams)
	land.bounds = Rect2(8, 16, 48, 32)
	var size := Vector2i(24, 16)
	var plain := land.rasterize(size).get_data()
	land.warp_amplitude = 5
	land.warp_seed = -1
	check(land.rasterize(size).get_data() != plain, "the warp bends nothing")
	same(land.bounds, Rect2(8, 16, 48, 32))

	var centres := PackedVector2Array()
	for y in size.y:
		for x in size.x:
			centres.append(Vector2(9 + 2 * x, 17 + 2 * y))
	var regions := land.locate(centres)
	var distances := land.get_distances(centres)
	same(land.rasterize(size).get_data().to_int32_array(), regions)
	same(land.rasterize_distances(size).get_data().to_float32_array(), distances)
	same(land.rasterize_borders(size).get_data().to_float32_array(), land.get_borders(centres))
	same(land.rasterize(Vector2i.ONE, Rect2(10, 16, 2, 2)).get_data().decode_s32(0), regions[1])
	var owners := land.rasterize_teams(size, land.bounds, 2).get_data()
	for i in centres.size():
		same(owners[i], teams[regions[i]] if distances[i] <= 2 else VfDiagram.NO_TEAM)


func test_nearby_queries_match_brute_force() -> void:
	var sites := lattice_points(90, 30)
	var teams := range(90).map(func(i: int) -> int: return i % 3)
	var active := range(90).map(func(i: int) -> int: return i % 7)
	var units := VfDiagram.new()
	units.set_sites(sites, teams, active)
	var enemies := Array(units.find_enemies(2, 4))
	var friends := Array(units.find_friends(2))
	var not_first := Array(units.find_nearest(sites, 2, 5, null, ~1))
	for i in sites.size():
		var alive := range(90).filter(func(id: int) -> bool: return active[id] > 0)
		var others := alive.filter(func(id: int) -> bool: return id != i and active[i] > 0)
		var foes := others.filter(func(id: int) -> bool: return teams[id] != teams[i])
		var allies := others.filter(func(id: int) -> bool: return teams[id] == teams[i])
		var accepted := alive.filter(func(id: int) -> bool: return teams[id] != 0)
		same(enemies.slice(2 * i, 2 * i + 2), _rank(sites, foes, sites[i], 2, 4))
		same(friends.slice(2 * i, 2 * i + 2), _rank(sites, allies, sites[i], 2, INF))
		same(not_first.slice(2 * i, 2 * i + 2), _rank(sites, accepted, sites[i], 2, 5))
		var near := accepted.filter(
			func(id: int) -> bool: return sites[id].distance_to(sites[i]) <= 3
		)
		same(Array(units.find_within(sites[i], 3, ~1)), near)


func test_sizes_and_walls_decide_who_is_nearest() -> void:
	var units := VfDiagram.new()
	var sites: PackedVector2Array = [Vector2(9, 2), Vector2(12, 2), Vector2(4, 2), Vector2(9, 9)]
	units.set_sites(sites, [0, 1, 1, 1])
	same(units.find_enemies()[0], 1)
	same(units.find_enemies(1, INF, walled_map())[0], 2)
	units.set_sites(sites, [0, 1, 1, 1], [], [], [0, 0, 0, 6])
	same(units.find_enemies()[0], 3)


func test_a_refused_change_names_its_cause_and_changes_nothing() -> void:
	var land := VfDiagram.new()
	var sites: PackedVector2Array = [Vector2(0, 0), Vector2(10, 0)]
	var invalid := ERR_INVALID_PARAMETER
	land.set_sites(sites)
	refused(land.set_sites([Vector2.ONE, Vector2.INF]), invalid, "VfDiagram.set_sites: site 1")
	refused(land.set_sites(sites, [0]), invalid, "teams has 1 elements, but there are 2 sites")
	refused(land.set_sites([], [], [], [], [1]), invalid, "sizes has 1 elements")
	refused(land.set_sites(sites, [0, -1]), invalid, "site 1")
	land.warp_octaves = -1
	refused(land.warp_octaves, 3, "warp_octaves is negative")
	land.warp_amplitude = NAN
	refused(land.warp_amplitude, 0.0, "amplitude")
	refused(land.find_enemies(1 << 31), PackedInt32Array(), "k is 2147483648")
	refused(land.rasterize(Vector2i(1 << 20, 1 << 20)), null, "cannot have 1048576 by 1048576")
	same(land.locate([Vector2(9, 0)]), PackedInt32Array([1]))
