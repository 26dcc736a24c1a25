#nullable enable
using System;
using System.Runtime.InteropServices;
using static Aura.Tests.Expect;

namespace Aura.Tests
{
    /// <summary>An allocator can be set only while the library holds nothing, so this runs in a process of its own.</summary>
    internal static unsafe class MemoryTests
    {
        private static readonly AllocateFunction s_allocate = Allocate;
        private static readonly DeallocateFunction s_deallocate = Deallocate;

        private delegate IntPtr AllocateFunction(IntPtr user, IntPtr size, IntPtr alignment);

        private delegate void DeallocateFunction(IntPtr user, IntPtr block, IntPtr size, IntPtr alignment);

        internal static void TheHostsAllocatorServesAllMemory()
        {
            long held = 0;
            IntPtr allocate = Marshal.GetFunctionPointerForDelegate(s_allocate);
            Contains("deallocate", Throws<ValidationException>(() => AuraMemory.SetAllocator(allocate, IntPtr.Zero)).Message);
            AuraMemory.SetAllocator(allocate, Marshal.GetFunctionPointerForDelegate(s_deallocate), (IntPtr)(&held));
            using (var engine = new Engine())
            {
                engine.Step(Step);
                True(held > 0);
                Equal(held, AuraMemory.AllocatedBytes);
                Throws<LifecycleException>(AuraMemory.ResetAllocator);
                Throws<LifecycleException>(AuraMemory.FreeCached);
            }

            AuraMemory.FreeCached();
            Equal(0, held);
            AuraMemory.ResetAllocator();
        }

        /// <summary>The address that must be freed is kept just before the aligned block.</summary>
        [MonoPInvokeCallback(typeof(AllocateFunction))]
        private static IntPtr Allocate(IntPtr user, IntPtr size, IntPtr alignment)
        {
            *(long*)user += (long)size;
            IntPtr start = Marshal.AllocHGlobal(size + (int)alignment + IntPtr.Size);
            var block = (IntPtr)(((long)start + IntPtr.Size + (long)alignment - 1) & -(long)alignment);
            Marshal.WriteIntPtr(block, -IntPtr.Size, start);
            return block;
        }

        [MonoPInvokeCallback(typeof(DeallocateFunction))]
        private static void Deallocate(IntPtr user, IntPtr block, IntPtr size, IntPtr alignment)
        {
            *(long*)user -= (long)size;
            Marshal.FreeHGlobal(Marshal.ReadIntPtr(block, -IntPtr.Size));
        }

        [AttributeUsage(AttributeTargets.Method)]
        private sealed class MonoPInvokeCallbackAttribute : Attribute
        {
            public MonoPInvokeCallbackAttribute(Type type) => Type = type;

            public Type Type { get; }
        }
    }
}
