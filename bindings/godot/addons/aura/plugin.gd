@tool
extends EditorPlugin

# It becomes a global name in GDScript, where a game may well have a class called Aura.
const AUTOLOAD: String = "AuraNode"
const SPLIT_FRAME: String = "aura/frame/split"


func _enter_tree() -> void:
	# A project that enabled the plugin before this setting existed keeps its whole frames.
	if not ProjectSettings.has_setting(SPLIT_FRAME):
		ProjectSettings.set_setting(SPLIT_FRAME, false)
	ProjectSettings.set_initial_value(SPLIT_FRAME, false)
	ProjectSettings.set_as_basic(SPLIT_FRAME, true)


func _enable_plugin() -> void:
	if not ClassDB.class_exists("CSharpScript"):
		push_error("Aura needs the .NET edition of Godot, and this one has no C#. Open the project in that edition, and enable the plugin again.")
		EditorInterface.set_plugin_enabled.call_deferred("aura", false)
		return
	ProjectSettings.set_setting(SPLIT_FRAME, true)
	add_autoload_singleton(AUTOLOAD, "res://addons/aura/AuraNode.cs")


func _disable_plugin() -> void:
	if ProjectSettings.has_setting("autoload/" + AUTOLOAD):
		remove_autoload_singleton(AUTOLOAD)
