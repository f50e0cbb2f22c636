extends SceneTree
## Opens a bake's scene, and writes where Godot has its ground, for import_test.c to judge. Each
## line is metres east, metres north and a value. Nothing here uses the bake's own numbers.

const SIZE := Vector2i(601, 301)
const SPACING := 16.0
const CORNER := Vector2(-256, -256) * SPACING


## Stands in for the add-on, which no package has. It takes images as Terrain3D 1.0 does.
class FakeTerrain3D:
	extends Node3D
	var region_size := 0
	var vertex_spacing := 1.0
	var material := {}
	var data := self
	var imports := []

	func import_images(images: Array[Image], at: Vector3, offset: float, factor: float) -> void:
		var corner := Vector2i(Vector2(at.x, at.z) / vertex_spacing)
		assert(images.size() == 3 and offset == 0 and factor == 1)
		assert(corner % region_size == Vector2i.ZERO)
		assert(images[0].get_format() == Image.FORMAT_RF and images[1].get_format() == Image.FORMAT_RF)
		assert(images[1].get_size() == images[0].get_size())
		assert(images[2].get_size() == images[0].get_size())
		imports.append([corner, images])


func _initialize() -> void:
	var scene: Node3D = load("res://my world/world.tscn").instantiate()
	root.add_child(scene)
	await physics_frame
	await physics_frame
	write_vertices(scene)
	write_rays(scene)
	write_terrain_3d(scene)
	var sea: MeshInstance3D = scene.get_node("Sea")
	var covered := sea.global_transform * sea.get_aabb()
	assert(covered.position.is_equal_approx(Vector3(CORNER.x, 0, CORNER.y)))
	assert(covered.end.is_equal_approx(scene.position_of(9600, 0, 0)))
	quit()


func write_point(file: FileAccess, at: Vector3) -> void:
	var north := CORNER.y + (SIZE.y - 1) * SPACING - at.z
	file.store_line("%f %f %f" % [at.x - CORNER.x, north, at.y])


func write_vertices(scene: Node3D) -> void:
	var file := FileAccess.open("res://vertices", FileAccess.WRITE)
	var normals := {}
	var area := 0.0
	for part: MeshInstance3D in scene.get_node("Ground").find_children("", "MeshInstance3D", false, false):
		var arrays := part.mesh.surface_get_arrays(0)
		var vertices: PackedVector3Array = part.global_transform * arrays[Mesh.ARRAY_VERTEX]
		for i in vertices.size():
			write_point(file, vertices[i])
			var normal: Vector3 = arrays[Mesh.ARRAY_NORMAL][i]
			assert(normal.y > 0 and normals.get(vertices[i], normal) == normal)
			normals[vertices[i]] = normal
		for triangle in arrays[Mesh.ARRAY_INDEX].size() / 3:
			var corners: PackedInt32Array = arrays[Mesh.ARRAY_INDEX].slice(3 * triangle, 3 * triangle + 3)
			var first := vertices[corners[0]]
			area += (vertices[corners[2]] - first).cross(vertices[corners[1]] - first).y / 2
	# Chunks share the very same vertices, and their front faces cover the world.
	assert(normals.size() == SIZE.x * SIZE.y and is_equal_approx(area, 9600.0 * 4800))


# A ray falls just beside a sample, on each side of the seams in turn.
func write_rays(scene: Node3D) -> void:
	var file := FileAccess.open("res://rays", FileAccess.WRITE)
	var space := scene.get_world_3d().direct_space_state
	for row in range(4, SIZE.y - 1, 6):
		for column in range(4, SIZE.x - 1, 4):
			var aside := Vector2(0.004, 0.007) * (1 if (row / 6 + column / 4) % 2 else -1)
			var at := CORNER + Vector2(column, row) * SPACING + aside
			var ray := PhysicsRayQueryParameters3D.create(Vector3(at.x, 600, at.y), Vector3(at.x, -200, at.y))
			write_point(file, space.intersect_ray(ray).position)


func write_terrain_3d(scene: Node3D) -> void:
	var terrain := FakeTerrain3D.new()
	scene.add_child(terrain)
	scene.load_into(terrain)
	var heights := FileAccess.open("res://regions", FileAccess.WRITE)
	var textures := FileAccess.open("res://textures", FileAccess.WRITE)
	for tile: Array in terrain.imports:
		var image: Image = tile[1][0]
		var control: PackedByteArray = tile[1][1].get_data()
		for y in image.get_height():
			for x in image.get_width():
				var at: Vector2 = (tile[0] + Vector2i(x, y)) * terrain.vertex_spacing
				var base := control.decode_u32(4 * (y * image.get_width() + x)) >> 27
				write_point(heights, Vector3(at.x, image.get_pixel(x, y).r, at.y))
				write_point(textures, Vector3(at.x, base, at.y))
