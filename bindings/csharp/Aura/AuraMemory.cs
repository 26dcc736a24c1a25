#nullable enable

namespace Aura
{
    using System;
    using Aura.Interop;
    using static Aura.Interop.Native;

    /// <summary>The native library's memory, which the garbage collector does not see.</summary>
    public static unsafe class AuraMemory
    {
        /// <summary>How many bytes the native library holds in the whole process. Any thread.</summary>
        public static long AllocatedBytes
        {
            get
            {
                AuraRuntime.EnsureLoaded();
                ulong bytes;
                Calls.Check(aura_allocated_bytes(&bytes));
                return (long)bytes;
            }
        }

        /// <summary>
        /// Makes the library take all its memory from your allocator. Call it before you create any object. Give it
        /// pointers to native functions, because the library can outlive managed code, as it does in a domain reload.
        /// </summary>
        /// <param name="allocate">A C function <c>void *(void *user, size_t size, size_t alignment)</c>.</param>
        /// <param name="deallocate">A C function <c>void (void *user, void *block, size_t size, size_t alignment)</c>.</param>
        /// <param name="user">Passed to both.</param>
        public static void SetAllocator(IntPtr allocate, IntPtr deallocate, IntPtr user = default)
        {
            AuraRuntime.EnsureLoaded();
            aura_allocator_desc_t desc;
            aura_allocator_desc_init(&desc, (nuint)sizeof(aura_allocator_desc_t));
            desc.allocate = allocate;
            desc.deallocate = deallocate;
            desc.user = (void*)user;
            Calls.Check(aura_set_allocator(&desc));
        }

        /// <summary>Goes back to the system's allocator. It throws while the library holds any memory.</summary>
        public static void ResetAllocator()
        {
            AuraRuntime.EnsureLoaded();
            Calls.Check(aura_set_allocator(null));
        }

        /// <summary>
        /// Frees what the library keeps for reuse. It throws unless every object has been disposed. No other thread may
        /// be in a call to Aura meanwhile.
        /// </summary>
        public static void FreeCached()
        {
            AuraRuntime.EnsureLoaded();
            Calls.Check(aura_free_cached_memory());
        }
    }
}
