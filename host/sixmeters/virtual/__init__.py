"""The prop without hardware: the real firmware over models of its board and chips."""
