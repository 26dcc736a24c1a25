@tool
extends EditorPlugin


func _ready() -> void:
	var check := OS.get_environment("AURA_CHECK")
	if check == "":
		return
	await get_tree().process_frame
	while EditorInterface.get_resource_filesystem().is_scanning():
		await get_tree().process_frame
	var has_passed: bool = await call(check)
	print(check, ": passed" if has_passed else ": failed")
	get_tree().quit()


func enable() -> bool:
	EditorInterface.set_plugin_enabled("aura", true)
	ProjectSettings.save()
	return ProjectSettings.has_setting("autoload/AuraNode") and ProjectSettings.get_setting("aura/frame/split")


# The editor reloads an assembly whose file is newer than the one that it loaded.
func reload() -> bool:
	var tool: Node = load("res://Preview.cs").new()
	for lap in 2:
		if tool.Step() != 1 or tool.Step() != 2:
			return false
		await get_tree().create_timer(1.5).timeout
		OS.execute("touch", [ProjectSettings.globalize_path("res://.godot/mono/temp/bin/Debug/Game.dll")])
		while tool.IsUsed():
			await get_tree().create_timer(0.1).timeout
	tool.free()
	return OS.get_environment("AURA_UNWOUND") == "xxxx"
