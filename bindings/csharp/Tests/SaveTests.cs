#nullable enable
using System;
using System.Collections.Generic;
using System.IO;
using static Aura.Tests.Expect;

namespace Aura.Tests
{
    internal static class SaveTests
    {
        [Test]
        private static void AnOldSaveIsMigratedAndFilledIn()
        {
            using var scratch = new Scratch();
            using var slot = new SaveSlot("héros") { Version = 1 };
            slot.Timestamp = DateTimeOffset.FromUnixTimeSeconds(1000);
            slot.SetJson("{\"coins\":3,\"junk\":1}");
            slot.SetMetadata("name", "Zoë \"Z\"");
            slot.SetMetadata("playTime", 90.5);
            slot.SetMetadata("autoSave", true);
            slot.Write(scratch["sauvé.sav"]);
            using SaveSchema schema = new SaveSchema("game", 2)
                .AddField("gold", SaveKind.UInt32, new() { IsRequired = true })
                .AddField("title", SaveKind.String, new() { DefaultJson = "\"none\"" });
            Equal(Status.NoMigration, Throws<SaveException>(() => slot.Upgrade(schema)).Status);
            using var migrations = new SaveMigrations();
            migrations.Add(1, 2, json => json.Replace("coins", "gold"));
            using SaveSlot loaded = SaveSlot.Load(scratch["sauvé.sav"], schema, migrations, dropUnknown: true);
            Equal("héros 2 {\"gold\":3,\"title\":\"none\"}", $"{loaded.Id} {loaded.Version} {loaded.GetJson()}");

            SaveEntry entry = SaveSlot.List(scratch.Folder)[0];
            Equal("Ok Zoë \"Z\" 1 True", $"{entry.Status} {entry.Name} {entry.Version} {entry.IsAutoSave}");
            True(entry.PlayTime.TotalSeconds == 90.5 && entry.Timestamp == slot.Timestamp);
            loaded.Write(entry.Path);
            Equal(Status.TooNew, Throws<SaveException>(() => slot.Write(entry.Path)).Status);
            slot.Write(entry.Path, force: true);
            File.WriteAllText(entry.Path, "AURASAVE, damaged");
            using SaveSlot backup = SaveSlot.Read(entry.Path);
            True(backup.IsFromBackup && backup.Version == 2);
            True(SaveSlot.Delete(entry.Path) && !SaveSlot.Delete(entry.Path));
            Equal(Status.NotFound, Throws<SaveException>(() => SaveSlot.Read(entry.Path)).Status);
        }

        [Test]
        private static void BinaryDataIsMigratedAndValidatedAndAnOlderFormatIsKept()
        {
            using var scratch = new Scratch();
            string path = scratch["raw.sav"];
            File.WriteAllText(path, "the game's old format");
            Equal(Status.Corrupt, Throws<SaveException>(() => SaveSlot.Delete(path)).Status);
            using var schema = new SaveSchema("raw", 2);
            using var migrations = new SaveMigrations();
            migrations.AddBinary(1, 2, old => new[] { old[1], old[0], (byte)old.Length });
            Equal(SaveFormat.Binary, migrations.GetSteps()[0].Format);
            using var slot = new SaveSlot("raw") { Version = 1 };
            slot.SetData(new byte[] { 0, 255 });
            Equal(Status.SchemaMismatch, Throws<SaveException>(() => slot.WriteValidated(path, schema)).Status);
            slot.Upgrade(schema, migrations);
            slot.Validate(schema);
            slot.WriteValidated(path, schema);
            using SaveSlot read = SaveSlot.Read(path);
            Equal("FF-00-02", BitConverter.ToString(read.GetData()));
            Equal("the game's old format", File.ReadAllText(path + ".kept-1"));
        }

        [Test]
        private static void ASlotSurvivesBytesAndSnapshots()
        {
            using var slot = new SaveSlot("binary") { IsCompressed = true };
            Equal(0, slot.GetData().Length);
            slot.SetData(new byte[] { 0, 255, 0 });
            slot.MergeMetadata("{\"a\":\"text\",\"b\":2,\"c\":false}");
            using SaveSlot copy = SaveSlot.FromBytes(slot.ToBytes()), again = SaveSlot.FromSnapshot(copy.ToSnapshot());
            Equal("00-FF-00 3 True", $"{BitConverter.ToString(again.GetData())} {again.DataSize} {again.IsCompressed}");
            Equal(slot.GetMetadata(), again.GetMetadata());
            Equal("text 2", $"{copy.GetMetadataText("a")} {copy.GetMetadataNumber("b")}");
            Equal(false, copy.GetMetadataBool("c"));
            True(copy.GetMetadataText("z") == null && copy.GetMetadataNumber("z") == null);
            Throws<ValidationException>(() => copy.GetMetadataText("b"));
            Throws<ValidationException>(() => copy.GetJson());
            Equal(Status.Corrupt, Throws<SaveException>(() => SaveSlot.FromBytes(slot.ToBytes().AsSpan(1))).Status);
        }

        [Test]
        private static void ASchemaListsEveryProblem()
        {
            using SaveSchema item = SaveSchema.FromJson(
                "{\"name\":\"item\",\"version\":3,\"fields\":[{\"name\":\"n\",\"kind\":\"uint32\",\"default\":1}]}");
            using SaveSchema bag = new SaveSchema("bag", 0).AddField("items", SaveKind.Array, new() { Schema = item });
            Equal("item 3", $"{item.Name} {item.Version}");
            const string Bad = "{\"items\":[{\"n\":-1},{\"n\":true}]}";
            IReadOnlyList<SaveProblem> problems = bag.Validate(Bad);
            Equal("2 items[1].n: expected uint32, found true", $"{problems.Count} {problems[1]}");
            Equal("{\"items\":[{\"n\":1}]}", bag.Normalize("{\"items\":[{}]}"));
            Equal(0, bag.Validate("{}").Count);
            Throws<ValidationException>(() => bag.Validate("{"));
            using var slot = new SaveSlot("bad");
            slot.SetJson(Bad);
            Equal(Status.SchemaMismatch, Throws<SaveException>(() => slot.Upgrade(bag)).Status);
        }

        [Test]
        private static void AMigrationsExceptionIsTheInnerOne()
        {
            using var migrations = new SaveMigrations();
            var thrown = new FormatException();
            migrations.Add(1, 2, json => $"[{json}]", "wraps");
            Registration bad = migrations.Add(2, 3, _ => throw thrown);
            Equal("[\"é\"] wraps", $"{migrations.Migrate("\"é\"", 1, 2)} {migrations.GetSteps()[0].Description}");
            True(Throws<CallbackException>(() => migrations.Migrate("1", 1, 3)).InnerException == thrown);
            True(migrations.HasPath(1, 3) && bad.Remove() && !migrations.HasPath(1, 3));
            migrations.Add(2, 3, _ => null!);
            Contains("returned null", Throws<CallbackException>(() => migrations.Migrate("1", 1, 3)).Message);
        }
    }
}
