"""The room's equipment, one file a protocol. Nothing here may hold up the game or break it."""
