extends Node2D
## Draws the battle, and gives the blue army the mouse's orders.

const Battle := preload("battle.gd")
const COLORS: PackedColorArray = [Color("4aa8ff"), Color("ff6b57"), Color("8d9a8a")]
const STONE := Color("c9c4b5")
const SHADOW := Color(0, 0, 0, 0.35)

var battle := Battle.new()
var selection := PackedInt32Array()
var route := PackedVector2Array()
var _box := Rect2()

@onready var _ground: ShaderMaterial = $Ground.material


func _ready() -> void:
	var regions := battle.land.rasterize(Battle.FIELD.size)
	var borders := battle.land.rasterize_borders(Battle.FIELD.size)
	_ground.set_shader_parameter("regions", ImageTexture.create_from_image(regions))
	_ground.set_shader_parameter("borders", ImageTexture.create_from_image(borders))


func _physics_process(delta: float) -> void:
	battle.tick(delta)
	queue_redraw()


func _unhandled_input(event: InputEvent) -> void:
	if event is InputEventMouseMotion and event.button_mask & MOUSE_BUTTON_MASK_LEFT:
		_box.end = event.position
	if event is not InputEventMouseButton:
		return
	if event.button_index == MOUSE_BUTTON_LEFT:
		if not event.pressed:
			_select(_box.abs().grow(Battle.RADIUS))
		_box = Rect2(event.position, Vector2.ZERO) if event.pressed else Rect2()
	elif event.button_index == MOUSE_BUTTON_RIGHT and event.pressed and selection:
		route = battle.order(selection, event.position)


func _select(area: Rect2) -> void:
	var positions := battle.crowd.positions
	selection.clear()
	route.clear()
	for unit in battle.living(Battle.Team.BLUE):
		if area.has_point(positions[unit]):
			selection.append(unit)


func _draw() -> void:
	_draw_land()
	for i in route.size() - 1:
		draw_dashed_line(route[i], route[i + 1], Color(Color.WHITE, 0.5), 1.5, 5, true, true)
	_draw_units()
	if _box.abs().has_area():
		draw_rect(_box.abs(), Color.WHITE, false, 1)


func _draw_land() -> void:
	for wall in Battle.WALLS:
		draw_rect(Rect2(wall.position + Vector2(4, 5), wall.size), SHADOW)
		draw_rect(wall, STONE.darkened(0.25))
		draw_rect(wall.grow(-3), STONE)

	var colors := PackedColorArray()
	for tower in Battle.TOWERS.size():
		colors.append(COLORS[battle.owners[tower]])
		draw_circle(Battle.TOWERS[tower], 17, colors[tower], false, 1.5, true)
		draw_circle(Battle.TOWERS[tower], 9, Color(colors[tower], 0.6), true, -1, true)
	_ground.set_shader_parameter("colors", colors)


func _draw_units() -> void:
	var positions := battle.crowd.positions
	var is_firing := battle.crowd.holding
	for unit in is_firing.size():
		var target := battle.targets[unit]
		if is_firing[unit] and target != VfDiagram.NO_REGION:
			var shot := Color(COLORS[battle.teams[unit]].lightened(0.5), 0.5)
			draw_line(positions[unit], positions[target], shot, 0.7, true)
	for unit in selection:
		if battle.health[unit] > 0:
			draw_circle(positions[unit], Battle.RADIUS, Color.WHITE, true, -1, true)
	for unit in positions.size():
		var color := COLORS[battle.teams[unit]].darkened(0.6 * (1 - battle.health[unit]))
		if battle.health[unit] > 0:
			draw_circle(positions[unit], Battle.RADIUS - 1.2, color, true, -1, true)
