"""The order of steps that go by a name, as in `the backup comes before the migration`."""
