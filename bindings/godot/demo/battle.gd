extends RefCounted
## Two armies fight for towers and their ground. This is the whole game but for drawing and input.

enum Team { BLUE, RED, NEUTRAL }

const FIELD := Rect2(0, 0, 1280, 720)
const CELL := 10.0
const WALLS: Array[Rect2] = [
	Rect2(330, 90, 20, 200),
	Rect2(330, 370, 20, 130),
	Rect2(250, 560, 200, 20),
	Rect2(520, 200, 60, 60),
	Rect2(630, 0, 20, 130),
	Rect2(500, 440, 90, 20),
	Rect2(950, 430, 20, 200),
	Rect2(930, 220, 20, 130),
	Rect2(830, 140, 200, 20),
	Rect2(700, 460, 60, 60),
	Rect2(630, 590, 20, 130),
	Rect2(690, 260, 90, 20),
]
const TOWERS: PackedVector2Array = [
	Vector2(110, 360),
	Vector2(1170, 360),
	Vector2(170, 110),
	Vector2(1110, 610),
	Vector2(150, 620),
	Vector2(1130, 100),
	Vector2(430, 330),
	Vector2(850, 390),
	Vector2(480, 90),
	Vector2(800, 630),
	Vector2(520, 600),
	Vector2(750, 110),
	Vector2(640, 360),
]
const ARMY := 240
const RADIUS := 5.0
const SIGHT := 110.0
const RANGE := 60.0
const SECONDS_TO_KILL := 5.0
const SECONDS_BETWEEN_ORDERS := 4.0

var map := VfMap.create(FIELD.size / CELL, CELL)
var search := map.create_search()
var crowd := VfCrowd.new()
var units := VfDiagram.new()
var land := VfDiagram.new()

var owners: PackedInt32Array  ## The team of each tower.
var teams: PackedInt32Array
var health: PackedFloat32Array
var orders: PackedInt32Array  ## The flood that leads each unit towards its place.
var targets: PackedInt32Array  ## The nearest enemy that each can see.
var _next_red_order := 0.0


func _init() -> void:
	for i in WALLS.size():
		map.place_obstacle(i, WALLS[i])
	search.clearance = RADIUS
	search.snap = true

	land.bounds = FIELD
	land.warp_amplitude = 30
	land.warp_wavelength = 140
	for i in TOWERS.size():
		owners.append(i % 2 if i < 6 else Team.NEUTRAL)
	land.set_sites(TOWERS, owners)

	var positions := PackedVector2Array()
	for i in 2 * ARMY:
		var place := Vector2(150 + i % 10 * 14, 200 + floori(i % ARMY / 10.0) * 14)
		teams.append(Team.BLUE if i < ARMY else Team.RED)
		positions.append(place if i < ARMY else FIELD.end - place)
		health.append(1)
		orders.append(-1)
	units.bounds = FIELD
	crowd.map = map
	crowd.positions = positions
	crowd.goals = positions
	crowd.radius = RADIUS
	crowd.speed = 60
	crowd.formation_shape = VfCrowd.FORMATION_BOX
	_look_round()


## Sends a group to a formation, and returns the way that its first unit will take.
func order(group: PackedInt32Array, goal: Vector2) -> PackedVector2Array:
	var route := search.find(crowd.positions[group[0]], goal)
	var flood := map.create_flood()
	flood.radius = RADIUS
	flood.set_sites([route[-1]])
	crowd.form_up(group, route[-1])

	for unit in group:
		orders[unit] = -1
	var slot := 0
	while slot in orders:
		slot += 1
	crowd.floods.resize(maxi(crowd.floods.size(), slot + 1))
	crowd.floods[slot] = flood
	for unit in group:
		orders[unit] = slot
	return route


func tick(delta: float) -> void:
	if crowd.time >= _next_red_order:
		_lead_red()
	_fight_or_march(delta)
	crowd.step(delta)
	_look_round()
	_capture_towers()


func living(team: Team) -> PackedInt32Array:
	return range(team * ARMY, (team + 1) * ARMY).filter(func(i: int) -> bool: return health[i] > 0)


func _lead_red() -> void:
	_next_red_order += SECONDS_BETWEEN_ORDERS
	var army := living(Team.RED)
	if army.is_empty():
		return
	var tower := land.find_nearest([crowd.positions[army[0]]], 1, INF, null, ~(1 << Team.RED))[0]
	if tower != VfDiagram.NO_REGION:
		order(army, TOWERS[tower])


func _fight_or_march(delta: float) -> void:
	var positions := crowd.positions
	var sees_place := map.are_clear(positions, crowd.goals, RADIUS)
	var flood_ids := PackedInt32Array()
	var wanted := PackedVector2Array()
	var holding := PackedByteArray()
	for unit in positions.size():
		var target := targets[unit]
		var has_target := target != VfDiagram.NO_REGION
		var offset := positions[target] - positions[unit] if has_target else Vector2.ZERO
		var is_firing := has_target and offset.length() <= RANGE
		flood_ids.append(-1 if has_target or sees_place[unit] else orders[unit])
		wanted.append(offset)
		holding.append(int(is_firing))
		if is_firing:
			health[target] -= delta / SECONDS_TO_KILL
	crowd.flood_ids = flood_ids
	crowd.wanted = wanted
	crowd.holding = holding


func _look_round() -> void:
	var alive := PackedByteArray()
	for left in health:
		alive.append(int(left > 0))
	crowd.active = alive
	units.set_sites(crowd.positions, teams, alive)
	targets = units.find_enemies(1, SIGHT, map)


func _capture_towers() -> void:
	var nearest := units.find_nearest(TOWERS, 1, 4 * RADIUS)
	for tower in TOWERS.size():
		if nearest[tower] != VfDiagram.NO_REGION:
			owners[tower] = teams[nearest[tower]]
	land.set_sites(TOWERS, owners)
