#nullable enable

namespace Aura
{
    using Godot;

    /// <summary>The autoload's hidden child. It is processed after every other node, and ends a split frame.</summary>
    internal partial class AuraFrameEnd : Node
    {
        internal FrameDriver? Driver { get; set; }

        /// <inheritdoc/>
        public override void _Process(double delta) => Driver?.EndFrame();
    }
}
