#nullable enable

namespace Aura.Interop
{
    using System;
    using System.Collections.Generic;
    using System.Runtime.InteropServices;

    /// <summary>A list of strings as the library takes it.</summary>
    internal readonly unsafe ref struct Utf8List
    {
        internal Utf8List(IReadOnlyList<string>? texts)
        {
            Count = (nuint)(texts?.Count ?? 0);
            Start = Count == 0 ? null : (byte**)Marshal.AllocHGlobal(checked((int)Count * sizeof(byte*)));
            new Span<IntPtr>(Start, (int)Count).Clear();
            try
            {
                for (int i = 0; i < (int)Count; i++)
                {
                    Start[i] = new Utf8(texts![i]);
                }
            }
            catch (Exception)
            {
                Dispose();
                throw;
            }
        }

        internal byte** Start { get; }

        internal nuint Count { get; }

        internal static string[] Read(byte** start, nuint count)
        {
            var texts = new string[(int)count];
            for (int i = 0; i < texts.Length; i++)
            {
                texts[i] = Utf8.Read(start[i]);
            }

            return texts;
        }

        public void Dispose()
        {
            for (int i = 0; i < (int)Count; i++)
            {
                Marshal.FreeHGlobal((IntPtr)Start[i]);
            }

            Marshal.FreeHGlobal((IntPtr)Start);
        }
    }
}
