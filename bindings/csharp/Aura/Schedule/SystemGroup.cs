#nullable enable

namespace Aura
{
    /// <summary>Owns systems, timers and waits.</summary>
    public sealed class SystemGroup
    {
        internal bool IsRemoved => false;

        internal bool IsActive => true;
    }
}
