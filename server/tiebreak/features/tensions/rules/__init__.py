"""Rules about tension inventories. They speak of the record, never of who is right."""
