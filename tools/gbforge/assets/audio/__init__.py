"""Songs and effects: text files to the byte code of the engine's sound driver."""
