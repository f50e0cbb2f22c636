@tool
extends Node3D
## Loads the voroflood bake that lies beside this script, in metres, with north towards -Z.
##
## If the project has the Terrain3D add-on, the bake goes into a Terrain3D node. Otherwise it
## becomes plain meshes with collision. The nodes are made anew each time, and are not saved.

const FORMAT := 2
const TOP_CODE := 65535.0
const CHUNK := 256
const MESH_QUADS := 1024

## For Terrain3D: a Terrain3DAssets with a texture for each of world.json's covers, in that order.
## Without one, the ground shows the bake's colours.
@export var terrain_assets: Resource
## For Terrain3D: if this is set, the regions are also saved there, as a data directory.
@export_dir var save_directory := ""
## For plain meshes: the samples from one vertex to the next. With 0, the world is at most 1024
## quads across. Collision always has every sample.
@export_enum("Automatic:0", "1:1", "2:2", "4:4", "8:8", "16:16") var mesh_stride := 0
@export var has_sea := true

## The contents of world.json, with its towns, roads and rivers.
var world: Dictionary

var _folder: String
var _spacing: float
var _corner: Vector2


func _ready() -> void:
	if not _read_manifest():
		return
	if ClassDB.class_exists("Terrain3D"):
		var terrain: Node3D = ClassDB.instantiate("Terrain3D")
		add_child(terrain)
		load_into(terrain)
	else:
		_add_plain_ground()
	if has_sea:
		_add_sea()


## Where a place of world.json is, relative to this node.
func position_of(x: float, y: float, height: float) -> Vector3:
	var extent := Vector2(world.settings.extent[0], world.settings.extent[1])
	var quads := Vector2(world.width - 1, world.height - 1)
	var at := (_corner + Vector2(x, extent.y - y) / extent * quads) * _spacing
	return Vector3(at.x, height, at.y)


## Imports every tile into an empty Terrain3D node that is in the scene tree.
func load_into(terrain: Node3D) -> void:
	terrain.region_size = int(world.import.region_size)
	# At a spacing of 1, no rounding can move a tile into the region beside its own.
	terrain.vertex_spacing = 1.0
	if terrain_assets:
		terrain.assets = terrain_assets
	for tile: Dictionary in world.tiles:
		var colours := null if terrain_assets else _read_colours(tile)
		var maps: Array[Image] = [_read_heights(tile, 1.0), _read_control(tile), colours]
		terrain.data.import_images(maps, Vector3(tile.position[0], 0, tile.position[1]), 0.0, 1.0)
	terrain.vertex_spacing = _spacing
	terrain.material.show_colormap = terrain_assets == null
	if save_directory:
		terrain.data.save_directory(save_directory)


func _read_manifest() -> bool:
	_folder = (get_script() as Script).resource_path.get_base_dir()
	var path := _folder.path_join("world.json")
	var parsed: Variant = JSON.parse_string(FileAccess.get_file_as_string(path))
	if not parsed is Dictionary or parsed.get("format", 0) != FORMAT:
		push_error("%s is missing, or is not from the bake that wrote this script" % path)
		return false
	world = parsed
	_spacing = world.import.vertex_spacing
	_corner = Vector2(world.import.import_position[0], world.import.import_position[1])
	return true


# The heights are in units of `unit` metres.
func _read_heights(tile: Dictionary, unit: float) -> Image:
	var codes := FileAccess.get_file_as_bytes(_folder.path_join(tile.files.height))
	var lowest: float = world.import.r16_range[0] / unit
	var step: float = (world.import.r16_range[1] / unit - lowest) / TOP_CODE
	var heights := PackedFloat32Array()
	heights.resize(codes.size() >> 1)
	for i in heights.size():
		heights[i] = lowest + step * codes.decode_u16(2 * i)
	return _floats_as_image(tile, heights.to_byte_array())


func _read_control(tile: Dictionary) -> Image:
	if not tile.files.has("control"):
		return null
	var path := _folder.path_join(tile.files.control)
	return _floats_as_image(tile, FileAccess.get_file_as_bytes(path))


func _floats_as_image(tile: Dictionary, bytes: PackedByteArray) -> Image:
	return Image.create_from_data(int(tile.width), int(tile.height), false, Image.FORMAT_RF, bytes)


func _read_colours(tile: Dictionary) -> Image:
	if not tile.files.has("colour"):
		return null
	var path := _folder.path_join(tile.files.colour)
	# An exported game has only the texture that the editor made of the file.
	if not FileAccess.file_exists(path):
		return (load(path) as Texture2D).get_image()
	var image := Image.new()
	image.load_png_from_buffer(FileAccess.get_file_as_bytes(path))
	return image


# Tiles share no samples, so they are joined, and then cut into chunks that do. A height map's
# shape has a spacing of 1 and must be scaled evenly, so the chunks count all three axes in samples.
func _add_plain_ground() -> void:
	var size := Vector2i(int(world.width), int(world.height))
	var heights := Image.create(size.x, size.y, false, Image.FORMAT_RF)
	var colours := Image.create(size.x, size.y, false, Image.FORMAT_RGBA8)
	colours.fill(Color.GRAY)
	for tile: Dictionary in world.tiles:
		var area := Rect2i(0, 0, int(tile.width), int(tile.height))
		var at := Vector2i(int(tile.x), int(tile.y))
		heights.blit_rect(_read_heights(tile, _spacing), area, at)
		if tile.files.has("colour"):
			colours.blit_rect(_read_colours(tile), area, at)

	var body := StaticBody3D.new()
	body.name = "Ground"
	var longer := maxi(size.x, size.y) - 1
	var stride := mesh_stride if mesh_stride else nearest_po2(ceili(longer / float(MESH_QUADS)))
	for top in range(0, size.y - 1, CHUNK):
		for left in range(0, size.x - 1, CHUNK):
			var chunk := Rect2i(left, top, CHUNK + 1, CHUNK + 1)
			chunk = chunk.intersection(Rect2i(Vector2i.ZERO, size))
			var middle := (_corner + Vector2(chunk.position + chunk.end - Vector2i.ONE) / 2) * _spacing
			var mesh := _new_mesh(heights, chunk, stride)
			mesh.material_override = _new_material(colours.get_region(chunk))
			for part: Node3D in [mesh, _new_collision(heights.get_region(chunk))]:
				part.position = Vector3(middle.x, 0, middle.y)
				part.scale = Vector3.ONE * _spacing
				body.add_child(part)
	add_child(body)


func _new_collision(heights: Image) -> CollisionShape3D:
	var shape := HeightMapShape3D.new()
	shape.map_width = heights.get_width()
	shape.map_depth = heights.get_height()
	shape.map_data = heights.get_data().to_float32_array()
	var collision := CollisionShape3D.new()
	collision.shape = shape
	return collision


func _new_mesh(heights: Image, chunk: Rect2i, stride: int) -> MeshInstance3D:
	var columns := range(0, chunk.size.x - 1, stride) + [chunk.size.x - 1]
	var rows := range(0, chunk.size.y - 1, stride) + [chunk.size.y - 1]
	var middle := Vector2(chunk.size - Vector2i.ONE) / 2
	var vertices := PackedVector3Array()
	var normals := PackedVector3Array()
	var uvs := PackedVector2Array()
	for row: int in rows:
		for column: int in columns:
			var at := chunk.position + Vector2i(column, row)
			vertices.append(Vector3(column - middle.x, heights.get_pixelv(at).r, row - middle.y))
			normals.append(_normal_at(heights, at, stride))
			uvs.append(Vector2(column + 0.5, row + 0.5) / Vector2(chunk.size))

	var arrays := []
	arrays.resize(Mesh.ARRAY_MAX)
	arrays[Mesh.ARRAY_VERTEX] = vertices
	arrays[Mesh.ARRAY_NORMAL] = normals
	arrays[Mesh.ARRAY_TEX_UV] = uvs
	arrays[Mesh.ARRAY_INDEX] = _grid_triangles(columns.size(), rows.size())
	var mesh := ArrayMesh.new()
	mesh.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, arrays)
	var instance := MeshInstance3D.new()
	instance.mesh = mesh
	return instance


# The samples on either side may be another chunk's, so the light has no seam.
func _normal_at(heights: Image, at: Vector2i, stride: int) -> Vector3:
	var last := heights.get_size() - Vector2i.ONE
	var low := (at - Vector2i.ONE * stride).clamp(Vector2i.ZERO, last)
	var high := (at + Vector2i.ONE * stride).clamp(Vector2i.ZERO, last)
	var fall_x := heights.get_pixel(low.x, at.y).r - heights.get_pixel(high.x, at.y).r
	var fall_z := heights.get_pixel(at.x, low.y).r - heights.get_pixel(at.x, high.y).r
	return Vector3(fall_x / (high.x - low.x), 1, fall_z / (high.y - low.y)).normalized()


# Clockwise from above, and with the diagonal of a height map's shape.
func _grid_triangles(width: int, depth: int) -> PackedInt32Array:
	var indices := PackedInt32Array()
	for row in depth - 1:
		for column in width - 1:
			var i := row * width + column
			indices.append_array([i, i + 1, i + width, i + 1, i + width + 1, i + width])
	return indices


func _new_material(colours: Image) -> StandardMaterial3D:
	colours.generate_mipmaps()
	var material := StandardMaterial3D.new()
	material.albedo_texture = ImageTexture.create_from_image(colours)
	material.texture_repeat = false
	return material


func _add_sea() -> void:
	var extent: Array = world.settings.extent
	var material := StandardMaterial3D.new()
	material.albedo_color = Color(0.1, 0.3, 0.5, 0.8)
	material.transparency = BaseMaterial3D.TRANSPARENCY_ALPHA
	var plane := PlaneMesh.new()
	plane.size = Vector2(world.width - 1, world.height - 1) * _spacing
	plane.material = material
	var sea := MeshInstance3D.new()
	sea.name = "Sea"
	sea.mesh = plane
	sea.position = position_of(extent[0] / 2, extent[1] / 2, world.import.water_y)
	add_child(sea)
