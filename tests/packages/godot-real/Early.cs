using Aura;
using Godot;

/// <summary>An autoload that comes before Aura's.</summary>
public partial class Early : Node
{
    public static bool IsPluginInitialized { get; private set; }

    public override void _Ready() => AuraNode.Engine.AddPlugin("early", _ => IsPluginInitialized = true);
}
