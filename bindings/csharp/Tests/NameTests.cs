#nullable enable
using System;
using System.Collections.Generic;
using System.IO;
using static Aura.Tests.Expect;

namespace Aura.Tests
{
    internal static class NameTests
    {
        /// <summary>A new clash would stop a file that imports both namespaces from compiling.</summary>
        [Test]
        private static void OnlyReleasedNamesClashWithAHosts()
        {
            string path = Path.Combine(Environment.GetEnvironmentVariable("AURA_SOURCES")!, "../Tests/common-names.txt");
            var ours = new List<string>();
            foreach (Type type in typeof(Engine).Assembly.GetExportedTypes())
            {
                ours.Add(type.IsNested ? "" : type.Name.Split('`')[0]);
            }

            var clashes = new List<string>();
            string space = "";
            foreach (string line in Array.FindAll(File.ReadAllLines(path), line => !line.StartsWith("#")))
            {
                foreach (string word in line.Split(new[] { ' ' }, StringSplitOptions.RemoveEmptyEntries))
                {
                    space = word.EndsWith(":") ? word.TrimEnd(':') : space;
                    if (ours.Contains(word))
                    {
                        clashes.Add($"{space}.{word}");
                    }
                }
            }

            // docs/csharp.md lists the same ones.
            Sequence(
                "Godot.Engine Godot.Logger Microsoft.Extensions.Logging.LogLevel Microsoft.Extensions.Logging.Logger "
                + "UnityEngine.Logger UnityEngine.SystemInfo UnityEngine.Profiling.Profiler UnityEngine.Profiling.Recorder",
                clashes);
        }
    }
}
